package io.singerpipes.tap.kafka.cluster;

import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.StopSignal;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.tap.kafka.config.ClientProperties;
import io.singerpipes.tap.kafka.config.ConnectionSettings;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Makes clients, and asks the cluster about topics and offsets, with retries. Any thread may use it. */
public final class Cluster implements AutoCloseable {
    /** Long enough that a stop does not cut short a request that is being answered. */
    private static final long STOP_CHECK_MILLIS = 4_000;

    private final Map<String, Object> chosen;
    private final int timeoutMillis;
    private final KafkaErrors errors;
    private final Retries retries;
    private final Admin admin;
    private volatile boolean answered;

    public Cluster(Settings settings) {
        chosen = ClientProperties.of(settings);
        timeoutMillis = Math.toIntExact(settings.get(ConnectionSettings.TIMEOUT).toMillis());
        errors = new KafkaErrors(String.join(", ", settings.get(ConnectionSettings.BROKERS)));
        retries = new Retries(settings);
        Map<String, Object> properties = properties(Map.of());
        // The client refuses a request.timeout.ms of the user's that is longer than the whole call's.
        properties.putAll(Map.of("default.api.timeout.ms", timeoutMillis, "request.timeout.ms", timeoutMillis));
        admin = errors.attempt(() -> Admin.create(properties));
    }

    /** A client's properties: the tap's {@code defaults}, under what the user chose. */
    public Map<String, Object> properties(Map<String, Object> defaults) {
        Map<String, Object> properties = new HashMap<>(
                Map.of("request.timeout.ms", timeoutMillis, "metric.reporters", "", "enable.metrics.push", false));
        properties.putAll(defaults);
        properties.putAll(chosen);
        return properties;
    }

    /** A consumer of committed messages. It joins no group, and never moves its position by itself. */
    public KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> defaults) {
        Map<String, Object> properties = properties(defaults);
        properties.put("isolation.level", "read_committed");
        properties.put("auto.offset.reset", "none");
        properties.put("allow.auto.create.topics", false);
        return errors.attempt(
                () -> new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    /** Closes a consumer without waiting for the fetch that it has under way. */
    public static void discard(KafkaConsumer<?, ?> consumer) {
        consumer.close(org.apache.kafka.clients.consumer.CloseOptions.timeout(Duration.ZERO));
    }

    /** Does work with another client, which must be safe to repeat. */
    public void retrying(Runnable work) {
        retries.run(work);
    }

    public KafkaErrors errors() {
        return errors;
    }

    public Duration timeout() {
        return Duration.ofMillis(timeoutMillis);
    }

    public TopicLayout describe(String topic) {
        return find(topic).orElseThrow(() -> new RunException("the topic " + topic + " does not exist"));
    }

    public Optional<TopicLayout> find(String topic) {
        try {
            return lookUp(topic);
        } catch (StoreException failure) {
            if (Causes.include(failure, TopicAuthorizationException.class)) {
                throw errors.denied("Not authorized to access " + topic, failure);
            }
            throw failure;
        }
    }

    private Optional<TopicLayout> lookUp(String topic) {
        return ask(
                        client -> client.describeTopics(List.of(topic)).allTopicNames(),
                        UnknownTopicOrPartitionException.class)
                .map(found -> found.get(topic))
                .map(found -> new TopicLayout(
                        topic, found.topicId().toString(), found.partitions().size()));
    }

    /** The first offset that each partition still has. */
    public Map<TopicPartition, Long> starts(Collection<TopicPartition> partitions) {
        return offsets(partitions, OffsetSpec.earliest());
    }

    /** Where each partition ends or, if it has an open transaction, where that starts. */
    public Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
        return offsets(partitions, OffsetSpec.latest());
    }

    /** The answer to a request. */
    public <T> T ask(Function<Admin, KafkaFuture<T>> request) {
        return send(request::apply);
    }

    /** The answer to a request, or nothing if it is refused for the {@code expected} reason. */
    public <T> Optional<T> ask(Function<Admin, KafkaFuture<T>> request, Class<? extends KafkaException> expected) {
        return send(client -> request.apply(client)
                .toCompletionStage()
                .toCompletableFuture()
                .handle((answer, failure) -> {
                    if (failure != null && !Causes.include(failure, expected)) {
                        throw new KafkaException(failure);
                    }
                    return Optional.ofNullable(answer);
                }));
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    /** The client has retried for the whole timeout, so a cluster that has never answered gets no second try. */
    private <T> T send(Function<Admin, Future<T>> request) {
        Supplier<T> attempt = () -> errors.attempt(() -> waitFor(request.apply(admin)));
        T answer = answered ? retries.get(attempt) : attempt.get();
        answered = true;
        return answer;
    }

    /** The client has a deadline of its own. This one is for the calls that it forgets, and for a stop meanwhile. */
    private <T> T waitFor(Future<T> answer) throws InterruptedException, ExecutionException, TimeoutException {
        for (long waited = 0; waited < 2L * timeoutMillis; waited += STOP_CHECK_MILLIS) {
            try {
                return answer.get(STOP_CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException silence) {
                StopSignal.check();
            }
        }
        throw new TimeoutException();
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        partitions.forEach(partition -> wanted.put(partition, which));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        ask(client -> client.listOffsets(wanted, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }
}
