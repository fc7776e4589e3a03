package io.singerpipes.target.clickhouse.table;

import com.clickhouse.client.api.insert.InsertSettings;
import io.singerpipes.clickhouse.Connection;
import io.singerpipes.clickhouse.ServerErrors;
import io.singerpipes.common.concurrent.Deadline;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.target.clickhouse.column.Block;
import io.singerpipes.target.clickhouse.column.Bytes;
import java.time.Duration;
import java.util.UUID;

/** One block on its way into one table. It keeps its token over retries, so the server stores it once. */
public final class Insert {
    public static final Setting<Integer> INSERT_TIMEOUT = Setting.integer("insert_stream_timeout_sec", 1, 2_000_000)
            .withDefault(180)
            .help("The longest that one INSERT may take, in seconds.");

    public static final Setting<Boolean> COMPRESS = Setting.of("compress", SettingTypes.BOOLEAN)
            .help("Compress the rows on their way. It is the default unless `host` is this machine.");

    private final StoredTable table;
    private final Block block;
    private final String token = UUID.randomUUID().toString();

    public Insert(StoredTable table, Block block) {
        this.table = table;
        this.block = block;
    }

    /** Tries once. A failure is passing only if trying again cannot double a row. */
    public void send(Connection connection, Settings run) {
        InsertSettings settings = new InsertSettings()
                .compressClientRequest(run.find(COMPRESS).orElseGet(() -> !ServerSettings.isLoopback(run)))
                // The server refuses the id while an earlier try still runs.
                .setQueryId(token)
                .setDeduplicationToken(token)
                .serverSetting("insert_deduplicate", "1")
                .serverSetting("async_insert", "0")
                // Merging the block on its way in costs a sixth of the insert, and Settling does it anyway.
                .serverSetting("optimize_on_insert", table.keys().isEmpty() ? "1" : "0")
                .serverSetting("distributed_foreground_insert", "1")
                .serverSetting("max_partitions_per_insert_block", "0")
                .serverSetting("input_format_skip_unknown_fields", "0")
                .serverSetting("input_format_null_as_default", "1");
        Deadline deadline = new Deadline(Duration.ofSeconds(run.get(INSERT_TIMEOUT)), () -> connection.cancel(token));
        try (deadline) {
            connection.insert(table.sql(), block.columns(), settings, out -> {
                for (Bytes part : block.parts()) {
                    part.writeTo(out);
                }
            });
            block.parts().forEach(Bytes::release);
        } catch (StoreException failure) {
            throw explain(
                    deadline.hasPassed()
                            ? StoreException.passing("an INSERT took longer than insert_stream_timeout_sec", failure)
                            : failure);
        }
    }

    private StoreException explain(StoreException failure) {
        if (!failure.isPassing() || table.ignoresRepeatedInserts() || ServerErrors.changedNothing(failure)) {
            return failure;
        }
        return StoreException.lasting(
                failure.getMessage() + ". The INSERT into " + table.name()
                        + " may have been stored, and is not repeated, as "
                        + (table.feedsViews()
                                ? "its materialized views"
                                : "a table without " + StoredTable.DEDUPLICATION_WINDOW)
                        + " would take the rows twice.",
                failure);
    }
}
