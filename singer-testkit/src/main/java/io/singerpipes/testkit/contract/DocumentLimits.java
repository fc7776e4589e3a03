package io.singerpipes.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.process.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits of a tap that reads JSON documents: what no target could read is a bad record, and the rest is sent. */
public abstract class DocumentLimits {
    private final TapContract suite;
    private final Consumer<String> documents;

    /** {@code documents} makes a text available to the suite's tap. */
    protected DocumentLimits(TapContract suite, Consumer<String> documents) {
        this.suite = suite;
        this.documents = documents;
    }

    @Test
    void sendsDocumentsUpToEachLimitAndSetsAsideThosePastOne(@TempDir Path folder) throws IOException {
        Path letters = folder.resolve("dead.jsonl");
        List<String> inside = List.of("[".repeat(199) + "]".repeat(199), "9".repeat(1000), "1e999999999");
        List<String> past = List.of("[".repeat(200) + "]".repeat(200), "9".repeat(1001));
        AtomicInteger ids = new AtomicInteger();
        Stream.concat(inside.stream(), past.stream())
                .forEach(value -> documents.accept("{\"id\":" + ids.incrementAndGet() + ",\"v\":" + value + "}"));

        Outcome outcome = suite.tap()
                .with("dead_letter_file", letters)
                .withJavaOption("-Xmx128m")
                .run()
                .succeeded()
                .logged("200 levels", "1000 digits", "3 records, 2 bad records");

        assertThat(outcome.stdout()).contains(inside).doesNotContain(past);
        assertThat(Files.readString(letters)).contains(past);
    }
}
