package jgo.compile.export;

/**
 * Finished export data.
 *
 * @param bytes what follows the object header's preamble in {@code __.PKGDEF}
 */
public record ExportData(byte[] bytes, long fingerprint) {}
