package io.singerpipes.tap.kafka;

import static io.singerpipes.tap.kafka.KafkaFixture.START;
import static io.singerpipes.tap.kafka.KafkaFixture.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.process.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeduplicationIT {
    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic topic = kafka.topic("events", 2);
    private final Executable tap = kafka.tap(topic, KafkaFixture.deduplication("1h"));

    @Test
    void remembersIdsAcrossRunsWithoutItsLocalStateUntilItIsReset() {
        topic.sendAt(1, START, "{'id':'a','copy':'first'}");
        topic.sendAt(0, START.plusSeconds(1), "{'id':'\\u0061','copy':'second'}");
        Outcome first = tap.run().succeeded().logged("1 record, 1 duplicate");
        new Folder(kafka.folder.resolve("local state")).close();
        topic.addPartition();
        topic.sendAt(2, START.plusSeconds(3599), "{'id':'a','copy':'third'}");
        topic.sendAt(2, START.plusSeconds(3600), "{'id':'a','copy':'next window'}");

        Outcome second = kafka.after(first, tap).run().succeeded().logged("restored");
        kafka.after(second, kafka.tap(topic, KafkaFixture.deduplication("1h").replace("'id'", "'copy'")))
                .run()
                .refused("deduplicated by id", "--reset");
        tap.withArguments("--reset").run().succeeded();

        assertThat(values(first, "/copy")).containsExactly("first");
        assertThat(values(second, "/copy")).containsExactly("next window");
        assertThat(kafka.folder.resolve("local state")).isEmptyDirectory();
        assertThat(KafkaFixture.topicNames(topic))
                .contains(topic.name())
                .noneMatch(name -> name.contains(kafka.pipelineId));
        assertThat(values(kafka.after(second, tap).run().succeeded().logged("was reset"), "/copy"))
                .containsExactlyInAnyOrder("first", "next window");
    }

    @Test
    @LongForm
    void rebuildsALocalStateThatHasLainUnusedFor36Hours() throws IOException {
        topic.sendAt(0, START, "{'id':'a'}");
        Outcome first = tap.run().succeeded();
        Outcome second = kafka.after(first, tap).run().succeeded();
        FileTime old = FileTime.from(Instant.now().minus(Duration.ofHours(37)));
        try (Stream<Path> files = Files.walk(kafka.folder.resolve("local state"))) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, old);
            }
        }
        topic.sendAt(1, START.plusSeconds(1), "{'id':'a'}");

        kafka.after(second, tap).run().succeeded().logged("restored", "0 records, 1 duplicate");

        assertThat(second.stderr()).doesNotContain("restored");
    }

    @Test
    void endsAtAnAbortedTransactionAndSetsAsideARecordWithoutAnId() {
        topic.send(0, "{'name':'no id'}", "not JSON", "{'id':'a'}");
        topic.send(Stream.of(new ProducerRecord<>(topic.name(), 0, new byte[1], null)));
        try (Producer<byte[], byte[]> producer = KafkaFixture.transactional(topic)) {
            KafkaFixture.begin(producer, topic.message(1, null, "{\"id\":\"aborted\"}"));
            producer.abortTransaction();
        }

        Outcome outcome = tap.with("dead_letter_file", kafka.folder.resolve("bad.jsonl"))
                .run()
                .succeeded()
                .logged("offset 0, stream " + topic.name() + ": the id_field \"id\" is missing", "1 skipped tombstone");

        assertThat(values(outcome, "/id")).containsExactly("a");
        assertThat(kafka.folder.read("bad.jsonl")).contains("\"name\":\"no id\"", "\"_kafka_value\":\"not JSON\"");
    }

    @Test
    @LongForm
    void startsAtTheLatestOffsetOnlyOnceAndNeverSkipsAMessage() {
        Executable latest =
                kafka.tap(topic, "'consumer_group_initial_offset':'latest'," + KafkaFixture.deduplication("1h"));
        topic.send(0, "{'id':'old'}");
        Outcome first = latest.run().succeeded();
        topic.send(0, "{'id':'lost'}", "{'id':'kept'}");

        topic.removeBefore(0, 2);
        kafka.after(first, latest).run().failed("no longer has offset 1");
        topic.recreate();
        kafka.after(first, latest).run().failed("was created again", "--reset");

        assertThat(first.records()).isEmpty();
    }

    @Test
    void twoInstancesShareTheWork() {
        Executable following = tap.with("follow", true);
        String group = "tap-kafka." + kafka.pipelineId + "." + topic.name();
        try (Running even = following.with("{'partitions':[0]}").start();
                Running odd = following.with("{'partitions':[1]}").start()) {
            even.until(() -> bothHaveAStage(group));
            topic.send(IntStream.range(0, 400)
                    .mapToObj(index -> topic.message(index % 2, null, "{\"id\":" + index / 2 + "}")));
            even.until(() -> (even.stdout() + odd.stdout()).split("\"RECORD\"", -1).length > 200);
            tap.withArguments("--reset").run().failed("is running");
            assertThat(tap.run().failed("another instance", "state_dir").stderr())
                    .doesNotContain("WARN");

            List<String> evenIds = values(even.terminate().succeeded().logged("duplicates"), "/id");
            List<String> oddIds = values(odd.terminate().succeeded().logged("duplicates"), "/id");

            assertThat(evenIds).isNotEmpty().doesNotContainAnyElementsOf(oddIds);
            assertThat(Stream.concat(evenIds.stream(), oddIds.stream()))
                    .hasSize(200)
                    .doesNotHaveDuplicates();
        }
    }

    private boolean bothHaveAStage(String group) {
        return Unchecked.get(topic.admin().listGroups().all()::get).stream()
                        .anyMatch(found -> found.groupId().equals(group))
                && Unchecked.get(topic.admin()
                                        .describeConsumerGroups(List.of(group))
                                        .describedGroups()
                                        .get(group)::get)
                                .members()
                                .stream()
                                .filter(member -> member.assignment().topicPartitions().stream()
                                        .anyMatch(partition -> partition.topic().endsWith(".dedup")))
                                .count()
                        == 2;
    }
}
