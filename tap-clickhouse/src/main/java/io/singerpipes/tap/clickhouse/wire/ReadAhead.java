package io.singerpipes.tap.clickhouse.wire;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.StopSignal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a response on a thread of its own. ClickHouse drops a client that takes nothing for 30 seconds, which no query can
 * change, and a target may well pause for longer. So once the memory here is full, a trickle goes into a temporary file.
 */
public final class ReadAhead extends InputStream {
    /** Enough to make room in both sides' socket buffers, so that the server sees progress. */
    static final int TRICKLE_BYTES = 2 << 20;

    private static final Duration TRICKLE_PERIOD = Duration.ofSeconds(10);
    private static final int CHUNK_BYTES = 128 << 10;
    private static final int CHUNKS_IN_MEMORY = 8;
    private static final long SIGNAL_MILLIS = 100;

    private final InputStream in;
    private final Duration period;
    private final BlockingQueue<byte[]> spare = new ArrayBlockingQueue<>(CHUNKS_IN_MEMORY);
    private final BlockingQueue<Chunk> filled = new LinkedBlockingQueue<>();
    private final Overflow overflow = new Overflow();
    private final Thread thread = Daemons.named("response").newThread(this::pump);

    /** Only the last chunk is not full. After it comes the failure, if there was one. */
    private volatile @Nullable Throwable failure;

    private Chunk current = new Chunk(null, CHUNK_BYTES);
    private int taken = CHUNK_BYTES;

    /** Without {@code bytes}, they are the next in the overflow. */
    private record Chunk(byte @Nullable [] bytes, int size) {}

    public ReadAhead(InputStream in) {
        this(in, TRICKLE_PERIOD);
    }

    ReadAhead(InputStream in, Duration period) {
        this.in = in;
        this.period = period;
        while (spare.remainingCapacity() > 0) {
            spare.add(new byte[CHUNK_BYTES]);
        }
        thread.start();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (taken == current.size()) {
            if (current.size() < CHUNK_BYTES) {
                throwFailure();
                return -1;
            }
            advance();
        }
        int count = Math.min(length, current.size() - taken);
        byte[] bytes = current.bytes();
        if (bytes == null) {
            overflow.take(ByteBuffer.wrap(into, offset, count));
        } else {
            System.arraycopy(bytes, taken, into, offset, count);
        }
        taken += count;
        return count;
    }

    /** Leaves the response open, as closing it would read it to its end. */
    @Override
    public void close() throws IOException {
        thread.interrupt();
        overflow.close();
    }

    /** The connection's own timeout ends the wait. */
    private void advance() {
        try {
            Chunk next = null;
            while (next == null) {
                StopSignal.check();
                next = filled.poll(SIGNAL_MILLIS, TimeUnit.MILLISECONDS);
            }
            Optional.ofNullable(current.bytes()).ifPresent(spare::add);
            current = next;
            taken = 0;
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        }
    }

    private void throwFailure() throws IOException {
        if (failure instanceof RunException ours) {
            throw ours;
        }
        if (failure != null) {
            throw new IOException(failure);
        }
    }

    private void pump() {
        byte[] scratch = new byte[CHUNK_BYTES];
        try {
            long due = 0;
            for (long total = 0, size = CHUNK_BYTES; size == CHUNK_BYTES; total += size) {
                due = total % TRICKLE_BYTES == 0 ? System.nanoTime() + period.toNanos() : due;
                byte[] bytes = spare.poll(due - System.nanoTime(), TimeUnit.NANOSECONDS);
                Chunk chunk = new Chunk(bytes, fill(bytes == null ? scratch : bytes));
                if (bytes == null) {
                    overflow.add(ByteBuffer.wrap(scratch, 0, chunk.size()));
                }
                filled.add(chunk);
                size = chunk.size();
            }
        } catch (InterruptedException | RuntimeException | Error ended) {
            failure = ended;
            filled.add(new Chunk(null, 0));
        }
    }

    /** What came before a failure is kept, as it holds the server's message. */
    private int fill(byte[] bytes) {
        int size = 0;
        try {
            for (int count = 0; count >= 0 && size < bytes.length; size += Math.max(count, 0)) {
                count = in.read(bytes, size, bytes.length - size);
            }
        } catch (IOException cut) {
            failure = cut;
        }
        return size;
    }
}
