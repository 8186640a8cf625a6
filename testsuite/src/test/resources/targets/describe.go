// Reads a Mach-O or PE program with Go's own readers. It prints the facts on which two linkers must
// agree, and fails if the file contradicts itself.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/dwarf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"slices"
)

const (
	loadDylinker  = 0xe
	codeSignature = 0x1d
	buildVersion  = 0x32
	loadMain      = 0x80000028
)

var little, big = binary.LittleEndian, binary.BigEndian

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func list(label string, names []string) {
	for _, name := range slices.Sorted(slices.Values(names)) {
		fmt.Println(label, name)
	}
}

func main() {
	contents := must(os.ReadFile(os.Args[1]))
	if bytes.HasPrefix(contents, []byte("MZ")) {
		describePE(must(pe.NewFile(bytes.NewReader(contents))))
	} else {
		describeMachO(must(macho.NewFile(bytes.NewReader(contents))), contents)
	}
}

func describeMachO(file *macho.File, contents []byte) {
	fmt.Printf("header %v %d %v %#x\n", file.Cpu, file.SubCpu, file.Type, file.Flags)
	symbols := map[uint64][]string{}
	for _, symbol := range file.Symtab.Syms {
		symbols[symbol.Value] = append(symbols[symbol.Value], symbol.Name)
	}
	var commands []string
	for _, load := range file.Loads {
		raw := load.Raw()
		kind := little.Uint32(raw)
		commands = append(commands, fmt.Sprintf("%#x", kind))
		switch kind {
		case uint32(macho.LoadCmdSegment64):
			segment := load.(*macho.Segment)
			fmt.Printf("segment %s access %d flags %#x\n", segment.Name, segment.Prot, segment.Flag)
		case uint32(macho.LoadCmdUnixThread):
			list("entry", symbols[little.Uint64(raw[16+16*8:])])
		case loadMain:
			list("entry", symbols[file.Segment("__TEXT").Addr+little.Uint64(raw[8:])])
		case loadDylinker:
			fmt.Printf("loader %s\n", bytes.TrimRight(raw[little.Uint32(raw[8:]):], "\x00"))
		case buildVersion:
			fmt.Printf("system %x\n", raw[8:20])
		case codeSignature:
			checkSignature(contents, little.Uint32(raw[8:]), little.Uint32(raw[12:]))
		}
	}
	list("command", commands)
	list("library", must(file.ImportedLibraries()))
	list("import", must(file.ImportedSymbols()))
	findMain(must(file.DWARF()), symbols)
}

func checkSignature(contents []byte, start, size uint32) {
	directory := contents[start+big.Uint32(contents[start+16:]):]
	hashes := directory[big.Uint32(directory[16:]):]
	pages, limit, pageSize := big.Uint32(directory[28:]), big.Uint32(directory[32:]), 1<<directory[39]
	if int(start+size) != len(contents) || limit != start || len(hashes) != int(pages)*sha256.Size {
		log.Fatal("the signature does not cover exactly what precedes it")
	}
	for page := range slices.Chunk(contents[:limit], pageSize) {
		if sha256.Sum256(page) != [sha256.Size]byte(hashes) {
			log.Fatal("a page does not match its hash")
		}
		hashes = hashes[sha256.Size:]
	}
	fmt.Printf("signature %x %x %x\n", directory[:4], directory[8:16], directory[36:40])
}

func describePE(file *pe.File) {
	header := file.OptionalHeader.(*pe.OptionalHeader64)
	fmt.Printf("header %#x %#x %#x\n", file.Machine, file.Characteristics, header.DllCharacteristics)
	fmt.Println("subsystem", header.Subsystem, header.MajorSubsystemVersion, header.MinorSubsystemVersion)
	fmt.Println("system", header.MajorOperatingSystemVersion, header.MinorOperatingSystemVersion)
	fmt.Printf("layout %#x %#x %#x\n", header.ImageBase, header.SectionAlignment, header.FileAlignment)
	fmt.Printf("stack %#x %#x\n", header.SizeOfStackReserve, header.SizeOfStackCommit)
	for number, directory := range header.DataDirectory {
		if directory.Size > 0 {
			fmt.Println("directory", number)
		}
	}
	// Windows refuses a program whose sections leave a gap.
	next := file.Sections[0].VirtualAddress
	for _, section := range file.Sections {
		if section.VirtualAddress != next || section.Offset%header.FileAlignment != 0 {
			log.Fatal(section.Name, " is misplaced")
		}
		next = (next + section.VirtualSize + header.SectionAlignment - 1) & -header.SectionAlignment
	}
	if next != header.SizeOfImage {
		log.Fatal("the sections do not fill the image")
	}
	symbols := map[uint64][]string{}
	for _, symbol := range file.Symbols {
		if symbol.SectionNumber > 0 {
			address := header.ImageBase + uint64(file.Sections[symbol.SectionNumber-1].VirtualAddress+symbol.Value)
			symbols[address] = append(symbols[address], symbol.Name)
		}
	}
	list("entry", symbols[header.ImageBase+uint64(header.AddressOfEntryPoint)])
	list("import", must(file.ImportedSymbols()))
	findMain(must(file.DWARF()), symbols)
}

// findMain prints the symbols at the address that DWARF gives for main.main.
func findMain(data *dwarf.Data, symbols map[uint64][]string) {
	for reader := data.Reader(); ; {
		if entry := must(reader.Next()); entry.Val(dwarf.AttrName) == "main.main" {
			list("dwarf", symbols[entry.Val(dwarf.AttrLowpc).(uint64)])
			return
		}
	}
}
