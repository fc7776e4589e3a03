package io.singerpipes.tap.rabbitmq.queue;

import com.rabbitmq.client.Delivery;
import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * Hands deliveries from the thread that reads the socket to the one that prints. A prefetch counts messages, however
 * large, so this bounds their bytes: when it is full, the socket is not read.
 */
final class Inbox {
    private static final long MAX_BYTES =
            Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 8);
    /** About what the objects around a delivery take. */
    private static final int OVERHEAD_BYTES = 400;
    /** A round is complete when no message has joined it for this long. */
    private static final Duration LINGER = Duration.ofMillis(10);

    private static final Duration LONGEST_ROUND = Duration.ofMillis(200);

    private final Deque<Delivery> deliveries = new ArrayDeque<>();
    private long bytes;
    private int wanted = 1;
    private boolean bounded = true;
    private boolean closed;

    synchronized void put(Delivery delivery) {
        try {
            while (bounded && !closed && bytes >= MAX_BYTES) {
                wait();
            }
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        }
        if (!closed) {
            deliveries.add(delivery);
            bytes += size(delivery);
            if (deliveries.size() == wanted || bytes >= MAX_BYTES) {
                notifyAll();
            }
        }
    }

    /** Waits up to {@code patience} for a delivery, and then a moment for the rest of a round of {@code most}. */
    synchronized List<Delivery> take(int most, Duration patience) throws InterruptedException {
        awaitCount(1, patience);
        Stopwatch gathering = new Stopwatch();
        for (int seen = 0; deliveries.size() > seen && !gathering.hasPassed(LONGEST_ROUND); ) {
            seen = deliveries.size();
            awaitCount(most, LINGER);
        }
        List<Delivery> round = new ArrayList<>();
        while (round.size() < most && !deliveries.isEmpty()) {
            bytes -= size(deliveries.element());
            round.add(deliveries.remove());
        }
        notifyAll();
        return round;
    }

    synchronized boolean isEmpty() {
        return deliveries.isEmpty();
    }

    /** Runs a request whose answer may be queued behind more deliveries than there is room for. */
    <T> T unbounded(Supplier<T> request) {
        setBounded(false);
        try {
            return request.get();
        } finally {
            setBounded(true);
        }
    }

    /** Drops all deliveries, now and later. They were not acknowledged, so the broker keeps them. */
    synchronized void close() {
        closed = true;
        deliveries.clear();
        notifyAll();
    }

    private synchronized void setBounded(boolean isBounded) {
        bounded = isBounded;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early only makes a round shorter.
    private void awaitCount(int count, Duration longest) throws InterruptedException {
        if (deliveries.size() < count && bytes < MAX_BYTES) {
            wanted = count;
            wait(longest.toMillis());
        }
    }

    private static long size(Delivery delivery) {
        return (long) delivery.getBody().length + OVERHEAD_BYTES;
    }
}
