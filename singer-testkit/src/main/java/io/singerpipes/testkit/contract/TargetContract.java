package io.singerpipes.testkit.contract;

import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static io.singerpipes.testkit.stream.Messages.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.server.Server;
import io.singerpipes.testkit.stream.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every target does. Each test needs a destination of its own, made before it and removed after it. */
public abstract class TargetContract {
    /** The target, set up for this test's destination. */
    protected abstract Executable target();

    /**
     * What the store holds of a stream, in any order: for each row the values of {@code properties}, with {@code |}
     * between them and NULL for a null or absent one. Empty if the stream never arrived. Asking changes nothing.
     */
    protected abstract List<String> stored(String stream, String... properties);

    /** The port that {@link #target} connects to. */
    protected abstract int serverPort();

    /** The target, pointed at another port on loopback. */
    protected Executable targetAt(int port) {
        return target().with("port", port);
    }

    protected Executable targetWithWrongPassword() {
        return target().with("password", Server.PASSWORD + "-wrong");
    }

    /** A part of the login as it crosses the network, without which the server refuses it. */
    protected abstract String credential();

    /** {@link #targetAt}, with a short wait for a server that has gone silent. */
    protected Executable impatientTargetAt(int port) {
        return targetAt(port);
    }

    /** The store's own limit on the bytes of a record, if that is below the limit on a line. */
    protected int largestRecord() {
        return Integer.MAX_VALUE;
    }

    protected int deepestNesting() {
        return Json.MAX_NESTING;
    }

    /** Asserts on the rows of the stream {@code t}. */
    protected final void assertStored(String properties, String... rows) {
        assertThat(stored("t", properties.split("\\|", -1))).containsExactlyInAnyOrder(rows);
    }

    @Nested
    class Faults extends TargetFaults {
        Faults() {
            super(TargetContract.this);
        }
    }

    @Nested
    class Limits extends TargetLimits {
        Limits() {
            super(TargetContract.this);
        }
    }

    @Test
    void storesInterleavedStreamsAndPrintsTheLastState() {
        String other = "{'stream':'eu-orders'}";
        Outcome outcome = target().run(
                        schema("v", TEXT),
                        with(schema("v", TEXT), other),
                        record("{'id':1,'v':'a'}"),
                        with(record("{'id':1,'v':'b'}"), other),
                        state(1),
                        record("{'id':2,'v':''}"),
                        record("{'id':3}"),
                        state(2))
                .succeeded()
                .logged(
                        "METRIC: {\"type\":\"counter\",\"metric\":\"record_count\",\"value\":3,\"tags\":{\"stream\":\"t\"}}");
        assertThat(outcome.lastState()).isEqualTo("{\"n\":2}");
        assertStored("id|v", "1|a", "2|", "3|NULL");
        assertThat(stored("eu-orders", "id", "v")).containsExactly("1|b");
    }

    @Test
    void readsLinesAsOtherTapsWriteThem() {
        Outcome outcome = target().run(
                        "\uFEFF" + schema("v", TEXT) + "\r",
                        "\r",
                        Messages.line("{'type': 'HEARTBEAT'}"),
                        Messages.line(
                                "{'record': {'v': '\\u00e9\\ud83d\\ude00', 'id': 9007199254740993}, 'stream': 't', 'type': 'record'}"))
                .succeeded()
                .logged("HEARTBEAT");
        assertThat(outcome.stdout()).isEmpty();
        assertStored("id|v", "9007199254740993|é\uD83D\uDE00");
    }

    @Test
    void writesByAgeWhileTheTapIsSilentAndStopsOnSigterm() {
        try (Running running = target().with("max_delay_time", "100ms").start()) {
            running.send(schema(), record("{'id':1}"), state(1)).untilPrinted("{'n':1}");
            assertStored("id", "1");
            running.terminate().failed("signal");
        }
    }

    @Test
    void writesAtOnceForAStateThatAsks() {
        try (Running running = target().with("max_delay_time", "1h").start()) {
            running.send(schema(), record("{'id':1}"), with(state(1), "{'flush':true}"))
                    .untilPrinted("{'n':1}");
            running.kill();
        }
        assertStored("id", "1");
    }

    @Test
    void keepsWhatPrecedesABadLine() {
        Outcome outcome = target().run(
                        schema(), record("{'id':1}"), state(1), "{\"type\":\"RECORD\",\"stream\":\"t\",\"rec", state(2))
                .failed("line 4");
        assertThat(outcome.lastState()).isEqualTo("{\"n\":1}");
        assertStored("id", "1");
    }

    @Test
    void failsWithoutThePromisedEndMark() {
        target().run(with(schema(), "{'end_promised':true}"), record("{'id':1}"), state(1))
                .failed("end mark");
    }

    @Test
    void setsBadRecordsAsideInAStreamThatLoadsAgain(@TempDir Path folder) throws IOException {
        Path letters = folder.resolve("dead letters.jsonl");
        String head = schema("n", "{'type':'integer','maximum':10}");
        Executable strict = target().with("validate_records", true);
        strict.run(head, record("{'id':1,'n':11}")).failed("line 2", "\"n\"", "dead_letter_file");
        Outcome outcome = strict.with("dead_letter_file", letters)
                .run(head, record("{'id':1,'n':11}"), record("{'id':2,'n':3}"), state(2))
                .succeeded();
        assertThat(outcome.lastState()).isEqualTo("{\"n\":2}");
        assertStored("id|n", "2|3");
        assertThat(Files.readString(letters)).contains("maximum");
        target().withArguments("--input", letters).run().succeeded();
        assertStored("id|n", "1|11", "2|3");
    }

    @Test
    void printsNoStateWhileTheStoreIsCutOff() {
        try (Proxy proxy = new Proxy(serverPort());
                Running running = targetAt(proxy.port())
                        .with("{'max_delay_time':'50ms','max_retries':1}")
                        .start()) {
            running.send(schema(), record("{'id':1}"), state(1)).untilPrinted("{'n':1}");
            proxy.meddle(() -> (toServer, bytes) -> Proxy.Action.CUT).cutAll();
            Outcome outcome =
                    running.send(record("{'id':2}"), state(2)).finish().failed();
            assertThat(outcome.lastState()).isEqualTo("{\"n\":1}");
        }
    }

    @Test
    void namesAWrongPasswordAndAnUnreachableServer() {
        assertThat(targetWithWrongPassword()
                        .run(schema(), state(1))
                        .failed("password")
                        .stdout())
                .isEmpty();
        int closed = Server.freePort();
        assertThat(targetAt(closed)
                        .with("max_retries", 0)
                        .run(schema(), state(1))
                        .failed(String.valueOf(closed))
                        .stdout())
                .isEmpty();
    }

    @Test
    void reportsAllWrongSettingsTogether() {
        target().with("{'max_delay_time':'soon','max_retries':-1,'max_bach_size':5}")
                .run()
                .refused("max_delay_time", "max_retries", "max_batch_size");
    }

    @Test
    void validatesWithoutWriting() {
        target().withArguments("--validate-only")
                .run(schema(), record("{'id':1}"))
                .succeeded();
        assertStored("id");
    }
}
