package io.singerpipes.tap.json.input;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.StopSignal;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An input that may stay silent. A read that has to wait does so on another thread, so that a signal still ends the run. */
final class Pipe extends InputStream {
    private static final long PATIENCE_MILLIS = 100;

    private final InputStream in;
    private final Runnable whileSilent;
    private final ExecutorService waiter = Executors.newSingleThreadExecutor(Daemons.named("input"));

    Pipe(InputStream in, Runnable whileSilent) {
        this.in = in;
        this.whileSilent = whileSilent;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (in.available() > 0) {
            return in.read(bytes, offset, length);
        }
        Future<Integer> count = waiter.submit(() -> in.read(bytes, offset, length));
        while (true) {
            try {
                return count.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException silent) {
                whileSilent.run();
                StopSignal.check();
            } catch (ExecutionException failure) {
                throw new IOException(failure.getCause());
            } catch (InterruptedException interruption) {
                throw RunException.interrupted(interruption);
            }
        }
    }

    @Override
    public void close() throws IOException {
        waiter.shutdown();
        in.close();
    }
}
