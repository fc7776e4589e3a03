package io.singerpipes.common.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Settings;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The owner of standard input and output, and of the flags that put files in their place. */
public final class StandardStreams {
    private StandardStreams() {}

    public static void declare(Usage usage) {
        usage.option("-i, --input", "FILE", "Read this file in place of standard input.")
                .option("-o, --output", "FILE", "Add to this file in place of standard output.");
    }

    public static InputStream input(Flags flags, Settings settings) {
        Optional<Path> file = flags.file("--input");
        try {
            Optional<Path> deadLetters =
                    settings.find(BadRecords.DEAD_LETTER_FILE).filter(Files::isRegularFile);
            Path source = file.orElse(Path.of("/dev/stdin"));
            if (deadLetters.isPresent() && Files.exists(source) && Files.isSameFile(source, deadLetters.get())) {
                throw new UsageException(
                        "the input is dead_letter_file itself, which would grow as it is read. Rename it first.");
            }
            return file.isPresent() ? new FileInputStream(file.get().toFile()) : input();
        } catch (IOException failure) {
            throw UsageException.cannot("read the input", failure);
        }
    }

    public static InputStream input() {
        return new FileInputStream(FileDescriptor.in);
    }

    public static OutputStream output(Flags flags) {
        Optional<Path> file = flags.file("--output");
        try {
            OutputStream out =
                    file.isPresent() ? new FileOutputStream(file.get().toFile(), true) : output();
            if (endsInsideALine(file.orElse(Path.of("/dev/stdout")))) {
                out.write('\n');
            }
            return out;
        } catch (IOException failure) {
            throw UsageException.cannot("write the output", failure);
        }
    }

    /** Unlike {@code System.out}, this reports a closed pipe or a full disk. */
    public static OutputStream output() {
        return new FileOutputStream(FileDescriptor.out);
    }

    public static void print(String text) {
        try {
            output().write(text.getBytes(UTF_8));
        } catch (IOException failure) {
            throw RunException.cannot("write the output", failure);
        }
    }

    /** A crash or an editor can leave a state file so, and the next state would then be lost on that line. */
    private static boolean endsInsideALine(Path output) {
        if (!Files.isRegularFile(output)) {
            return false;
        }
        try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "r")) {
            file.seek(Math.max(0, file.length() - 1));
            int last = file.read();
            return last >= 0 && last != '\n';
        } catch (IOException onlyWritable) {
            return false;
        }
    }
}
