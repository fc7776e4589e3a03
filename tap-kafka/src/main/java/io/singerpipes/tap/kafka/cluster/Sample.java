package io.singerpipes.tap.kafka.cluster;

import io.singerpipes.common.concurrent.Stopwatch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Looks at the oldest messages of a topic. */
public final class Sample {
    private Sample() {}

    /** Shows {@code viewer} the values of up to {@code size} messages, shared out among the partitions. */
    public static void read(Cluster cluster, String topic, int size, Consumer<byte[]> viewer) {
        List<TopicPartition> partitions = cluster.describe(topic).partitions();
        Map<TopicPartition, Long> ends = cluster.ends(partitions);
        long share = Math.max(1, size / partitions.size());
        KafkaConsumer<byte[], byte[]> consumer = cluster.consumer(Map.of("max.partition.fetch.bytes", 64 << 10));
        try {
            consumer.assign(partitions);
            cluster.starts(partitions).forEach((partition, start) -> {
                consumer.seek(partition, start);
                ends.computeIfPresent(partition, (same, end) -> end > start ? Math.min(end, start + share) : null);
            });
            Stopwatch reading = new Stopwatch();
            while (!ends.isEmpty() && !reading.hasPassed(cluster.timeout())) {
                consumer.pause(partitions.stream()
                        .filter(partition -> !ends.containsKey(partition))
                        .toList());
                ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(100));
                for (ConsumerRecord<byte[], byte[]> record : records) {
                    long end = ends.getOrDefault(new TopicPartition(topic, record.partition()), 0L);
                    if (record.value() != null && record.offset() < end) {
                        viewer.accept(record.value());
                    }
                }
                records.nextOffsets()
                        .forEach((partition, next) ->
                                ends.computeIfPresent(partition, (same, end) -> next.offset() < end ? end : null));
            }
        } catch (KafkaException failure) {
            throw cluster.errors().explain(failure);
        } finally {
            Cluster.discard(consumer);
        }
    }
}
