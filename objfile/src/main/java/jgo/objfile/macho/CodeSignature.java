package jgo.objfile.macho;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.tool.BinaryFile;

/**
 * The ad-hoc signature that macOS demands on arm64: a hash of every page before it, with no signer.
 * The go command signs a program again after changing its build id, but only if the signature has
 * exactly this shape.
 */
public final class CodeSignature {
  private static final byte[] IDENTIFIER = "a.out\0".getBytes(UTF_8);
  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int HASH_SIZE = 32;
  private static final int SHA_256 = 2;
  private static final int CONTAINER_MAGIC = 0xfade0cc0;
  private static final int CONTAINER_SIZE = 20;
  private static final int DIRECTORY_MAGIC = 0xfade0c02;
  private static final int DIRECTORY_SIZE = 88;
  private static final int VERSION = 0x20400;
  private static final int AD_HOC_BY_LINKER = 0x20002;
  private static final int MAIN_PROGRAM = 1;

  private CodeSignature() {}

  /** Returns the size of a signature that starts at a position. */
  public static int size(int position) {
    return CONTAINER_SIZE
        + DIRECTORY_SIZE
        + IDENTIFIER.length
        + HASH_SIZE * Math.ceilDiv(position, PAGE);
  }

  /**
   * Brings a file's signature up to date, if it is a Mach-O file with room for one of this shape.
   */
  public static void renew(String origin, byte[] bytes) {
    Member member = new Member("", bytes);
    if (!MachOFile.isMachO(member)) {
      return;
    }
    MachOFile program = new MachOFile(origin, member);
    BinaryFile file = program.fields();
    for (long command : program.find(LoadCommand.CODE_SIGNATURE)) {
      int position = file.i32(command + 8);
      if (position < 0 || position + file.u32(command + 12) > bytes.length) {
        throw file.corrupt();
      }
      for (long segment : program.find(LoadCommand.SEGMENT_64)) {
        if (file.i32(command + 12) == size(position)
            && file.string(segment + 8, MachOSection.NAME_SIZE).equals("__TEXT")) {
          sign(bytes, position, file.i64(segment + 40), file.i64(segment + 48));
        }
      }
    }
  }

  private static void sign(byte[] bytes, int position, long textPosition, long textSize) {
    int size = size(position);
    ByteBuffer out = ByteBuffer.wrap(bytes, position, size);
    out.putInt(CONTAINER_MAGIC).putInt(size).putInt(1).putInt(0).putInt(CONTAINER_SIZE);
    out.putInt(DIRECTORY_MAGIC)
        .putInt(size - CONTAINER_SIZE)
        .putInt(VERSION)
        .putInt(AD_HOC_BY_LINKER);
    out.putInt(DIRECTORY_SIZE + IDENTIFIER.length).putInt(DIRECTORY_SIZE);
    out.putInt(0).putInt(Math.ceilDiv(position, PAGE)).putInt(position);
    out.put(new byte[] {HASH_SIZE, SHA_256, 0, PAGE_BITS}).put(new byte[24]);
    out.putLong(textPosition).putLong(textSize).putLong(MAIN_PROGRAM).put(IDENTIFIER);
    for (int start = 0; start < position; start += PAGE) {
      out.put(Hashing.sha256().hashBytes(bytes, start, Math.min(PAGE, position - start)).asBytes());
    }
  }
}
