package io.singerpipes.tap.rabbitmq.acknowledgement;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Follows the states that a target adds to its output file from now on. */
final class StateFileTail {
    private static final int MOST_BYTES_AT_ONCE = 16 << 20;

    private final File file;
    private long offset;

    /** Starting at the very end also passes over half a line that a killed target left. */
    StateFileTail(Path file) {
        this.file = file.toFile();
        this.offset = this.file.length();
    }

    static void requireWatchable(Path file) {
        if (Files.exists(file)
                ? !Files.isRegularFile(file) || !Files.isReadable(file)
                : !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new UsageException(
                    "confirmed_state_file " + file + " must name a readable file in a folder that exists");
        }
    }

    /** The states in the whole lines that have come since the last call. A file that shrank is read from its start. */
    List<JsonNode> read() {
        long length = file.length();
        offset = length < offset ? 0 : offset;
        if (length == offset) {
            return List.of();
        }
        byte[] added = new byte[(int) Math.min(length - offset, MOST_BYTES_AT_ONCE)];
        int count;
        try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
            in.seek(offset);
            count = in.read(added);
        } catch (IOException failure) {
            throw RunException.cannot("read confirmed_state_file " + file, failure);
        }
        List<JsonNode> states = new ArrayList<>();
        int start = 0;
        for (int end = 0; end < count; end++) {
            if (added[end] == '\n') {
                // Other lines, such as logs that were sent to the same file, confirm nothing.
                Json.object(Arrays.copyOfRange(added, start, end)).ifPresent(states::add);
                start = end + 1;
            }
        }
        offset += start;
        return states;
    }
}
