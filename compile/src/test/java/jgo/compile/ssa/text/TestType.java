package jgo.compile.ssa.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Scalar;

/** A memory type for a 64-bit target, written {@code [size/alignment:pointer words]}. */
public record TestType(long size, int alignment, BitSet pointerWords) implements MemoryType {
  public static TestType parse(String text) {
    String[] numbers = text.substring(1, text.length() - 1).split("[/:,]");
    BitSet pointers = new BitSet();
    Arrays.stream(numbers).skip(2).forEach(word -> pointers.set(Integer.parseInt(word)));
    return new TestType(Long.parseLong(numbers[0]), Integer.parseInt(numbers[1]), pointers);
  }

  /** Returns the type of a struct of scalars, and adds where each lies to a list. */
  public static TestType of(List<Scalar> fields, List<CallSignature.Part> parts) {
    BitSet pointers = new BitSet();
    long size = 0;
    int alignment = 1;
    for (Scalar field : fields) {
      int width = field.size(Long.BYTES);
      size = Math.ceilDiv(size, width) * width;
      parts.add(new CallSignature.Part(size, field));
      if (field == Scalar.POINTER) {
        pointers.set((int) (size / Long.BYTES));
      }
      size += width;
      alignment = Math.max(alignment, width);
    }
    return new TestType(Math.ceilDiv(size, alignment) * alignment, alignment, pointers);
  }

  @Override
  public boolean hasPointers() {
    return !pointerWords.isEmpty();
  }

  @Override
  public Global descriptor() {
    return new TestGlobal("type:" + size, true, Map.of());
  }

  @Override
  public MemoryType arrayOf(long length) {
    BitSet pointers = new BitSet();
    for (long i = 0; hasPointers() && i < length; i++) {
      int base = (int) (i * size / Long.BYTES);
      pointerWords.stream().forEach(word -> pointers.set(base + word));
    }
    return new TestType(size * length, alignment, pointers);
  }
}
