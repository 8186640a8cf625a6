package jgo.link.runtime;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.ToolException;

/** Orders package initialization: of the packages whose imports are done, the first by name. */
final class InitTasks {
  /** The state and the count that precede a task's functions. */
  private static final int HEADER_SIZE = 8;

  private static final class Task {
    final int symbol;
    final String name;
    final List<Task> importers = new ArrayList<>();
    int importsLeft;

    Task(int symbol, String name) {
      this.symbol = symbol;
      this.name = name;
    }
  }

  private final SymbolTable symbols;
  private final Map<Integer, Task> tasks = new HashMap<>();
  private final PriorityQueue<Task> ready =
      new PriorityQueue<>(Comparator.comparing((Task task) -> task.name));

  private InitTasks(SymbolTable symbols) {
    this.symbols = symbols;
  }

  /** Returns the tasks to run for a package, leaving out those with nothing to do. */
  static IntList order(SymbolTable symbols, String packagePath) {
    int root = symbols.find(SymbolName.abi0(packagePath + "..inittask"));
    return root == 0 ? IntList.of() : new InitTasks(symbols).order(root);
  }

  private IntList order(int root) {
    Task last = discover(root);
    IntList order = new IntArrayList();
    while (!ready.isEmpty()) {
      Task task = ready.remove();
      if (symbols.size(task.symbol) > HEADER_SIZE) {
        order.add(task.symbol);
      }
      for (Task importer : task.importers) {
        if (--importer.importsLeft == 0) {
          ready.add(importer);
        }
      }
    }
    if (last.importsLeft > 0) {
      throw new ToolException("import cycle among the packages that " + last.name + " needs");
    }
    return order;
  }

  private Task discover(int symbol) {
    Task task = tasks.get(symbol);
    if (task != null) {
      return task;
    }
    task = new Task(symbol, symbols.name(symbol));
    tasks.put(symbol, task);
    ObjectFile file = symbols.file(symbol);
    int index = symbols.index(symbol);
    for (int r = file.firstRelocation(index); r < file.firstRelocation(index + 1); r++) {
      int imported = symbols.target(symbols.unit(symbol), r);
      if (file.relocationCode(r) == RelocationType.INITORDER.code()
          && symbols.isDefined(imported)) {
        discover(imported).importers.add(task);
        task.importsLeft++;
      }
    }
    if (task.importsLeft == 0) {
      ready.add(task);
    }
    return task;
  }
}
