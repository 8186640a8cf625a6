/**
 * The assembler. {@code Lexer} and {@code Preprocessor} give tokens, {@code StatementReader} groups
 * them, and {@code Unit} turns the statements into symbols, handing each function to {@link
 * jgo.arch.FunctionAssembler}. With {@code -gensymabis}, {@code SymbolAbis} reads the statements
 * instead. Positions carry file names as the user wrote them until a function is assembled.
 */
@ApiStatus.Internal
package jgo.asm;

import org.jetbrains.annotations.ApiStatus;
