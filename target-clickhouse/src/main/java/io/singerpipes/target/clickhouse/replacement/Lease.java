package io.singerpipes.target.clickhouse.replacement;

import com.clickhouse.client.api.query.QuerySettings;
import io.singerpipes.clickhouse.Connection;
import io.singerpipes.clickhouse.ServerErrors;
import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.target.clickhouse.table.Database;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Shows other processes that a run is alive. It is a query that sleeps under the run's id: the server lets only one
 * query have an id, and ends this one as soon as its connection closes, however the process died.
 */
final class Lease {
    /** Renewing bounds the wait after a machine vanishes without closing its connections. */
    private static final String SLEEP = "SELECT 0 UNION ALL SELECT sleepEachRow(0.2) FROM numbers(1500)";

    private final Connection connection;
    private final String id;
    private final CompletableFuture<Void> taken = new CompletableFuture<>();

    private Lease(Connection connection, String run) {
        this.connection = connection;
        this.id = "singer-pipes-" + run;
    }

    /** Takes the lease of {@code run} for as long as this process lives. False if another has it. */
    static boolean take(Database database, String run) {
        return database.retries().get(() -> {
            Lease lease = new Lease(database.connection(), run);
            Daemons.start("lease", lease::hold);
            try {
                Daemons.join(lease.taken);
                return true;
            } catch (StoreException failure) {
                if (ServerErrors.code(failure) == ServerErrors.QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING) {
                    return false;
                }
                throw failure;
            }
        });
    }

    private void hold() {
        while (true) {
            QuerySettings settings = new QuerySettings()
                    .setQueryId(id)
                    .serverSetting("readonly", "2")
                    .serverSetting("cancel_http_readonly_queries_on_client_close", "1")
                    .serverSetting("max_block_size", "1")
                    .serverSetting("buffer_size", "1");
            try {
                connection.read(SLEEP, settings, body -> {
                    taken.complete(null);
                    return body.transferTo(OutputStream.nullOutputStream());
                });
            } catch (RuntimeException failure) {
                if (taken.completeExceptionally(failure)) {
                    return;
                }
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        }
    }
}
