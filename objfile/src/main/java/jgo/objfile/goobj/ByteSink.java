package jgo.objfile.goobj;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of little-endian binary data. */
public final class ByteSink {
  private byte[] bytes;
  private int size;

  public ByteSink() {
    this(64);
  }

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  public ByteSink putByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  public ByteSink putShort(int value) {
    return putByte(value).putByte(value >> 8);
  }

  public ByteSink putInt(int value) {
    reserve(4);
    size += 4;
    setInt(size - 4, value);
    return this;
  }

  public ByteSink putLong(long value) {
    return putInt((int) value).putInt((int) (value >> 32));
  }

  /** Appends an unsigned number, seven bits to the byte. */
  public ByteSink putVarint(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      putByte((int) rest | 0x80);
    }
    return putByte((int) rest);
  }

  public ByteSink put(byte[] source) {
    return put(source, 0, source.length);
  }

  public ByteSink put(ByteSink source) {
    return put(source.bytes, 0, source.size);
  }

  public ByteSink put(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
    return this;
  }

  public ByteSink putZeros(int count) {
    reserve(count);
    size += count;
    return this;
  }

  /** Pads with zeros to a multiple of a power of two. */
  public ByteSink align(int alignment) {
    return putZeros(-size & (alignment - 1));
  }

  /** Overwrites four bytes that were already appended. */
  public void setInt(int offset, int value) {
    bytes[offset] = (byte) value;
    bytes[offset + 1] = (byte) (value >> 8);
    bytes[offset + 2] = (byte) (value >> 16);
    bytes[offset + 3] = (byte) (value >> 24);
  }

  public void copyTo(byte[] destination, int offset) {
    System.arraycopy(bytes, 0, destination, offset, size);
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
    }
  }

  /** Appends the low {@code width} bytes of a value. */
  public ByteSink putInteger(int width, long value) {
    putZeros(width);
    setInteger(size - width, width, value);
    return this;
  }

  /** Appends a signed number, seven bits to the byte. */
  public ByteSink putSignedVarint(long value) {
    long rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) {
      putByte((int) rest | 0x80);
    }
    return putByte((int) rest & 0x7f);
  }

  /** Appends text in UTF-8, and a zero byte. */
  public ByteSink putText(String text) {
    return put(text.getBytes(StandardCharsets.UTF_8)).putByte(0);
  }

  /** Overwrites {@code width} bytes that were already appended. */
  public void setInteger(int offset, int width, long value) {
    Bytes.put(bytes, offset, width, value);
  }

  /** Overwrites four bytes with the number of those that follow them. */
  public void setLengthAt(int offset) {
    setInt(offset, size - offset - Integer.BYTES);
  }

  /** Returns the bytes appended so far, without copying them. */
  public ByteBuffer view() {
    return ByteBuffer.wrap(bytes, 0, size);
  }
}
