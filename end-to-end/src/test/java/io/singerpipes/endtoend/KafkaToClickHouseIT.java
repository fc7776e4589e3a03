package io.singerpipes.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaServer;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each event is in the topic twice, in two partitions, and must end up in ClickHouse once, as its first copy. */
class KafkaToClickHouseIT {
    private static final int PORTION = LongForm.IS_ON ? 50_000 : 5_000;
    private static final int PARTITIONS = 2;
    private static final String LOCAL_STATE = "local-state";

    private final KafkaServer broker = KafkaServer.shared();
    private final KafkaTopic topic = new KafkaTopic(broker, "events", PARTITIONS);
    private final ClickHouseDatabase database = ClickHouseServer.shared().newDatabase();
    private final Folder folder = Folder.temporary();

    private final Executable tap = Executable.of("tap-kafka", Json.NODES.objectNode())
            .with("brokers", broker.address())
            .with("pipeline_id", topic.name())
            .with("state_dir", LOCAL_STATE)
            .with("{'topics':[{'name':'%s','deduplication':{'id_field':'id','time_window':'1d'}}]}"
                    .formatted(topic.name()));
    private final Executable following = tap.with("follow", true);
    private final Executable target = Executable.of("target-clickhouse", database.config())
            .with("max_batch_size", PORTION / 10)
            .with("max_delay_time", "200ms");

    private int events;

    @AfterEach
    void remove() {
        topic.close();
        database.close();
        folder.close();
    }

    /** The copies come only after the kill, so that it is the restored state that must know their ids. */
    @Test
    void everyEventArrivesOnceThroughKillsAndTheLossOfTheLocalState() {
        // The short form does not wait for the defaults to give up on the killed instance.
        String impatient = LongForm.IS_ON
                ? "{}"
                : "{'client_properties':{'session.timeout.ms':6000,'transaction.timeout.ms':6000}}";
        for (int round = 0; round < (LongForm.IS_ON ? 6 : 1); round++) {
            try (KillablePipeline pipeline = new KillablePipeline(folder, following.with(impatient), target)) {
                pipeline.until(sendPortion()).kill(round % 3 == 2 ? 1 : 0);
            }
            if (round % 2 == 0) {
                new Folder(folder.resolve(LOCAL_STATE)).close();
            }
            send(events - PORTION, 2);
        }

        try (KillablePipeline pipeline = new KillablePipeline(folder, tap, target)) {
            pipeline.succeed();
            assertThat(pipeline.log()).contains("restored");
        }

        assertEachEventIsStoredOnce();
    }

    @Test
    @LongForm
    void twoInstancesShareATopicAndOneTakesOverWhenTheOtherIsKilled() {
        String even = "{'partitions':[0]}";
        String odd = "{'partitions':[1]}";
        try (Folder otherMachine = Folder.temporary()) {
            try (KillablePipeline survivor = new KillablePipeline(folder, following.with(even), target)) {
                survivor.until(sendPortion());
                try (KillablePipeline victim = new KillablePipeline(otherMachine, following.with(odd), target)) {
                    victim.until(() -> stored() >= events).until(sendPortion()).kill(0);
                }
                send(0, 2);
                send(PORTION, 2);
                survivor.until(sendPortion()).stopTap().succeed();
            }
            try (KillablePipeline first = new KillablePipeline(folder, tap.with(even), target)) {
                first.succeed();
            }
            try (KillablePipeline second = new KillablePipeline(otherMachine, tap.with(odd), target)) {
                second.succeed();
            }
        }

        assertEachEventIsStoredOnce();
    }

    /** Sends new events, and tells when some of them are stored. */
    private Callable<Boolean> sendPortion() {
        int first = events;
        events += PORTION;
        send(first, 1);
        return () -> !database.tables().isEmpty()
                && Integer.parseInt(database.row("SELECT count() FROM " + topic.name() + " WHERE id >= " + first))
                        >= PORTION / 10;
    }

    private void send(int first, int copy) {
        topic.send(IntStream.range(first, first + PORTION)
                .mapToObj(id ->
                        topic.message((id + copy) % PARTITIONS, null, "{\"id\":" + id + ",\"copy\":" + copy + "}")));
    }

    private int stored() {
        return Integer.parseInt(database.row("SELECT uniqExact(id) FROM " + topic.name()));
    }

    private void assertEachEventIsStoredOnce() {
        assertThat(database.row("SELECT count(), uniqExact(id), max(copy) FROM " + topic.name()))
                .isEqualTo(events + "|" + events + "|1");
    }
}
