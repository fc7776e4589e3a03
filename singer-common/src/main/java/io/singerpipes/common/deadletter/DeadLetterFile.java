package io.singerpipes.common.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.protocol.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** A Singer stream of rejected records. It is made, for its owner's eyes only, when the first one comes. */
final class DeadLetterFile {
    private final Path path;
    private final Map<String, ObjectNode> announced = new HashMap<>();
    private @Nullable FileChannel channel;
    private boolean unsynced;

    /** After a failed write or sync the system may report a later sync as a success, so the failure is kept. */
    private @Nullable IOException broken;

    DeadLetterFile(Path path) {
        this.path = path;
        if (Files.isDirectory(path) || !Files.isDirectory(folder())) {
            throw new UsageException("dead_letter_file " + path + " must name a file in a folder that exists");
        }
    }

    Path path() {
        return path;
    }

    void add(ObjectNode schema, String head, ByteBuffer body, String reason) {
        requireWhole();
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        if (!schema.equals(announced.put(schema.path("stream").asString(""), schema))) {
            ObjectNode harmless = schema.deepCopy().put(Message.Schema.REPLAY, true);
            entry.writeBytes(Json.compact(
                    harmless.remove(List.of("clean_first", "cleaning_column", Message.Schema.END_PROMISED))));
            entry.write('\n');
        }
        entry.writeBytes(head.getBytes(UTF_8));
        entry.write(body.array(), body.arrayOffset() + body.position(), body.remaining());
        entry.writeBytes((",\"rejected\":" + Json.quote(reason) + "}\n").getBytes(UTF_8));
        try {
            FileChannel out = channel == null ? open() : channel;
            channel = out;
            unsynced = true;
            for (ByteBuffer bytes = ByteBuffer.wrap(entry.toByteArray()); bytes.hasRemaining(); ) {
                out.write(bytes);
            }
        } catch (IOException failure) {
            throw failure(failure);
        }
    }

    void sync() {
        requireWhole();
        if (channel != null && unsynced) {
            try {
                channel.force(false);
                unsynced = false;
            } catch (IOException failure) {
                throw failure(failure);
            }
        }
    }

    void close() {
        try (FileChannel open = channel) {
            if (open != null && broken == null) {
                sync();
            }
        } catch (IOException failure) {
            throw failure(failure);
        }
    }

    private FileChannel open() throws IOException {
        if (Files.isRegularFile(path)) {
            dropUnfinishedLine();
        }
        FileChannel out = FileChannel.open(
                path,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try (FileChannel folder = FileChannel.open(folder())) {
            folder.force(true);
        }
        return out;
    }

    /** A killed run can leave half a line, which no STATE covered. A whole one only lacks its newline. */
    private void dropUnfinishedLine() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            long start = file.length();
            for (; start > 0; start--) {
                file.seek(start - 1);
                if (file.read() == '\n') {
                    break;
                }
            }
            byte[] tail = new byte[Math.toIntExact(file.length() - start)];
            file.seek(start);
            file.readFully(tail);
            try {
                Json.tree(tail);
                file.write('\n');
            } catch (JacksonException unfinished) {
                file.setLength(start);
            }
        }
    }

    private Path folder() {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    private void requireWhole() {
        if (broken != null) {
            throw failure(broken);
        }
    }

    private RunException failure(IOException cause) {
        broken = cause;
        return RunException.cannot("write dead_letter_file " + path, cause);
    }
}
