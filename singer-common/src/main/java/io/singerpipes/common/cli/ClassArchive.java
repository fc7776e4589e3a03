package io.singerpipes.common.cli;

import io.singerpipes.common.failure.StopSignal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the class-data archive that the launcher passes to Java. Only a run that does real work loads the right classes,
 * so the first such run keeps their list. The second makes the archive from it, which takes about two seconds: a machine
 * that lives for one run never pays that. A missing or stale archive costs time and nothing else.
 */
public final class ClassArchive {
    private static final Logger LOG = LoggerFactory.getLogger(ClassArchive.class);
    private static final Duration LONGEST_DUMP = Duration.ofSeconds(30);

    private final Path archive;
    private final Path classes;

    private ClassArchive(String archive) {
        this.archive = Path.of(archive);
        this.classes = Path.of(archive + ".classes");
    }

    /** Takes the next step towards an archive that this Java and this build can use. Call it after a full run. */
    public static void maintain() {
        String archive = System.getProperty("singerpipes.archive");
        if (archive != null && !StopSignal.isRaised()) {
            try {
                new ClassArchive(archive).advance();
            } catch (IOException | InterruptedException failure) {
                LOG.debug("no start-up archive is kept: {}", failure.toString());
            }
        }
    }

    /** Removes a list of classes that {@link #maintain} has not kept, or an archive that this Java has refused. */
    static void tidy() {
        boolean refused = !System.getProperty("java.vm.info", "").contains("sharing");
        String useless =
                System.getProperty("singerpipes.listing", refused ? System.getProperty("singerpipes.archive") : null);
        if (useless != null) {
            var unused = new File(useless).delete();
        }
    }

    private void advance() throws IOException, InterruptedException {
        String listing = System.getProperty("singerpipes.listing");
        if (listing != null) {
            Files.move(Path.of(listing), classes, StandardCopyOption.ATOMIC_MOVE);
        } else if (Files.exists(classes)) {
            dump();
        }
    }

    /** Other processes may be starting or ending just now, so one claims the list, and the archive appears whole. */
    private void dump() throws IOException, InterruptedException {
        String own = archive + "." + ProcessHandle.current().pid();
        Path claimed = Files.move(classes, Path.of(own + ".classes"), StandardCopyOption.ATOMIC_MOVE);
        Path draft = Path.of(own);
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xshare:dump",
                        "-XX:+UseSerialGC",
                        "-XX:SharedClassListFile=" + claimed,
                        "-XX:SharedArchiveFile=" + draft,
                        "-cp",
                        System.getProperty("java.class.path"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            if (java.waitFor(LONGEST_DUMP.toSeconds(), TimeUnit.SECONDS) && java.exitValue() == 0) {
                Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            java.destroyForcibly();
            Files.deleteIfExists(draft);
            Files.deleteIfExists(claimed);
        }
    }
}
