package jgo.compile.pipeline;

import java.util.Map;
import java.util.Set;
import jgo.objfile.goobj.Abi;

/**
 * What a package's assembly files define and use, by symbol name.
 *
 * @param definitions the functions that they define, with their conventions
 * @param abi0References the functions that they call with the stack-based convention
 */
public record AssemblySymbols(Map<String, Abi> definitions, Set<String> abi0References) {}
