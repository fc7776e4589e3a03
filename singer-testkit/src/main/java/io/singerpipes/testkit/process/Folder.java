package io.singerpipes.testkit.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder of working files. Closing removes it. */
public record Folder(Path path) implements AutoCloseable {
    /** Every write to it fails as on a full disk. */
    public static final Path FULL_DISK = Path.of("/dev/full");

    public static Folder temporary() {
        return new Folder(Unchecked.get(() -> Files.createTempDirectory("singer-pipes-")));
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    public Path write(String name, String text) {
        return Unchecked.get(() -> Files.writeString(resolve(name), text));
    }

    public String read(String name) {
        return new String(Unchecked.get(() -> Files.readAllBytes(resolve(name))), UTF_8);
    }

    @Override
    public void close() {
        if (Files.exists(path)) {
            Unchecked.run(() -> {
                try (Stream<Path> files = Files.walk(path)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.deleteIfExists(file);
                    }
                }
            });
        }
    }
}
