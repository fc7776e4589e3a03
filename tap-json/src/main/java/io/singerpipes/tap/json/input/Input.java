package io.singerpipes.tap.json.input;

import io.singerpipes.common.cli.StandardStreams;
import io.singerpipes.common.failure.UsageException;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A file, or standard input.
 *
 * @param stamp the size and time of a regular file, taken before it is read. A pipe has none.
 */
public record Input(String name, Optional<Path> file, Optional<String> stamp) {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int GZIP_START = 0x1F;

    public static Input standard() {
        return new Input("standard input", Optional.empty(), Optional.empty());
    }

    public static Input file(Path file) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            if (facts.isDirectory()) {
                throw new UsageException(file + " is a folder. Name its files, as in " + file.resolve("*.json"));
            }
            return new Input(
                    file.toString(),
                    Optional.of(file),
                    Optional.of(facts.lastModifiedTime() + " " + facts.size()).filter(any -> facts.isRegularFile()));
        } catch (IOException failure) {
            throw UsageException.cannot("read " + file, failure);
        }
    }

    /** Its UTF-8, unpacked and without a byte order mark. {@code whileSilent} runs when a pipe has nothing to give. */
    InputStream open(Runnable whileSilent) throws IOException {
        InputStream source = file.isPresent() ? new FileInputStream(file.get().toFile()) : StandardStreams.input();
        PushbackInputStream bytes = new PushbackInputStream(stamp.isPresent() ? source : new Pipe(source, whileSilent));
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(peek(bytes) == GZIP_START ? unpacked(bytes) : bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        if (text.hasBOM() && !text.hasBOM(ByteOrderMark.UTF_8)) {
            throw new IOException("it is UTF-16, and must be saved as UTF-8");
        }
        return text;
    }

    /** Whether its name says that each line is a record. */
    boolean isNamedAsLines() {
        return name.matches("(?is).*\\.(jsonl|ndjson)(\\.gz)?");
    }

    /** Java's own gzip stream passes over a later member that is damaged, or that a pipe has yet to bring. */
    private static InputStream unpacked(InputStream packed) throws IOException {
        return GzipCompressorInputStream.builder()
                .setInputStream(new BufferedInputStream(packed, BUFFER_BYTES))
                .setDecompressConcatenated(true)
                .get();
    }

    private static int peek(PushbackInputStream in) throws IOException {
        int next = in.read();
        if (next >= 0) {
            in.unread(next);
        }
        return next;
    }
}
