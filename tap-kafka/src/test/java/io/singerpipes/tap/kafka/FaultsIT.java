package io.singerpipes.tap.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.server.Server;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The broker, the network and the heap fail under a running tap. */
class FaultsIT {
    private static final String WAYS = "io.singerpipes.tap.kafka.KafkaFixture#ways";
    private static final int PORTION = 2_000;

    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic topic = kafka.topic("events", 2);
    private final Proxy proxy = kafka.server.proxy();

    /** Connections that were opened before this time get no more answers. */
    private volatile long stalledBefore = Long.MIN_VALUE;

    private int sent;

    @BeforeEach
    void meddle() {
        proxy.meddle(() -> {
            long opened = System.nanoTime();
            return (toServer, bytes) -> !toServer && opened < stalledBefore ? Proxy.Action.STALL : Proxy.Action.PASS;
        });
    }

    @AfterEach
    void mend() {
        stalledBefore = Long.MIN_VALUE;
        proxy.cutAll();
    }

    @ParameterizedTest
    @MethodSource(WAYS)
    void sendsEachRecordOnceThroughCutAndStalledConnections(String members) {
        assertSurvives(
                following(members).with("timeout", "2s"), proxy::cutAll, () -> stalledBefore = System.nanoTime());
    }

    @ParameterizedTest
    @MethodSource(WAYS)
    @LongForm
    void sendsEachRecordOnceThroughARestartOfTheBroker(String members) {
        assertSurvives(following(members), kafka.server.process()::restart);
    }

    @ParameterizedTest
    @MethodSource(WAYS)
    @LongForm
    void failsWhenTheBrokerStaysSilent(String members) {
        try (Running running =
                following(members).with("{'timeout':'2s','max_retries':1}").start()) {
            awaitPortion(running, () -> {});

            stalledBefore = Long.MAX_VALUE;

            running.awaitEnd(Running.PATIENCE).failed("does not answer");
        }
    }

    /** A process that has not stopped by itself after a signal is halted, with other words. */
    @ParameterizedTest
    @MethodSource(WAYS)
    @LongForm
    void obeysSigtermWhileItWaitsForTheBroker(String members) throws InterruptedException {
        try (Running running = following(members).with("timeout", "10m").start()) {
            awaitPortion(running, () -> {});

            stalledBefore = Long.MAX_VALUE;
            // By then it has asked the broker about its topics.
            Thread.sleep(7_000);

            running.terminate().failed("stopped by a signal before the end of the input");
        }
    }

    @ParameterizedTest
    @MethodSource(WAYS)
    @LongForm
    void failsWhenItsTopicIsCreatedAgain(String members) {
        try (Running running = following(members).start()) {
            awaitPortion(running, () -> {});

            topic.recreate();

            running.awaitEnd(Running.PATIENCE).failed(topic.name());
        }
    }

    @ParameterizedTest
    @MethodSource(WAYS)
    @LongForm
    void readsMoreThanItsHeapHolds(String members) {
        int count = 400;
        String padding = "x".repeat(500_000);
        topic.send(IntStream.range(0, count)
                .mapToObj(id -> topic.message(id % 2, null, "{\"id\":" + id + ",\"padding\":\"" + padding + "\"}")));
        String fields = "'schema':{'fields':[{'name':'id','type':'int32'}]}";

        Outcome outcome = kafka.tap(topic, members.isEmpty() ? fields : fields + "," + members)
                .withVariable("JAVA_OPTS", "-Xmx128m -XX:TieredStopAtLevel=1")
                .run()
                .succeeded();

        assertThat(KafkaFixture.values(outcome, "/id")).hasSize(count).doesNotHaveDuplicates();
    }

    private Executable following(String members) {
        return kafka.loggedIn(kafka.tap(topic, members), "writer", Server.PASSWORD)
                .with("follow", true);
    }

    private void assertSurvives(Executable tap, Runnable... faults) {
        try (Running running = tap.start()) {
            awaitPortion(running, () -> {});
            for (Runnable fault : faults) {
                awaitPortion(running, fault);
            }

            assertThat(KafkaFixture.values(running.terminate().succeeded(), "/id"))
                    .hasSize(sent)
                    .doesNotHaveDuplicates();
        }
    }

    /** Sends more messages, with a fault while the first half is on its way, and waits until all have come out. */
    private void awaitPortion(Running running, Runnable fault) {
        sendHalf();
        fault.run();
        sendHalf();
        running.until(() -> running.stdout()
                        .lines()
                        .filter(line -> line.contains("\"RECORD\""))
                        .count()
                >= sent);
    }

    private void sendHalf() {
        topic.send(IntStream.range(sent, sent + PORTION / 2)
                .mapToObj(id -> topic.message(id % 2, null, "{\"id\":" + id + "}")));
        sent += PORTION / 2;
    }
}
