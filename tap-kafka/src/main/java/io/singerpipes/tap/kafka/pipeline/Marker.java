package io.singerpipes.tap.kafka.pipeline;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.tap.kafka.cluster.Cluster;
import io.singerpipes.tap.kafka.config.StreamPlan;
import io.singerpipes.tap.kafka.frame.Frame;
import io.singerpipes.tap.kafka.frame.FrameWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Takes a {@link Survey} again and again, and marks the result in every partition of the first stages. */
final class Marker implements AutoCloseable {
    private static final long PAUSE_MILLIS = 200;

    /** Marks go on for this long after the last news, to take the last entries through every stage. */
    private static final long AFTERMATH_MILLIS = 5_000;

    private static final long QUIET_MILLIS = 10_000;
    private static final long PURGE_MILLIS = 30_000;
    private static final long LONGEST_STOP_MILLIS = 1_000;

    private final Cluster cluster;
    private final PipelineTopics topics;
    private final int partitionCount;
    private final SourcePositions positions;
    private final Survey survey;
    private final Producer<byte[], byte[]> producer;

    private final Thread thread = Daemons.named("marker").newThread(this::run);
    private long lastNews = System.currentTimeMillis();
    private long lastMark;

    Marker(Cluster cluster, StreamPlan plan, PipelineTopics topics, int partitionCount) {
        this.cluster = cluster;
        this.topics = topics;
        this.partitionCount = partitionCount;
        this.positions = new SourcePositions(cluster, topics.application());
        this.survey = new Survey(cluster, plan, positions);
        this.producer = new KafkaProducer<>(
                cluster.properties(Map.of("linger.ms", 0)), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Sends the first mark, which names the source partitions to the stages before any entry reaches them. */
    void start(Thread.UncaughtExceptionHandler onFailure) {
        mark();
        thread.setUncaughtExceptionHandler(onFailure);
        thread.start();
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            // Or it would take the closing of its clients for an outage, and log that.
            thread.join(LONGEST_STOP_MILLIS);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        producer.close(Duration.ZERO);
    }

    /** The first purge is for the runs before, which may all have been short. */
    private void run() {
        try (survey) {
            long lastPurge = 0;
            while (!thread.isInterrupted()) {
                Thread.sleep(PAUSE_MILLIS);
                if (System.currentTimeMillis() - lastPurge > PURGE_MILLIS) {
                    positions.purge(topics.stages());
                    lastPurge = System.currentTimeMillis();
                }
                mark();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void mark() {
        Survey.Round round = survey.take();
        long now = System.currentTimeMillis();
        lastNews = round.isQuiet() ? lastNews : now;
        if (now - lastNews > AFTERMATH_MILLIS && now - lastMark < QUIET_MILLIS) {
            return;
        }
        lastMark = now;
        cluster.retrying(() -> send(round));
    }

    /** The producer's delivery.timeout.ms ends each wait. */
    private void send(Survey.Round round) {
        List<Future<?>> sent = new ArrayList<>();
        round.readings().stream()
                .collect(Collectors.groupingBy(
                        reading -> topics.firstStage(reading.sender().side())))
                .forEach((topic, readings) -> {
                    byte[] mark = FrameWriter.bundle(new Frame.Mark(readings));
                    for (int partition = 0; partition < partitionCount; partition++) {
                        sent.add(producer.send(new ProducerRecord<>(topic, partition, null, mark)));
                    }
                });
        sent.forEach(acknowledgement -> cluster.errors().attempt(acknowledgement::get));
    }
}
