package io.singerpipes.tap.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.contract.PipedTap;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.server.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class StateFileIT extends OwnQueue {
    private final Executable watching = tap.with("confirmed_state_file", stateFile());

    @Test
    void refusesToStartWithoutASafeWayAndNamesAllThree() {
        queue.declare("classic").publish("{'id':1}");

        tap.run().refused("confirmed_state_file", "buffer", "stream queue");

        queue.awaitReady(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "quorum"})
    void takesAFullPrefetchForNoIdleQueueAndAsksTheTargetToWrite(String type) {
        queue.declare(type);
        publish(1, 300);
        append("{\"bookmarks\":{\"t\":{\"id\":\"cut sho");

        Outcome outcome = runConfirmed(watching.with("prefetch", 21)).succeeded();

        assertThat(ids(outcome)).isEqualTo(range(1, 300));
        queue.awaitReady(0);
    }

    @Test
    void acknowledgesOnlyWhatAStateOfItsOwnChannelCovers() {
        queue.declare("classic");
        publish(1, 10);

        try (Running running = watching.with("confirm_timeout", "2s").start()) {
            ObjectNode state = (ObjectNode) lastState(soFar(untilPosition(running, 10)));
            ObjectNode bookmark = state.withObject("/bookmarks/t");
            bookmark.put("position", 4);
            append(Json.text(state) + "\r\nnot a state\n");
            bookmark.put("position", 10).put("id", "of-another-channel");
            append(Json.text(state) + "\n");
            running.finish().failed("confirm_timeout", "6 messages will come again");
        }

        queue.awaitReady(6);
        assertThat(ids(runConfirmed(watching).succeeded())).isEqualTo(range(5, 10));
    }

    @Test
    void worksWithATargetThatPrintsItsStateOnlyWhenItsInputEnds() {
        queue.declare("classic");
        publish(1, 10);
        String lateTarget = "\"$@\" | tail -n 1 | sed 's/.*\"value\"://; s/,\"[a-z_]*\":true}$//' >> state.jsonl";
        ProcessBuilder pipeline = watching.command(files).directory(files.path().toFile());
        pipeline.command().addAll(0, List.of("bash", "-o", "pipefail", "-c", lateTarget, "pipeline"));

        try (Running running = new Running(pipeline)) {
            running.finish().succeeded();
        }

        queue.awaitReady(0);
    }

    @Test
    void reconnectsAndTrustsNoStateOfTheOldChannel() {
        queue.declare("classic");
        publish(1, 5);

        try (Proxy proxy = new Proxy(broker.port());
                Running running =
                        watching.with("port", proxy.port()).with("follow", true).start()) {
            JsonNode old = lastState(soFar(untilPosition(running, 5)));
            proxy.cutAll();
            running.until(() -> soFar(running).records().size() == 10);
            append(Json.text(old) + "\n");
            int states = soFar(running).messages("STATE").size();
            running.until(() -> soFar(running).messages("STATE").size() > states)
                    .kill();
        }

        queue.awaitReady(5);
    }

    @Test
    void doesNotTakeADeadConnectionForAnIdleQueue() {
        queue.declare("classic");
        publish(1, 5);
        AtomicBoolean stalled = new AtomicBoolean();

        try (Proxy proxy = new Proxy(broker.port())
                .meddle(() ->
                        (toServer, bytes) -> new String(bytes, UTF_8).contains("{\"id\":1}") && !stalled.getAndSet(true)
                                ? Proxy.Action.STALL
                                : Proxy.Action.PASS)) {
            Outcome outcome = runConfirmed(watching.with("port", proxy.port()).with("timeout", "2s"));

            assertThat(ids(outcome.succeeded().logged("retry 1 of"))).isEqualTo(range(1, 5));
        }
    }

    @Test
    void failsWhenItsLoginIsRevokedAndLeavesTheMessages() {
        queue.declare("classic").publish("{'id':1}");

        try (Proxy proxy = new Proxy(broker.port());
                Running running =
                        watching.with("port", proxy.port()).with("follow", true).start()) {
            untilPosition(running, 1);
            proxy.revoke(Server.PASSWORD);

            running.awaitEnd(Running.PATIENCE).failed("password");
        }

        queue.awaitReady(1);
    }

    @Test
    void failsWhenItsQueueIsDeleted() {
        queue.declare("classic").publish("{'id':1}");

        try (Running running = watching.with("follow", true).start()) {
            untilPosition(running, 1);
            queue.close();

            confirmUntilEnd(running).failed("cancelled the consumer", "does not exist");
        }
    }

    @Test
    void followsUntilItIsStoppedAndThenWaitsForTheLastConfirmation() {
        queue.declare("classic");

        try (Running running = watching.with("follow", true).start()) {
            publish(1, 2);
            untilPosition(running, 2);
            publish(3, 4);
            untilPosition(running, 4);
            assertThat(ids(confirmUntilEnd(running.signal()).succeeded())).isEqualTo(range(1, 4));
        }

        queue.awaitReady(0);
    }

    @Test
    void noticesThatTheTargetHasGoneWhileItWaits() {
        queue.declare("classic");
        publish(1, 3);

        try (PipedTap running = new PipedTap(watching.with("follow", true))) {
            running.readRecords(3).closeOutput().failed("cannot write the output");
        }

        queue.awaitReady(3);
    }

    @Test
    void acknowledgesWhatPrecedesABadMessage() {
        queue.declare("classic").publish("{'id':1}", "[2]", "{'id':3}");

        runConfirmed(watching.with("max_records", 3)).failed("message 2", "is not a JSON object", "dead_letter_file");

        queue.awaitReady(2);
        assertThat(queue.bodies()).containsExactly("[2]", "{'id':3}");
    }

    @Test
    void takesNoMessageBeyondMaxRecords() {
        queue.declare("quorum");
        publish(1, 40);

        Outcome outcome =
                runConfirmed(watching.with("{'max_records':25,'prefetch':10}")).succeeded();

        assertThat(ids(outcome)).isEqualTo(range(1, 25));
        queue.awaitReady(15);
        assertThat(queue.drain()).noneMatch(message -> message.getEnvelope().isRedeliver());
    }

    @Test
    void losesNothingToTheDeliveryLimitOfAQuorumQueue() {
        int limit = LongForm.IS_ON ? 20 : 2;
        queue.declare(Map.of("x-queue-type", "quorum", "x-delivery-limit", limit));
        publish(1, 50);
        Executable withKeys = watching.with("{'prefetch':20,'routing_key_field':'key'}");

        for (int run = 0; run < limit + 3; run++) {
            try (Running failing = withKeys.start()) {
                untilPosition(failing, 1).kill();
            }
        }
        Outcome outcome = runConfirmed(withKeys).succeeded();

        assertThat(ids(outcome)).isEqualTo(range(1, 50));
        assertThat(outcome.records()).allMatch(row -> row.path("key").asString().equals(queue.name()));
        queue.awaitReady(0);
        broker.queue(queue.name() + ".held").awaitReady(0);
    }

    @Test
    void readsAQuorumQueueWithoutAPlaceToHoldMessagesOnlyWhenToldTo() {
        queue.declare("quorum").publish("{'id':1}");
        Executable limited = watching.with("username", "limited");

        limited.run().failed("ACCESS_REFUSED", "hold_redelivered");
        Outcome outcome = runConfirmed(limited.with("hold_redelivered", false)).succeeded();

        assertThat(ids(outcome)).containsExactly(1);
    }

    /** The broker looks for such channels once a minute. */
    @Test
    @LongForm
    void losesNothingWhenTheBrokerClosesAChannelThatHoldsMessagesTooLong() {
        queue.declare(Map.of("x-queue-type", "quorum", "x-consumer-timeout", 1000));
        publish(1, 5);

        try (Running running =
                watching.with("{'prefetch':2,'confirm_timeout':'10m'}").start()) {
            running.until(() -> running.stderr().contains("delivery acknowledgement"));
            assertThat(ids(confirmUntilEnd(running).succeeded())).containsAll(range(1, 5));
        }

        queue.awaitReady(0);
    }
}
