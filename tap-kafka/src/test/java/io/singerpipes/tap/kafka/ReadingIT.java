package io.singerpipes.tap.kafka;

import static io.singerpipes.tap.kafka.KafkaFixture.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.stream.Messages;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReadingIT {
    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic topic = kafka.topic("events", 2);
    private final Executable tap = kafka.tap(topic, "'schema':{'type':'json','fields':[{'name':'id','type':'int32'}]}");

    @Test
    void readsOnlyCommittedMessagesAndEndsAtAMarker() {
        try (Producer<byte[], byte[]> producer = KafkaFixture.transactional(topic)) {
            KafkaFixture.begin(producer, topic.message(0, null, "{\"id\":1}"));
            producer.commitTransaction();
            KafkaFixture.begin(producer, topic.message(0, null, "{\"id\":2}"));
            producer.abortTransaction();
            KafkaFixture.begin(producer, topic.message(1, null, "{\"id\":3}"));
            topic.send(1, "{'id':4}");

            Outcome first = tap.run().succeeded();
            producer.commitTransaction();
            Outcome second = kafka.after(first, tap).run().succeeded();

            assertThat(values(first, "/id")).containsExactly("1");
            assertThat(values(second, "/id")).containsExactly("3", "4");
        }
    }

    @Test
    void startsAtTheLatestOffsetOnlyOnceAndReadsANewPartitionWhole() {
        Executable latest = kafka.tap(topic, "'consumer_group_initial_offset':'latest'");
        topic.send(0, "{'id':1}");
        Outcome first = latest.run().succeeded();
        topic.addPartition();
        topic.send(0, "{'id':2}");
        topic.send(2, "{'id':3}");

        Outcome second = kafka.after(first, latest).run().succeeded();

        assertThat(first.records()).isEmpty();
        assertThat(values(second, "/id")).containsExactlyInAnyOrder("2", "3");
    }

    @Test
    @LongForm
    void followsNewMessagesAndPartitionsUntilStopped() {
        topic.send(0, "{'id':1}");
        try (Running running = tap.with("follow", true).start()) {
            running.until(() -> running.stdout().contains("\"id\":1"));
            topic.addPartition();
            topic.send(2, "{'id':2}");
            running.until(() -> running.stdout().contains("\"id\":2"));

            Outcome stopped = running.terminate().succeeded();

            assertThat(values(stopped, "/id")).containsExactly("1", "2");
            assertThat(stopped.stdout()).contains("\"offsets\":{", "\"2\":1");
        }
    }

    @Test
    void failsWhenRetentionHasRemovedUnreadMessagesOrTheTopicIsANewOne() {
        topic.send(0, "{'id':1}");
        Executable next = kafka.after(tap.run().succeeded(), tap);
        topic.send(0, "{'id':2}", "{'id':3}");

        topic.removeBefore(0, 2);
        next.run().failed("partition 0 of " + topic.name() + " no longer has offset 1");
        topic.recreate();
        topic.send(0, "{'id':7}", "{'id':8}");
        Outcome recreated = next.run().failed("deleted and created again");

        assertThat(recreated.records()).isEmpty();
    }

    @Test
    void makesATombstoneADeleteOnlyUnderTheMessageKey() {
        byte[] key = "é".getBytes(UTF_8);
        topic.send(Stream.of(
                new ProducerRecord<>(topic.name(), 0, key, "{\"id\":1}".getBytes(UTF_8)),
                new ProducerRecord<>(topic.name(), 0, key, null)));

        Outcome byPosition = tap.run().succeeded().logged("1 skipped tombstone");
        Outcome byKey =
                kafka.tap(topic, "'key_properties':['_kafka_key']").run().succeeded();

        assertThat(byPosition.messages("DELETED_RECORD")).isEmpty();
        assertThat(byKey.records()).containsExactly(Messages.json("{'id':1,'_kafka_key':'é'}"));
        assertThat(byKey.messages("DELETED_RECORD"))
                .map(message -> message.path("record"))
                .containsExactly(Messages.json("{'_kafka_key':'é'}"));
    }

    @Test
    void stopsAtABadMessageOrSetsItAside() {
        topic.send(0, "{'id':1}", "{'id':", "{'id':3000000000}", "{'id':4}");

        Outcome stopped = tap.run().failed("partition 0, offset 1", "is not valid JSON", "dead_letter_file");
        Outcome rest = kafka.after(stopped, tap)
                .with("dead_letter_file", kafka.folder.resolve("bad.jsonl"))
                .run()
                .succeeded();

        assertThat(values(stopped, "/id")).containsExactly("1");
        assertThat(values(rest, "/id")).containsExactly("4");
        assertThat(kafka.folder.read("bad.jsonl"))
                .contains("\"_kafka_value\":\"{\\\"id\\\":\"", "\"id\":3000000000", "does not fit in an int32");
    }

    @Test
    void readsOnlyItsOwnPartitions() {
        topic.send(0, "{'id':1}");
        topic.send(1, "{'id':2}");

        assertThat(values(tap.with("{'partitions':[1]}").run().succeeded(), "/id"))
                .containsExactly("2");
        tap.with("{'partitions':[2]}").run().refused("the last one is 1");
    }

    @Test
    void namesAMissingTopicAndDoesNotCreateIt() {
        kafka.tap().with("{'topics':[{'name':'missing'}]}").run().failed("the topic missing does not exist");

        assertThat(KafkaFixture.topicNames(topic)).doesNotContain("missing");
    }
}
