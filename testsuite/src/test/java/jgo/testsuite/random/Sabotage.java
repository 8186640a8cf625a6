package jgo.testsuite.random;

import static java.lang.constant.ConstantDescs.CD_List;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;
import jgo.compile.Compiler;
import jgo.objfile.tool.Tool;

/**
 * A fault put into one class of the compiler as it is loaded, so that the product needs no switch
 * for it.
 */
record Sabotage(String description, String className, ClassTransform change) {
  private static final String COMPILER = Compiler.class.getPackageName() + ".";

  /** Gives an algebraic identity another right side. */
  static Sabotage identity(String left, String right, String wrong) {
    String rule = left + " = " + right + "\n";
    String broken = left + " = " + wrong + "\n";
    return new Sabotage(
        broken.strip(),
        "optimize.rules.Identities",
        ClassTransform.transformingMethodBodies(
            (code, element) -> {
              if (element instanceof ConstantInstruction constant
                  && constant.constantValue() instanceof String text) {
                code.ldc(text.replace(rule, broken));
              } else {
                code.with(element);
              }
            }));
  }

  /** Makes a question always get the same answer. */
  static Sabotage answer(String className, String method, boolean answer) {
    return new Sabotage(
        className + "." + method + " is always " + answer,
        className,
        replacing(method, code -> code.loadConstant(answer ? 1 : 0).ireturn()));
  }

  Tool compiler() throws ReflectiveOperationException {
    return (Tool) new Loader().loadClass(Compiler.class.getName()).getConstructor().newInstance();
  }

  @Override
  public String toString() {
    return description;
  }

  /** Loads the compiler's classes afresh, and shares all others. */
  private final class Loader extends ClassLoader {
    Loader() {
      super(Compiler.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (!name.startsWith(COMPILER)) {
        return super.loadClass(name, resolve);
      }
      if (findLoadedClass(name) instanceof Class<?> loaded) {
        return loaded;
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = in.readAllBytes();
        if (name.equals(COMPILER + className)) {
          bytes = ClassFile.of().transformClass(ClassFile.of().parse(bytes), change);
        }
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Makes a method throw. */
  static Sabotage crash(String className, String method) {
    return new Sabotage(
        className + "." + method + " throws",
        className,
        replacing(method, code -> code.aconst_null().athrow()));
  }

  private static ClassTransform replacing(String method, Consumer<CodeBuilder> body) {
    return ClassTransform.transformingMethods(
        model -> model.methodName().equalsString(method),
        (builder, element) -> {
          if (element instanceof CodeModel) {
            builder.withCode(body);
          } else {
            builder.with(element);
          }
        });
  }

  /** Makes a step do nothing. */
  static Sabotage omission(String className, String method) {
    return new Sabotage(
        className + "." + method + " does nothing",
        className,
        replacing(method, CodeBuilder::return_));
  }

  /** Makes a search always come back with an empty list. */
  static Sabotage blindness(String className, String method) {
    return new Sabotage(
        className + "." + method + " finds nothing",
        className,
        replacing(
            method,
            code -> code.invokestatic(CD_List, "of", MethodTypeDesc.of(CD_List), true).areturn()));
  }
}
