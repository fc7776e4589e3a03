package io.singerpipes.testkit.contract;

import static io.singerpipes.testkit.stream.Messages.NUMBER;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.stream.Messages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The part of {@link TargetContract} that tries each limit, just inside it and just past it, under a cap on the heap. */
abstract class TargetLimits {
    private static final int LONGEST_LINE = 128 << 20;

    private final TargetContract suite;

    @TempDir
    private Path folder;

    TargetLimits(TargetContract suite) {
        this.suite = suite;
    }

    @Test
    void takesALineOf128MibAndNoLonger() {
        String bare = record("{'id':1,'v':'é'}");
        int room = LONGEST_LINE - bare.getBytes(UTF_8).length;
        Executable capped = suite.target().withJavaOption("-Xmx1280m");

        capped.run(schema("v", TEXT), bare.replace("é", "é" + "x".repeat(room + 1)))
                .failed("line 2", "max_line_bytes");
        assertStoresOrRefuses(capped, "é" + "x".repeat(room));
    }

    @Test
    void takesAStringOf25MillionCharacters() {
        assertStoresOrRefuses(suite.target().withJavaOption("-Xmx256m"), "x".repeat(25_000_000));
    }

    @Test
    void refusesAnEndlessLineInAGzipBatch() throws IOException {
        Path file = folder.resolve("batch.gz");
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write("x".repeat(1 << 20).getBytes(UTF_8));
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int mebibytes = 0; mebibytes < 4096; mebibytes++) {
                member.writeTo(out);
            }
        }
        String batch = Messages.line(
                "{'type':'BATCH','stream':'t','encoding':{'format':'jsonl','compression':'gzip'},'manifest':['"
                        + file.toUri() + "']}");

        Outcome outcome = suite.target()
                .withJavaOption("-Xmx512m")
                .run(schema(), state(1), batch, state(2))
                .failed("batch.gz", "max_line_bytes");

        assertThat(outcome.lastState()).isEqualTo("{\"n\":1}");
    }

    @Test
    void takes200LevelsAndNoMore() {
        IntFunction<String> nested =
                levels -> record("{'id':" + levels + ",'v':" + "[".repeat(levels - 1) + "]".repeat(levels - 1) + "}");
        int deepest = suite.deepestNesting();

        small().run(schema("v", "{}"), nested.apply(deepest), nested.apply(deepest + 1))
                .failed("line 3", deepest + " levels");

        suite.assertStored("id", String.valueOf(deepest));
    }

    @Test
    void takes1000DigitsAndNoMore() {
        String longest = "9".repeat(1000);

        small().run(schema("v", TEXT), record("{'id':1,'v':" + longest + "}"), record("{'id':2,'v':" + longest + "9}"))
                .failed("line 3", "1000 digits");

        suite.assertStored("id|v", "1|" + longest);
    }

    @Test
    void setsAsideANumberWithAnEndlessExponent() {
        Path letters = folder.resolve("dead.jsonl");

        small().with("validate_records", true)
                .with("dead_letter_file", letters)
                .run(
                        schema("n", NUMBER),
                        record("{'id':1,'n':1e999999999}"),
                        record("{'id':2,'n':1e-999999999}"),
                        record("{'id':3}"))
                .succeeded()
                .logged("1000 digits", "2 bad records");

        suite.assertStored("id", "3");
    }

    @Test
    void validatesByARecursiveReferenceAndByAPatternThatWouldBacktrack() {
        String head = schema("next", "{'$ref':'#'}", "v", "{'type':'string','pattern':'^(a+)+$'}");

        small().with("validate_records", true)
                .run(
                        head,
                        record("{'id':1,'v':'a','next':{'id':2,'next':{'id':3}}}"),
                        record("{'id':2,'next':{'id':3,'v':'" + "a".repeat(100_000) + "!'}}"))
                .failed("line 3", "\"next.v\"");

        suite.assertStored("id|v", "1|a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'string','allOf':[{'$ref':'#/properties/v'}]}",
                "{'type':'string','pattern':'((a{1000}){1000}){1000}'}"
            })
    void refusesASchemaThatNoRecordCouldBeValidatedBy(String property) {
        small().with("validate_records", true)
                .run(schema("v", property), record("{'id':1,'v':'a'}"))
                .failed("cannot be used for validation");
    }

    private Executable small() {
        return suite.target().withJavaOption("-Xmx64m");
    }

    private void assertStoresOrRefuses(Executable target, String text) {
        Outcome outcome = target.run(schema("v", TEXT), record("{'id':1,'v':'" + text + "'}"));
        if (text.length() > suite.largestRecord()) {
            outcome.failed("line 2", "bytes", "dead_letter_file");
        } else {
            outcome.succeeded();
            assertThat(suite.stored("t", "v").equals(List.of(text)))
                    .as("the text is stored")
                    .isTrue();
        }
    }
}
