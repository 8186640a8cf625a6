// The native client of jgo's server: client LAUNCHER HASH TERMINAL ARGUMENT...
//
// It hands a command to the warm JVM, starting that if need be, and plays back what the command
// prints. If there is no server to be had, the launcher runs the command in a fresh JVM instead.
// It imports only syscall, so that it builds quickly and starts at once.
package main

import (
	"syscall"
	_ "unsafe"
)

// The kinds of frame that the server sends.
const (
	standardOutput = 1
	standardError  = 2
	exitCode       = 3
	program        = 4
)

const (
	pollNanoseconds = 10e6
	startupPolls    = 2000
)

//go:linkname runtimeArguments os.runtime_args
func runtimeArguments() []string

func main() {
	all := runtimeArguments()
	launcher, hash, terminal, arguments := all[1], all[2], all[3], all[4:]
	if folder, ok := privateFolder(); ok {
		socket := folder + "/" + hash
		server, err := dial(socket)
		if len(arguments) == 2 && arguments[0] == "server" && err != nil {
			runFresh(launcher, arguments)
		}
		if err != nil {
			server, err = start(launcher, socket)
		}
		if err == nil {
			call(server, launcher, terminal, arguments)
		}
	}
	runFresh(launcher, arguments)
}

func runFresh(launcher string, arguments []string) {
	become(launcher, append([]string{"-fresh"}, arguments...))
}

func become(path string, arguments []string) {
	err := syscall.Exec(path, append([]string{path}, arguments...), syscall.Environ())
	writeAll(2, []byte("jgo: "+path+": "+err.Error()+"\n"))
	syscall.Exit(1)
}

// privateFolder returns a folder for sockets that only this user can enter.
func privateFolder() (string, bool) {
	base, _ := syscall.Getenv("XDG_RUNTIME_DIR")
	if base == "" {
		base = "/tmp"
	}
	user := syscall.Getuid()
	folder := base + "/jgo-" + decimal(user)
	syscall.Mkdir(folder, 0o700)
	var status syscall.Stat_t
	err := syscall.Lstat(folder, &status)
	return folder, err == nil && status.Mode == syscall.S_IFDIR|0o700 && int(status.Uid) == user
}

func decimal(n int) string {
	if n < 10 {
		return string(rune('0' + n))
	}
	return decimal(n/10) + decimal(n%10)
}

func dial(socket string) (int, error) {
	server, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return -1, err
	}
	if err = syscall.Connect(server, &syscall.SockaddrUnix{Name: socket}); err != nil {
		syscall.Close(server)
	}
	return server, err
}

// start launches a server and connects to it. Of the clients that try at once, one does the work.
func start(launcher, socket string) (int, error) {
	lock, err := syscall.Open(socket+".start", syscall.O_CREAT|syscall.O_RDWR|syscall.O_CLOEXEC, 0o600)
	if err != nil {
		return -1, err
	}
	defer syscall.Close(lock)
	for syscall.Flock(lock, syscall.LOCK_EX) == syscall.EINTR {
	}
	if server, err := dial(socket); err == nil {
		return server, nil
	}
	null, err := syscall.Open("/dev/null", syscall.O_RDWR|syscall.O_CLOEXEC, 0)
	if err != nil {
		return -1, err
	}
	child, err := syscall.ForkExec(launcher, []string{launcher, "-fresh", "server", "listen", socket}, &syscall.ProcAttr{
		Dir:   "/",
		Env:   syscall.Environ(),
		Files: []uintptr{uintptr(null), uintptr(null), uintptr(null)},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		return -1, err
	}
	for range startupPolls {
		syscall.Nanosleep(&syscall.Timespec{Nsec: pollNanoseconds}, nil)
		if server, err := dial(socket); err == nil {
			return server, nil
		}
		if ended, _ := syscall.Wait4(child, nil, syscall.WNOHANG, nil); ended == child {
			break
		}
	}
	return -1, syscall.ECONNREFUSED
}

// call returns only if the server went away before the command had ended.
func call(server int, launcher, terminal string, arguments []string) {
	directory, err := syscall.Getwd()
	if err != nil {
		return
	}
	request := appendList(nil, []string{directory, terminal, launcher})
	request = appendList(appendList(request, arguments), syscall.Environ())
	for len(request) > 0 {
		sent, err := syscall.SendmsgN(server, request, nil, nil, syscall.MSG_NOSIGNAL)
		if err != nil && err != syscall.EINTR {
			return
		}
		request = request[max(sent, 0):]
	}
	var header [9]byte
	for readAll(server, header[:]) {
		number, body := integer(header[1:]), make([]byte, integer(header[5:]))
		if !readAll(server, body) {
			return
		}
		switch header[0] {
		case standardOutput, standardError:
			writeAll(int(header[0]), body)
		case exitCode:
			syscall.Exit(number)
		case program:
			become(string(body), arguments[len(arguments)-number:])
		}
	}
}

func appendList(to []byte, list []string) []byte {
	to = appendInteger(to, len(list))
	for _, text := range list {
		to = append(appendInteger(to, len(text)), text...)
	}
	return to
}

func appendInteger(to []byte, n int) []byte {
	return append(to, byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
}

func integer(b []byte) int {
	return int(b[0])<<24 | int(b[1])<<16 | int(b[2])<<8 | int(b[3])
}

func readAll(file int, into []byte) bool {
	for len(into) > 0 {
		n, err := syscall.Read(file, into)
		if n <= 0 && err != syscall.EINTR {
			return false
		}
		into = into[max(n, 0):]
	}
	return true
}

func writeAll(file int, data []byte) {
	for len(data) > 0 {
		n, err := syscall.Write(file, data)
		if err != nil && err != syscall.EINTR && err != syscall.EAGAIN {
			syscall.Exit(1)
		}
		data = data[max(n, 0):]
	}
}
