package io.singerpipes.testkit.contract;

import static io.singerpipes.testkit.stream.Messages.AWKWARD;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static io.singerpipes.testkit.stream.Messages.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.process.Unchecked;
import io.singerpipes.testkit.stream.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** The part of {@link TargetContract} in which the target's surroundings fail, or its input is awkward. */
abstract class TargetFaults {

    private final TargetContract suite;

    TargetFaults(TargetContract suite) {
        this.suite = suite;
    }

    @Test
    void goesOnAfterTheServerHasClosedItsIdleConnections() {
        Outcome outcome = afterSilence(Proxy::cutAll).succeeded();

        assertThat(outcome.lastState()).isEqualTo("{\"n\":2}");
        suite.assertStored("id", "1", "2");
    }

    @Test
    @LongForm
    void goesOnAfterAFirewallHasForgottenItsIdleConnections() {
        Outcome outcome = afterSilence(proxy -> {
                    proxy.forgetAll();
                    Unchecked.run(() -> Thread.sleep(3000));
                })
                .succeeded();

        assertThat(outcome.lastState()).isEqualTo("{\"n\":2}");
        suite.assertStored("id", "1", "2");
    }

    @Test
    void stopsWhenItsLoginIsRevoked() {
        Outcome outcome =
                afterSilence(proxy -> proxy.revoke(suite.credential())).failed("password");

        assertThat(outcome.lastState()).isEqualTo("{\"n\":1}");
        suite.assertStored("id", "1");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void failsWhenTheDiskUnderItsStateOrItsDeadLettersIsFull() {
        suite.target()
                .withArguments("--output", Folder.FULL_DISK)
                .run(schema(), record("{'id':1}"), state(1))
                .failed("cannot write the output", "No space left");
        Outcome outcome = suite.target()
                .with("dead_letter_file", Folder.FULL_DISK)
                .with("validate_records", true)
                .run(schema(), state(1), record("{'id':'bad'}"), state(2))
                .failed("dead_letter_file", "No space left");

        assertThat(outcome.lastState()).isEqualTo("{\"n\":1}");
    }

    @Test
    void failsWhenItsOutputIsClosed() {
        suite.target()
                .with("max_batch_size", 1)
                .runWithClosedOutput(schema(), record("{'id':1}"), state(1))
                .failed("cannot write the output");
    }

    @Test
    void startsItsStateOnALineOfItsOwn(@TempDir Path folder) throws IOException {
        Path states = Files.writeString(folder.resolve("state.jsonl"), "{\"n\":");
        Folder files = new Folder(folder);
        ProcessBuilder appending = suite.target()
                .command(files)
                .redirectInput(files.write("in", state(1)).toFile())
                .redirectOutput(ProcessBuilder.Redirect.appendTo(states.toFile()));

        appending.start().onExit().join();
        suite.target().withArguments("--output", states).run(state(2)).succeeded();

        assertThat(Files.readAllLines(states)).containsExactly("{\"n\":", "{\"n\":1}", "{\"n\":2}");
    }

    @Test
    void loadsMoreThanItsHeapHoldsAndSetsNoGoodRecordAside(@TempDir Path folder) {
        int count = LongForm.IS_ON ? 5000 : 1400;
        String text = "x".repeat(100_000);
        Path letters = folder.resolve("dead.jsonl");

        try (Running running = suite.target()
                .withJavaOption("-Xmx128m")
                .with("dead_letter_file", letters)
                .start()) {
            running.send(schema("v", TEXT));
            IntStream.range(0, count)
                    .forEach(id -> running.send(Messages.recordOf(
                            "t", Json.NODES.objectNode().put("id", id).put("v", text))));
            running.finish().succeeded();
        }

        assertThat(letters).doesNotExist();
        assertThat(suite.stored("t", "id")).hasSize(count).doesNotHaveDuplicates();
    }

    @Test
    void keepsAwkwardNamesAsTextAndItsPasswordOutOfTheFullestLog() {
        String stream = AWKWARD.replace("$", "");
        ObjectNode head = ((ObjectNode) Json.tree(schema())).put("stream", stream);
        head.withObject("/schema/properties").set(AWKWARD, Messages.json(TEXT));

        suite.target()
                .with("logging_level", "trace")
                .run(
                        Json.text(head),
                        Messages.recordOf(
                                stream, Json.NODES.objectNode().put("id", 1).put(AWKWARD, "a'b?")))
                .succeeded();

        assertThat(suite.stored(stream, "id", AWKWARD)).containsExactly("1|a'b?");
    }

    /** Stores one record, lets {@code event} happen while the tap is silent, and sends another. The stream has no key. */
    private Outcome afterSilence(Consumer<Proxy> event) {
        try (Proxy proxy = new Proxy(suite.serverPort());
                Running running = suite.impatientTargetAt(proxy.port())
                        .with("max_batch_size", 1)
                        .start()) {
            running.send(with(schema(), "{'key_properties':[]}"), record("{'id':1}"), state(1))
                    .untilPrinted("{'n':1}");
            event.accept(proxy);
            return running.send(record("{'id':2}"), state(2)).finish();
        }
    }
}
