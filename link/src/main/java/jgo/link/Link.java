package jgo.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.arch.Target;
import jgo.arch.relocation.LinkTarget;
import jgo.link.debug.DebugOptions;
import jgo.link.layout.Layout;
import jgo.link.layout.Placement;
import jgo.link.layout.Section;
import jgo.link.load.DynamicImports;
import jgo.link.load.PackageFinder;
import jgo.link.load.PackageLoader;
import jgo.link.load.SymbolTable;
import jgo.link.prune.NosplitCheck;
import jgo.link.prune.Reachability;
import jgo.link.prune.Reasons;
import jgo.link.prune.UndefinedSymbols;
import jgo.link.runtime.BuildInfo;
import jgo.link.runtime.FipsInfo;
import jgo.link.runtime.FunctionTable;
import jgo.link.runtime.ModuleData;
import jgo.link.runtime.StringVariables;
import jgo.link.runtime.TypeDescriptors;
import jgo.link.write.ExecutableFormat;
import jgo.link.write.Image;
import jgo.link.write.OutputOptions;
import jgo.link.write.Program;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.importcfg.ImportConfig;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/** One link, from the main package's file to the bytes of the executable. */
final class Link {
  private final Invocation invocation;
  private final LinkFlags flags;
  private final Platform platform;
  private final LinkTarget target;
  private final ExecutableFormat format;
  private final OutputOptions options;
  private final @Nullable ImportConfig configuration;

  Link(Invocation invocation, LinkFlags flags) throws IOException {
    this.invocation = invocation;
    this.flags = flags;
    platform = Platform.of(invocation);
    Target.of(platform); // It names the supported pairs.
    String unsupported = "cannot link programs for " + platform;
    target = LinkTarget.of(platform).orElseThrow(() -> new ToolException(unsupported));
    format = ExecutableFormat.of(platform).orElseThrow(() -> new ToolException(unsupported));
    flags.checkSupported(platform, format);
    options = flags.outputOptions();
    configuration =
        flags.importConfig.isEmpty()
            ? null
            : ImportConfig.read(invocation.resolve(flags.importConfig));
  }

  byte[] run(String mainFile) throws IOException {
    int word = target.pointerSize();
    Map<String, byte[]> strings = stringValues();
    PackageFinder finder = new PackageFinder(invocation, configuration, flags.searchFolders);
    SymbolTable symbols = PackageLoader.load(mainFile, platform, finder);
    StringVariables.set(symbols, word, strings);
    target
        .runtimeSettings()
        .forEach(
            (name, value) ->
                symbols.generate(
                    List.of(
                        new Symbol(name, Abi.ABI0, SymbolKind.NOPTR_DATA)
                            .putInteger(0, 1, value))));
    ModuleData module = new ModuleData(symbols, word);
    int initTasks = module.declare();
    int entry = entry(symbols);
    DynamicImports imports =
        format.imports()
            ? DynamicImports.declare(symbols, format::importedName)
            : DynamicImports.NONE;

    // Every name now has its definition.
    Reachability reachable = findReachable(symbols, entry, initTasks);
    BitSet wanted = reachable.live();
    int fipsInfo = symbols.find(FipsInfo.NAME);
    boolean checksItself = wanted.get(fipsInfo);
    // The runtime only declares these two; they get their contents and places below.
    wanted.clear(fipsInfo);
    wanted.clear(symbols.find(ModuleData.NAME));
    imports = imports.takeFrom(wanted);
    IntList live = symbols.inInputOrder(wanted);
    if (!format.recordsBuildId() && !flags.buildId.isEmpty()) {
      live.add(0, symbols.generate(List.of(markedBuildId()))[0]);
    }

    Placement placement = new Placement(symbols, target, format.separatesAddresses(options));
    placement.classify(live, reachable.funcdata());
    IntList functions = placement.functions();
    NosplitCheck.run(symbols, target, functions);
    Layout layout = placement.place();

    // Code and variables now have their offsets, which the runtime's tables describe.
    Runnable tables =
        () -> {
          new FunctionTable(symbols, layout, target, goRoot()).build(placement);
          module.build(layout, live, placement.functions().size());
          layout.append(Section.BUILDINFO, BuildInfo.symbol(word, moduleInfo()));
          if (checksItself) {
            layout.append(Section.FIPSINFO, FipsInfo.symbol(word));
          }
        };
    DebugOptions debugging =
        flags.writesDwarf()
            ? new DebugOptions(Dwarf.of(platform, word), flags.compressDwarf, goRoot())
            : null;
    return format.write(
        new Program(symbols, layout, target, imports, entry, tables, debugging), options);
  }

  /** Returns the build id as the go command searches for it, in the guise of a function. */
  private Symbol markedBuildId() {
    ByteSink text =
        new ByteSink()
            .putByte(0xff)
            .put((" Go build ID: \"" + flags.buildId + "\"\n ").getBytes(UTF_8))
            .putByte(0xff);
    return new Symbol("go:buildid", Abi.ABI0, SymbolKind.TEXT).setData(text.toArray());
  }

  private int entry(SymbolTable symbols) {
    String usual = "_rt0_" + platform.architecture() + "_" + platform.os();
    String name = flags.entry.isEmpty() ? usual : flags.entry;
    int entry = symbols.find(SymbolName.abi0(name));
    if (entry == 0) {
      String place = flags.entry.isEmpty() ? " in package runtime" : "";
      throw new ToolException("entry point " + name + " is not defined" + place);
    }
    return entry;
  }

  private Reachability findReachable(SymbolTable symbols, int entry, int initTasks) {
    Reasons reasons = new Reasons(symbols);
    boolean explains = flags.dumpDependencies || !flags.explained.isEmpty();
    Reachability reachable =
        new Reachability(
            symbols,
            new TypeDescriptors(symbols, target.pointerSize()),
            new UndefinedSymbols(symbols, configuration),
            explains ? reasons : (_, _) -> {});
    IntList roots = IntArrayList.of(entry, initTasks);
    format.roots().forEach(name -> roots.add(symbols.find(name)));
    Image.STAND_INS.forEach(name -> roots.add(symbols.find(name)));
    reachable.keep(roots);
    if (flags.dumpDependencies) {
      invocation.out().print(reasons.all());
    }
    flags.explained.forEach(name -> invocation.out().print(reasons.chainTo(name)));
    symbols.problems().throwIfAny();
    return reachable;
  }

  private Map<String, byte[]> stringValues() {
    Map<String, byte[]> values = new LinkedHashMap<>();
    values.put("runtime.buildVersion", GoRelease.VERSION.getBytes(UTF_8));
    values.put("runtime.modinfo", moduleInfo());
    values.put("runtime.defaultGOROOT", goRoot().getBytes(UTF_8));
    values.putAll(flags.stringValues());
    return values;
  }

  private byte[] moduleInfo() {
    return configuration == null || configuration.moduleInfo().isEmpty()
        ? new byte[0]
        : GoString.unquote(configuration.moduleInfo(), "modinfo in " + flags.importConfig);
  }

  /** For {@code -trimpath}, the go command sets GOROOT to nothing. */
  private String goRoot() {
    String set = invocation.environment().get("GOROOT");
    return set != null ? set : invocation.host().goRoot().map(Path::toString).orElse("");
  }
}
