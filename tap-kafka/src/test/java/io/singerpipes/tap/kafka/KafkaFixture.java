package io.singerpipes.tap.kafka;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaServer;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Unchecked;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;

/** A test's own topics, pipeline id and files on the shared broker. */
final class KafkaFixture implements AfterEachCallback {
    /** A time long past, as in a backlog. */
    static final Instant START = Instant.parse("2024-05-01T10:00:00Z");

    final KafkaServer server = KafkaServer.shared();
    final Folder folder = Folder.temporary();
    final String pipelineId = "p" + UUID.randomUUID().toString().substring(28);
    private final List<KafkaTopic> topics = new ArrayList<>();

    KafkaTopic topic(String stem, int partitions) {
        KafkaTopic topic = new KafkaTopic(server, stem, partitions);
        topics.add(topic);
        return topic;
    }

    /** The tap for one topic, with more members in its settings. */
    Executable tap(KafkaTopic topic, String members) {
        return tap().with(
                        "{'topics':[{'name':'" + topic.name() + "'" + (members.isEmpty() ? "" : ",") + members + "}]}");
    }

    /** The tap, still without topics. */
    Executable tap() {
        return Executable.of("tap-kafka", Json.NODES.objectNode())
                .with("brokers", server.address())
                .with("pipeline_id", pipelineId)
                .with("state_dir", folder.resolve("local state"));
    }

    /** The same tap, logged in as {@code user} through the server's proxy. */
    Executable loggedIn(Executable tap, String user, String password) {
        return tap.with("brokers", server.address("SASL_PLAINTEXT"))
                .with("protocol", "SASL_PLAINTEXT")
                .with("username", user)
                .with("password", password);
    }

    /** The run after one whose last STATE was stored. */
    Executable after(Outcome earlier, Executable tap) {
        List<JsonNode> states = earlier.messages("STATE");
        String state = Json.text(states.get(states.size() - 1).path("value"));
        return tap.withArguments("--state", folder.write(UUID.randomUUID() + ".json", state));
    }

    /** The value at a JSON pointer in each record, as text. */
    static List<String> values(Outcome outcome, String pointer) {
        return outcome.records().stream()
                .map(record -> record.at(pointer).asString("none"))
                .toList();
    }

    /** Every topic on the broker that has {@code topic}. */
    static Set<String> topicNames(KafkaTopic topic) {
        return Unchecked.get(topic.admin().listTopics().names()::get);
    }

    /** The members for plain reading and, in the long form, those for a pipeline. */
    static List<String> ways() {
        return LongForm.IS_ON ? List.of("", deduplication("1h")) : List.of("");
    }

    static String deduplication(String window) {
        return "'deduplication':{'enabled':true,'id_field':'id','id_field_type':'string','time_window':'" + window
                + "'}";
    }

    /** Writes a message in a transaction, and leaves the transaction open. */
    static void begin(Producer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> message) {
        producer.beginTransaction();
        Unchecked.get(producer.send(message)::get);
    }

    static Producer<byte[], byte[]> transactional(KafkaTopic topic) {
        Producer<byte[], byte[]> producer = topic.producer(
                Map.of("transactional.id", UUID.randomUUID().toString(), "transaction.timeout.ms", 600_000));
        producer.initTransactions();
        return producer;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        topics.forEach(KafkaTopic::close);
        folder.close();
    }
}
