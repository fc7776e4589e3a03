package io.singerpipes.common.protocol;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.failure.RunException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads an input on a thread of its own, a little ahead, and hands it over in chunks of whole lines. */
final class LineChunks implements AutoCloseable {
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int READ_AHEAD = 8;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final BlockingQueue<Chunk> filled = new ArrayBlockingQueue<>(READ_AHEAD);
    private final BlockingQueue<Chunk> spare = new ArrayBlockingQueue<>(READ_AHEAD);
    private final InputStream in;
    private final int maxLineBytes;
    private final Thread thread = Daemons.named("input").newThread(this::pump);

    /** Lines, and in the last chunk the reason why no more follow. */
    static final class Chunk {
        byte[] bytes = new byte[CHUNK_BYTES];
        int[] lineEnds = new int[1024];
        int lines;
        boolean last;
        boolean overlong;

        @Nullable
        Throwable failure;

        private int size;

        private int wholeLineBytes() {
            return lines == 0 ? 0 : lineEnds[lines - 1] + 1;
        }

        private void endLine(int at) {
            if (lines == lineEnds.length) {
                lineEnds = Arrays.copyOf(lineEnds, 2 * lines);
            }
            lineEnds[lines++] = at;
        }

        /** Takes in {@code count} new bytes, looking for newlines eight bytes at a time. */
        private void grow(int count) {
            int at = size;
            size += count;
            for (; at + Long.BYTES <= size; at += Long.BYTES) {
                long others = (long) LONGS.get(bytes, at) ^ 0x0A0A0A0A0A0A0A0AL;
                if (((others - 0x0101010101010101L) & ~others & 0x8080808080808080L) != 0) {
                    endLines(at, at + Long.BYTES);
                }
            }
            endLines(at, size);
        }

        private void endLines(int from, int to) {
            for (int at = from; at < to; at++) {
                if (bytes[at] == '\n') {
                    endLine(at);
                }
            }
        }
    }

    LineChunks(InputStream in, int maxLineBytes) {
        this.in = in;
        this.maxLineBytes = maxLineBytes;
        thread.start();
    }

    /** The next chunk, or null if none comes in time. */
    @Nullable
    Chunk poll(Duration wait) {
        try {
            return filled.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        }
    }

    void recycle(Chunk chunk) {
        if (chunk.bytes.length == CHUNK_BYTES) {
            chunk.lines = 0;
            chunk.size = 0;
            spare.offer(chunk);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void pump() {
        Chunk chunk = new Chunk();
        try {
            try (in) {
                while (fill(chunk)) {
                    chunk = handOver(chunk);
                }
            } catch (IOException | RuntimeException | OutOfMemoryError failure) {
                chunk.failure = failure;
            }
            chunk.last = true;
            filled.put(chunk);
        } catch (InterruptedException closed) {
            // Nobody is left to read.
        }
    }

    /** Reads until there is a line, and on while that needs no wait. False when nothing more is to be read. */
    private boolean fill(Chunk chunk) throws IOException {
        while (chunk.lines == 0 || (chunk.size < chunk.bytes.length && !filled.isEmpty() && in.available() > 0)) {
            if (chunk.size - chunk.wholeLineBytes() > maxLineBytes + 1L) {
                chunk.overlong = true;
                return false;
            }
            if (chunk.size == chunk.bytes.length) {
                chunk.bytes = Arrays.copyOf(chunk.bytes, (int) Math.min(2L * chunk.size, maxLineBytes + 2L));
            }
            int count = in.read(chunk.bytes, chunk.size, Math.min(CHUNK_BYTES, chunk.bytes.length - chunk.size));
            if (count < 0) {
                if (chunk.size > chunk.wholeLineBytes()) {
                    chunk.endLine(chunk.size);
                }
                return false;
            }
            chunk.grow(count);
        }
        return true;
    }

    /** Passes on the whole lines, and returns a chunk that starts with the unfinished one. */
    private Chunk handOver(Chunk chunk) throws InterruptedException {
        Chunk next = Objects.requireNonNullElseGet(spare.poll(), Chunk::new);
        next.size = chunk.size - chunk.wholeLineBytes();
        System.arraycopy(chunk.bytes, chunk.wholeLineBytes(), next.bytes, 0, next.size);
        boolean oversized = chunk.bytes.length > 16 * CHUNK_BYTES;
        filled.put(chunk);
        while (oversized && !filled.isEmpty()) {
            Thread.sleep(1); // Reading ahead through a run of huge lines would fill the heap.
        }
        return next;
    }
}
