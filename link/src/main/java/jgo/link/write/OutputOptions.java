package jgo.link.write;

/**
 * What the user asks of the executable file.
 *
 * @param buildId Go's build id, or empty
 * @param hostBuildId the id that the platform's own tools read, or empty
 * @param interpreter the dynamic loader, or empty for the platform's usual one
 * @param graphical whether Windows starts the program without a console
 */
public record OutputOptions(
    boolean positionIndependent,
    boolean symbolTable,
    String buildId,
    byte[] hostBuildId,
    String interpreter,
    boolean graphical) {}
