package io.singerpipes.tap.kafka.read;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.StopSignal;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.tap.Sync;
import io.singerpipes.tap.kafka.cluster.Cluster;
import io.singerpipes.tap.kafka.cluster.KafkaErrors;
import io.singerpipes.tap.kafka.cluster.TopicLayout;
import io.singerpipes.tap.kafka.config.TapSettings;
import io.singerpipes.tap.kafka.config.Topic;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the partitions of every feed with one consumer, and writes a STATE after each poll that moved. */
public final class TopicReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LOOK_AROUND = Duration.ofSeconds(5);
    private static final Duration HEARTBEAT = Duration.ofSeconds(30);
    private static final int TIMEOUTS_TO_A_STALL = 10;

    /** A pipeline that is well can be silent until the transaction of a killed instance has timed out. */
    private static final Duration SHORTEST_STALL = Duration.ofMinutes(1);

    private final Cluster cluster;
    private final List<Feed> feeds;
    private final Sync sync;
    private final boolean follow;
    private final List<Integer> chosenPartitions;
    private final Map<TopicPartition, Cursor> cursors = new HashMap<>();
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Stopwatch sinceLook = new Stopwatch();
    private final Stopwatch sinceProgress = new Stopwatch();
    private final Stopwatch sinceCheckpoint = new Stopwatch();

    /** Fixes where each partition starts and ends. */
    public TopicReader(Settings settings, Cluster cluster, List<Feed> feeds, Sync sync) {
        this.cluster = cluster;
        this.feeds = feeds;
        this.sync = sync;
        this.follow = settings.get(TapSettings.FOLLOW);
        this.chosenPartitions = settings.get(TapSettings.PARTITIONS);
        this.consumer = cluster.consumer(
                Map.of("max.poll.records", 2000, "fetch.max.bytes", 8 << 20, "receive.buffer.bytes", -1));
        feeds.forEach(feed -> addPartitions(feed, feed.topic()));
    }

    /** Returns at the end of a bounded run, or when a run that follows is asked to stop. */
    public void run() {
        // A first run's starting offsets must be stored even if no record follows, or "latest" would apply again.
        sync.checkpointNow();
        try {
            while (!cursors.values().stream().allMatch(Cursor::isDone) && !(follow && StopSignal.isRaised())) {
                StopSignal.check();
                poll();
                watch();
            }
        } catch (KafkaException failure) {
            throw cluster.errors().explain(failure);
        }
    }

    @Override
    public void close() {
        Cluster.discard(consumer);
    }

    /** The STATE also goes out before a bad record ends the run, so that the next run does not repeat good ones. */
    private void poll() {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        if (records.nextOffsets().isEmpty()) {
            return;
        }
        try {
            records.nextOffsets().forEach((partition, position) -> {
                Cursor cursor = requireNonNull(cursors.get(partition));
                cursor.read(records.records(partition), !follow);
                cursor.skipTo(position.offset());
                if (cursor.isDone()) {
                    consumer.pause(List.of(partition));
                }
            });
        } finally {
            checkpoint();
        }
        sinceProgress.restart();
    }

    private void checkpoint() {
        cursors.values().forEach(Cursor::save);
        sync.checkpoint();
        sinceCheckpoint.restart();
    }

    /** The consumer waits in silence for a cluster that is gone, and only a write shows that the pipe has closed. */
    private void watch() {
        for (Feed feed : feeds) {
            if (feed.checkWriter()) {
                sinceProgress.restart();
            }
        }
        Duration longest =
                Collections.max(List.of(SHORTEST_STALL, cluster.timeout().multipliedBy(TIMEOUTS_TO_A_STALL)));
        // Looking around can itself take long, and that is no time in which something could have come.
        boolean stalled = sinceProgress.hasPassed(longest);
        if (sinceLook.hasPassed(LOOK_AROUND)) {
            lookAround();
            sinceLook.restart();
        }
        if (sinceCheckpoint.hasPassed(HEARTBEAT)) {
            checkpoint();
        }
        if (stalled && sinceProgress.hasPassed(longest)) {
            throw new RunException("nothing has come from Kafka for " + longest.toSeconds()
                    + " s, although there is more to read. A longer timeout would wait longer.");
        }
    }

    /** Notices a topic that was created again and, when following, new partitions and a reader with nothing to do. */
    private void lookAround() {
        for (Feed feed : feeds) {
            TopicLayout topic = cluster.describe(feed.topic().name());
            new Bookmark(feed.output().bookmark()).claim(topic);
            if (follow) {
                addPartitions(feed, topic);
            }
        }
        if (follow && feeds.stream().noneMatch(Feed::marksItsEnd) && isAtEnds()) {
            sinceProgress.restart();
        }
    }

    private boolean isAtEnds() {
        return cluster.ends(cursors.keySet()).entrySet().stream()
                .allMatch(end -> requireNonNull(cursors.get(end.getKey())).next() >= end.getValue());
    }

    private void addPartitions(Feed feed, TopicLayout topic) {
        Bookmark bookmark = new Bookmark(feed.output().bookmark());
        boolean fromEnd = bookmark.isNew() && feed.initialOffset() == Topic.InitialOffset.LATEST;
        bookmark.claim(topic);
        List<TopicPartition> added = topic.partitions().stream()
                .filter(partition -> chosenPartitions.isEmpty() || chosenPartitions.contains(partition.partition()))
                .filter(partition -> !cursors.containsKey(partition))
                .toList();
        if (added.isEmpty()) {
            return;
        }
        consumer.assign(Stream.concat(cursors.keySet().stream(), added.stream()).toList());
        Map<TopicPartition, Long> starts = cluster.starts(added);
        cluster.ends(added).forEach((partition, end) -> {
            long start = requireNonNull(starts.get(partition));
            long next = bookmark.offset(partition).orElse(fromEnd ? end : start);
            if (next < start || next > end) {
                throw KafkaErrors.gone(Map.entry(partition, next));
            }
            LOG.debug("reading {} from offset {}", partition, next);
            Cursor cursor = new Cursor(partition, feed, next, follow || feed.marksItsEnd() ? Cursor.OPEN : end);
            cursors.put(partition, cursor);
            cursor.save();
            consumer.seek(partition, next);
        });
    }
}
