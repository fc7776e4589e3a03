package io.singerpipes.target.clickhouse;

import io.singerpipes.clickhouse.TypeName;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.log.Notices;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.common.target.Batch;
import io.singerpipes.common.target.Sink;
import io.singerpipes.common.target.SinkContext;
import io.singerpipes.common.target.Store;
import io.singerpipes.common.target.StreamDefinition;
import io.singerpipes.common.target.TableSettings;
import io.singerpipes.common.value.Scalars;
import io.singerpipes.target.clickhouse.column.Reading;
import io.singerpipes.target.clickhouse.layout.Field;
import io.singerpipes.target.clickhouse.layout.LayoutSettings;
import io.singerpipes.target.clickhouse.layout.ManagedLayout;
import io.singerpipes.target.clickhouse.layout.TableLayout;
import io.singerpipes.target.clickhouse.replacement.Retirement;
import io.singerpipes.target.clickhouse.replacement.Staging;
import io.singerpipes.target.clickhouse.table.Database;
import io.singerpipes.target.clickhouse.table.Insert;
import io.singerpipes.target.clickhouse.table.StoredTable;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the streams of one run share. */
final class ClickHouseStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(ClickHouseStore.class);
    private static final long BATCH_BYTES = 64 << 20;

    private final Settings settings;
    private final Database database;
    private final Staging staging;
    /** The stream that each managed table of this run belongs to. */
    private final Map<String, String> owners = new HashMap<>();

    private boolean prepared;

    ClickHouseStore(Settings settings, Database database) {
        this.settings = settings;
        this.database = database;
        this.staging = new Staging(database);
    }

    @Override
    public void validate() {
        if (database.engine().isEmpty()) {
            LOG.info("database {} does not exist, and a run would make it", database.name());
        }
        TableSettings.byStream(settings).forEach((stream, options) -> {
            columnTypes(options);
            if (!options.get(TableSettings.MANAGED)) {
                StoredTable table = ownedTable(TableSettings.tableOf(settings, stream), options);
                options.get(TableSettings.COLUMNS).keySet().forEach(table::column);
            }
        });
    }

    @Override
    public Sink open(SinkContext context) {
        if (!context.definition().isManaged()) {
            return new OwnedTableSink(this, context);
        }
        if (!prepared) {
            database.createIfMissing();
            staging.recover();
            prepared = true;
        }
        return new ManagedSink(this, context);
    }

    @Override
    public int parallelism() {
        return settings.get(TargetClickHouse.CONCURRENCY);
    }

    @Override
    public long batchBytes() {
        return BATCH_BYTES;
    }

    @Override
    public void retireAllBut(Set<String> streams) {
        Retirement.retireAllBut(streams, database, settings);
    }

    @Override
    public void close() {

        database.close();
    }

    Settings settings() {
        return settings;
    }

    Database database() {
        return database;
    }

    Staging staging() {
        return staging;
    }

    String separator() {
        return settings.get(LayoutSettings.SUBTABLE_SEPARATOR);
    }

    /** Lays out a managed stream, and keeps other streams from its tables. */
    TableLayout layOut(StreamDefinition stream) {
        TableLayout root = ManagedLayout.of(stream, separator(), columnTypes(stream.options()));
        for (TableLayout table : root.family()) {
            String owner = owners.computeIfAbsent(table.name(), name -> stream.name());
            if (!owner.equals(stream.name())) {
                throw new RunException("table " + table.name() + " is also a table of stream " + owner
                        + ". Choose another subtable_separator, or set the table of one of them.");
            }
        }
        return root;
    }

    /** A table that the user owns. It is never altered, so it must have the types that {@code column_types} gives. */
    StoredTable ownedTable(String name, Settings options) {
        StoredTable table = database.table(name)
                .orElseThrow(() -> new RunException("table " + name + " does not exist in database " + database.name()
                        + ", and with managed: false it is not made"));
        columnTypes(options).forEach((column, type) -> {
            TypeName real = table.column(column).type();
            if (!real.text().equals(type)
                    && !real.base().text().equals(type)
                    && !real.base().is(type)) {
                throw new UsageException("column_types gives " + column + " the type " + type + ", but in table " + name
                        + " it is " + real);
            }
        });
        return table;
    }

    /** A batch of inserts and then of other work. A retry goes on from the step that failed. */
    Batch batch(List<Insert> inserts, Runnable afterwards) {
        Queue<Insert> unsent = new ArrayDeque<>(inserts);
        return () -> {
            while (!unsent.isEmpty()) {
                unsent.element().send(database.connection(), settings);
                unsent.remove();
            }
            afterwards.run();
        };
    }

    /** How {@code field} is read, with a warning for the first value that loses digits. */
    Reading reading(Field field, TypeName type, Reading.Rounding rounding, Notices notices) {
        String remark = "has more fraction digits than " + type.base() + " holds, and loses the rest";
        return new Reading(
                field.shape(),
                settings.get(Scalars.TRANSLATE_VALUES),
                rounding,
                () -> notices.once(field.path(), remark));
    }

    private Map<String, String> columnTypes(Settings options) {
        Map<String, String> types = new HashMap<>();
        options.get(TableSettings.COLUMN_TYPES).forEach((column, type) -> {
            try {
                types.put(column, database.spell(type));
            } catch (StoreException refusal) {
                if (refusal.isPassing()) {
                    throw refusal;
                }
                throw new UsageException(
                        "column_types gives " + column + " the type " + Json.quote(type) + ". " + refusal.getMessage());
            }
        });
        return types;
    }
}
