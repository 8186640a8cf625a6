package jgo.link.runtime;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;

/** Builds {@code runtime.firstmoduledata}, the root from which the runtime finds every table. */
public final class ModuleData {
  public static final SymbolName NAME = SymbolName.abi0("runtime.firstmoduledata");

  private static final SymbolName MAIN_TASKS = SymbolName.abi0("go:main.inittasks");

  private final SymbolTable symbols;
  private final int word;

  public ModuleData(SymbolTable symbols, int pointerSize) {
    this.symbols = symbols;
    this.word = pointerSize;
  }

  /**
   * Defines what must exist before dead code is removed.
   *
   * @return the list of init tasks, which only the module data refers to
   */
  public int declare() {
    IntList runtimeOrder = InitTasks.order(symbols, "runtime");
    Symbol runtimeTasks = constant("go:runtime.inittasks").addresses(runtimeOrder).symbol();
    return symbols
        .generate(
            List.of(
                constant(MAIN_TASKS.name()).addresses(InitTasks.order(symbols, "main")).symbol(),
                variable("runtime.runtime_inittasks")
                    .slice(runtimeTasks, runtimeOrder.size())
                    .symbol(),
                variable("runtime.lastmoduledatap").address(NAME).symbol()))[0];
  }

  /** Adds the module data and its remaining tables, once the function table is built. */
  public void build(Layout layout, IntList live, int functionCount) {
    layout.append(Section.TYPELINK, typeLinks(live));
    IntList itabs = having(live, SymbolFlag.ITAB);
    layout.append(Section.ITABLINK, constant("runtime.itablink").addresses(itabs).symbol());
    layout.append(Section.RODATA, pointerMap("runtime.gcdata", Section.DATA, layout));
    layout.append(Section.RODATA, pointerMap("runtime.gcbss", Section.BSS, layout));
    layout.label(Section.RODATA, "runtime.erodata");
    WordWriter textSections = constant("runtime.textsectionmap");
    textSections.integer(0).integer(layout.size(Section.TEXT)).addresses("runtime.text");
    layout.append(Section.MODULE, fields(functionCount));
    layout.append(Section.MODULE, textSections.symbol());
  }

  /** Returns the fields of the runtime's {@code moduledata}; those after the last are zero. */
  private Symbol fields(int functionCount) {
    WordWriter module = variable(NAME.name()).addresses("runtime.pcheader");
    slice(module, "runtime.funcnametab", 1);
    slice(module, "runtime.cutab", 4);
    slice(module, "runtime.filetab", 1);
    slice(module, "runtime.pctab", 1);
    slice(module, "runtime.functab", 1);
    module.slice(SymbolName.abi0("runtime.functab"), functionCount + 1);
    module.addresses("runtime.findfunctab");
    module.addresses("runtime.text", "runtime.etext"); // minpc, maxpc
    for (String range : List.of("text", "noptrdata", "data", "bss", "noptrbss", "covctrs")) {
      module.addresses("runtime." + range, "runtime.e" + range);
    }
    module.addresses("runtime.end", "runtime.gcdata", "runtime.gcbss");
    module.addresses("runtime.types", "runtime.etypes", "runtime.rodata");
    module.addresses("runtime.pclntab", "runtime.epclntab"); // gofunc, epclntab
    module.slice(SymbolName.abi0("runtime.textsectionmap"), 1);
    slice(module, "runtime.typelink", 4);
    slice(module, "runtime.itablink", word);
    module.zeros(3 + 2 + 3); // ptab, pluginpath, pkghashes
    slice(module, MAIN_TASKS.name(), word);
    module.zeros(2 + 3); // modulename, modulehashes
    module.integer(1); // hasmain
    return module.zeros(2 + 2 + 1 + 1).symbol(); // gcdatamask, gcbssmask, typemap, next
  }

  private void slice(WordWriter module, String elements, int elementSize) {
    SymbolName name = SymbolName.abi0(elements);
    module.slice(name, symbols.size(symbols.find(name)) / elementSize);
  }

  /** Returns the offsets of the types that reflect may look for, sorted by their strings. */
  private Symbol typeLinks(IntList live) {
    record Link(String string, int type) {}
    TypeDescriptors types = new TypeDescriptors(symbols, word);
    List<Link> links = new ArrayList<>();
    having(live, SymbolFlag.TYPELINK)
        .forEach(type -> links.add(new Link(types.string(type), type)));
    links.sort(Comparator.comparing(Link::string));
    Symbol table = constant("runtime.typelink").symbol();
    for (Link link : links) {
      SymbolName type = SymbolTable.reference(link.type());
      table.putOffset((int) table.size(), RelocationType.ADDROFF, type);
    }
    return table;
  }

  private IntList having(IntList candidates, SymbolFlag flag) {
    IntList found = new IntArrayList();
    for (int i = 0; i < candidates.size(); i++) {
      if (symbols.has(candidates.getInt(i), flag)) {
        found.add(candidates.getInt(i));
      }
    }
    return found;
  }

  private Symbol pointerMap(String name, Section section, Layout layout) {
    return new Symbol(name, Abi.ABI0, SymbolKind.RODATA)
        .setData(PointerMap.of(section, symbols, layout, word));
  }

  private WordWriter constant(String name) {
    return new WordWriter(name, SymbolKind.RODATA, word);
  }

  private WordWriter variable(String name) {
    return new WordWriter(name, SymbolKind.NOPTR_DATA, word);
  }
}
