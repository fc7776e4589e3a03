package io.singerpipes.tap.rabbitmq.acknowledgement;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Delivery;
import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.tap.rabbitmq.message.Printer;
import io.singerpipes.tap.rabbitmq.queue.Received;
import io.singerpipes.tap.rabbitmq.queue.SourceQueue;
import io.singerpipes.tap.rabbitmq.queue.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads a stream queue, which keeps its messages, from the offset in STATE. The broker moves an offset that it does not
 * have to the nearest one without a word. So reading starts with the last message that was read, to see that it is there.
 */
final class StreamAcknowledger implements Acknowledger {
    private static final String OFFSET = "offset";
    private static final String CHECKSUM = "checksum";
    private static final long NONE = -1;

    private final Printer printer;
    private final Duration timeout;
    private final Stopwatch sinceBegin = new Stopwatch();
    private @Nullable Subscription subscription;
    private boolean awaitingFirst;

    /** {@code timeout} is how long the broker may take over a message that it must have. */
    StreamAcknowledger(Printer printer, Duration timeout) {
        this.timeout = timeout;
        this.printer = printer;
        JsonNode offset = printer.bookmark().path(OFFSET);
        if (!offset.isMissingNode() && offset.asLong(NONE) < 0) {
            throw new UsageException("the offset in the state is " + Json.text(offset) + ", which is not an offset");
        }
    }

    @Override
    public Map<String, Object> consumerArguments() {
        return Map.of(SourceQueue.STREAM_OFFSET, last() == NONE ? "first" : last());
    }

    @Override
    public void begin(Subscription next) {
        subscription = next;
        awaitingFirst = true;
        sinceBegin.restart();
    }

    @Override
    public void accept(List<Received> round) {
        Received first = round.get(0);
        boolean seenBefore = first.offset() == last();
        if (seenBefore && printer.bookmark().path(CHECKSUM).asLong(checksum(first)) != checksum(first)) {
            throw madeAnew("has another message at");
        }
        awaitingFirst = false;
        List<Received> fresh = seenBefore ? round.subList(1, round.size()) : round;
        requireNoneRemoved(fresh);
        printer.print(
                Received.messagesOf(fresh),
                Long.MAX_VALUE,
                index -> printer.bookmark()
                        .put(OFFSET, fresh.get(index).offset())
                        .put(CHECKSUM, checksum(fresh.get(index))));
        // To a stream, an acknowledgement only asks for more.
        requireNonNull(subscription).acknowledge(round.get(round.size() - 1).tag());
    }

    @Override
    public boolean expectsMore() {
        boolean owed = awaitingFirst && last() != NONE;
        boolean arrived = requireNonNull(subscription).hasArrivals();
        if (owed && !arrived && sinceBegin.hasPassed(timeout)) {
            // Retention can leave a stream with no message at all. Whether any was missed then shows once it has one
            // again.
            if (firstOffset().isPresent()) {
                throw madeAnew("ends before");
            }
            awaitingFirst = false;
            return false;
        }
        return owed || arrived;
    }

    private long last() {
        return printer.bookmark().path(OFFSET).asLong(NONE);
    }

    /** The broker's own bookkeeping also takes up offsets, so a gap is a loss only if the stream now starts after it. */
    private void requireNoneRemoved(List<Received> round) {
        long previous = last();
        for (Received message : round) {
            if (previous != NONE && message.offset() > previous + 1) {
                long start = firstOffset().orElse(message.offset());
                if (start > previous + 1) {
                    throw new RunException("the retention of stream queue " + queue() + " has removed offsets "
                            + (previous + 1) + " to " + (start - 1) + ", which were never read. To go on without them,"
                            + " run without the state.");
                }
                return;
            }
            previous = message.offset();
        }
    }

    private Optional<Long> firstOffset() {
        return requireNonNull(subscription)
                .request(topology -> topology.ask("read the start of queue " + queue(), channel -> {
                    BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
                    channel.basicQos(1);
                    channel.basicConsume(
                            queue(),
                            false,
                            Map.of(SourceQueue.STREAM_OFFSET, "first"),
                            (tag, delivery) -> arrived.add(delivery),
                            tag -> {});
                    return Optional.ofNullable(arrived.poll(timeout.toMillis() / 2, TimeUnit.MILLISECONDS))
                            .map(first -> Received.header(first, SourceQueue.STREAM_OFFSET));
                }));
    }

    private RunException madeAnew(String finding) {
        return new RunException(
                "stream queue " + queue() + " " + finding + " offset " + last()
                        + ", so it is not the one that the state belongs to. To read it from its start, run without the state.");
    }

    private String queue() {
        return requireNonNull(subscription).queue();
    }

    private static long checksum(Received received) {
        CRC32 checksum = new CRC32();
        checksum.update(received.message().body());
        return checksum.getValue();
    }
}
