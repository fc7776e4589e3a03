package io.singerpipes.target.mongodb.write;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.target.Batch;
import java.util.concurrent.CompletableFuture;

/** Two batches that are written at the same time. Each must do nothing when it is called again after a success. */
record BatchPair(Batch first, Batch second) implements Batch {
    @Override
    public void write() {
        CompletableFuture<Void> other =
                CompletableFuture.runAsync(second::write, work -> Daemons.start("writer", work));
        try {
            first.write();
        } finally {
            // A retry must not overlap the write that it repeats.
            other.exceptionally(failure -> null).join();
        }
        Daemons.join(other);
    }
}
