package io.singerpipes.common.protocol;

import java.util.Arrays;

/**
 * One line of input, without its line ending. The bytes are the reader's, and are good until it reads on.
 *
 * @param file the BATCH file that the line is in, or "" for the main input
 */
public record Line(byte[] bytes, int offset, int length, long number, String file) {
    /** The line's name in a message to the user. */
    public String place() {
        return place(number, file);
    }

    public static String place(long number, String file) {
        return "line " + number + (file.isEmpty() ? "" : " of " + file);
    }

    /** A line that owns its bytes. */
    public Line copy() {
        return new Line(Arrays.copyOfRange(bytes, offset, offset + length), 0, length, number, file);
    }

    /** Whether the line starts with {@code start}, and goes on. */
    boolean startsWith(byte[] start) {
        return length > start.length && Arrays.equals(bytes, offset, offset + start.length, start, 0, start.length);
    }
}
