package io.singerpipes.tap.kafka.pipeline;

import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.tap.kafka.cluster.Cluster;
import io.singerpipes.tap.kafka.cluster.TopicLayout;
import io.singerpipes.tap.kafka.config.Side;
import io.singerpipes.tap.kafka.config.StreamPlan;
import io.singerpipes.tap.kafka.config.TapSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;

/** The names of what a stream's pipeline keeps in the cluster, and the making of its topics. */
public final class PipelineTopics {
    /** How long the changelogs keep a deletion. */
    static final Duration TOMBSTONE_LIFE = Duration.ofDays(2);

    /** A record of a join holds two messages, each of which may have been compressed. */
    private static final String MAX_MESSAGE_BYTES = String.valueOf(8 << 20);

    private static final String OUTPUT_RETENTION = String.valueOf(TimeUnit.DAYS.toMillis(7));

    private final Settings settings;
    private final StreamPlan plan;

    public PipelineTopics(Settings settings, StreamPlan plan) {
        this.settings = settings;
        this.plan = plan;
    }

    /** What the names of all topics, groups and transactional ids of {@code pipeline_id} start with. */
    static String prefix(Settings settings) {
        return "tap-kafka." + TapSettings.pipelineId(settings) + ".";
    }

    /** The application's id, which is also its consumer group. */
    String application() {
        return prefix(settings) + plan.name();
    }

    String output() {
        return application() + ".output";
    }

    String join() {
        return application() + ".join";
    }

    String deduplication(Side side) {
        return application() + "." + deduplicationStage(side);
    }

    String deduplicationStage(Side side) {
        return plan.join() == null ? "dedup" : side == Side.LEFT ? "dedup-left" : "dedup-right";
    }

    /** The topic that a source topic's messages go to first. */
    String firstStage(Side side) {
        return plan.topic(side).deduplication() == null ? join() : deduplication(side);
    }

    Set<String> stages() {
        Set<String> stages = new LinkedHashSet<>();
        plan.sides().forEach(side -> stages.add(firstStage(side)));
        if (plan.join() != null) {
            stages.add(join());
        }
        return stages;
    }

    /** The configuration that the stores' changelogs share with the other topics. */
    Map<String, String> configuration() {
        Map<String, String> configuration = new HashMap<>(Map.of("max.message.bytes", MAX_MESSAGE_BYTES));
        configuration.putAll(settings.get(TapSettings.TOPIC_PROPERTIES));
        configuration.remove("cleanup.policy");
        configuration.put("delete.retention.ms", String.valueOf(TOMBSTONE_LIFE.toMillis()));
        return configuration;
    }

    /** Checks that the topics exist or could be made. */
    public void validate(Cluster cluster) {
        create(cluster, new CreateTopicsOptions().validateOnly(true));
    }

    /** Makes the topics that do not exist yet, and returns the output. */
    TopicLayout create(Cluster cluster) {
        create(cluster, new CreateTopicsOptions());
        // The controller has made it, but the broker that is asked may not know yet.
        cluster.starts(List.of(new TopicPartition(output(), 0)));
        return cluster.describe(output());
    }

    /** All have the partition count that the sources had at the first run, as an id's partition must never change. */
    private void create(Cluster cluster, CreateTopicsOptions options) {
        int widest = plan.topics().stream()
                .mapToInt(topic -> cluster.describe(topic.name()).partitionCount())
                .max()
                .orElseThrow();
        try {
            int partitions =
                    cluster.find(output()).map(TopicLayout::partitionCount).orElse(widest);
            create(cluster, output(), partitions, options);
            stages().forEach(stage -> create(cluster, stage, partitions, options));
        } catch (StoreException failure) {
            throw explainDenial(failure);
        }
    }

    /** Adds the rights that a pipeline needs to a failure for want of one. */
    RuntimeException explainDenial(RuntimeException failure) {
        return !Causes.include(failure, AuthorizationException.class)
                ? failure
                : new RunException(
                        failure.getMessage() + " Deduplication and joins need the right to create topics, and all"
                                + " rights on the topics, groups and transactional ids that start with "
                                + prefix(settings),
                        failure);
    }

    /** A stage's topic keeps its entries until the tap has seen them used. */
    private void create(Cluster cluster, String name, int partitions, CreateTopicsOptions options) {
        if (cluster.find(name).isPresent()) {
            return;
        }
        Map<String, String> configuration = configuration();
        configuration.put("cleanup.policy", "delete");
        configuration.putIfAbsent("retention.bytes", "-1");
        configuration.putIfAbsent("retention.ms", OUTPUT_RETENTION);
        if (!name.equals(output())) {
            configuration.putAll(
                    Map.of("retention.ms", "-1", "retention.bytes", "-1", "segment.bytes", String.valueOf(50 << 20)));
        }
        NewTopic topic = new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(configuration);
        cluster.ask(admin -> admin.createTopics(List.of(topic), options).all(), TopicExistsException.class);
    }
}
