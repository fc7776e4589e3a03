package io.singerpipes.target.postgres.table;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.target.StreamDefinition;
import io.singerpipes.target.postgres.connection.Database;
import io.singerpipes.target.postgres.connection.Session;
import io.singerpipes.target.postgres.connection.Transaction;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table that the target makes, and keeps in step with its stream. Each change gives the new {@link Layout}. */
public final class ManagedTable {
    private static final Logger LOG = LoggerFactory.getLogger(ManagedTable.class);

    private final Database database;
    private final Catalog catalog;
    private final TableName live;
    private final boolean dropsRemovedColumns;
    private final Replacement replacement;

    /** The columns that any SCHEMA of this run has written to. */
    private final Set<String> written = new LinkedHashSet<>();

    /** The cleaning columns that any SCHEMA of this run has named. */
    private final Set<String> cleaningColumns = new HashSet<>();

    private boolean staged;

    public ManagedTable(Database database, Catalog catalog, TableName live, boolean dropsRemovedColumns) {
        this.database = database;
        this.catalog = catalog;
        this.live = live;
        this.dropsRemovedColumns = dropsRemovedColumns;
        this.replacement = new Replacement(catalog, live, database.runId(), dropsRemovedColumns);
    }

    /** Makes the table, or adds to it the columns that the stream needs. */
    public Layout define(StreamDefinition stream) {
        Blueprint blueprint = new Blueprint(stream);
        boolean replaces = stream.replacement() != StreamDefinition.Replacement.NONE;
        Table table = database.get(session -> {
            lock(session, live.sql());
            blueprint.checkTypes(session, catalog);
            replacement.dropLeftovers(session);
            TableName name = replaces ? replacement.staging() : live;
            // A staging table that has gone took rows of this run with it, and must not be made again.
            Table found = staged
                    ? catalog.get(session, name)
                    : catalog.find(session, name).orElseGet(() -> create(session, name, stream, blueprint));
            blueprint.requireKeysOf(found);
            Alteration alteration = new Alteration(found);
            blueprint.types().forEach(alteration::add);
            removedColumns(found, blueprint).forEach(column -> alteration.drop(session, column));
            return apply(session, found, alteration);
        });
        staged = replaces;
        stream.cleaningColumn().map(Names::column).ifPresent(cleaningColumns::add);
        return layOut(stream, table);
    }

    /** Adds {@link Layout#VERSION} or {@link Layout#EXTRA}. */
    public Layout addOwnColumn(Layout layout, String column) {
        if (layout.table().has(column)) {
            throw new RunException("stream " + layout.stream().name() + ": two values would share the column "
                    + Json.quote(column) + ". Rename the property.");
        }
        String type = column.equals(Layout.VERSION) ? Types.BIGINT : Types.JSONB;
        return alter(layout, table -> new Alteration(table).add(column, type));
    }

    /** The narrowest type for a column that holds its stored values and one more, if the column may change. */
    public Optional<String> widerType(Layout layout, Field field, Predicate<ColumnType> holdsValue) {
        ColumnType limit = catalog.named(database, Types.limitOf(field.shape()));
        if (field.metadata() != null
                || layout.keys().contains(field.name())
                || Types.isChosenByUser(field.column())
                || !holdsValue.test(limit)
                || new Blueprint(layout.stream()).declares(field.name())) {
            return Optional.empty();
        }
        ColumnType stored = field.column().type();
        return Types.holding(stored, limit).stream()
                .filter(type -> !type.equals(stored.sql()) && holdsValue.test(catalog.named(database, type)))
                .findFirst();
    }

    public Layout widen(Layout layout, Column column, String type) {
        String name = column.name();
        LOG.info(
                "table {}: widening column {} from {} to {}",
                live,
                Json.quote(name),
                column.type().sql(),
                type);
        // If another run has changed the column meanwhile, the value is tried against its new type first.
        return alter(
                layout,
                table -> table.has(name) && table.column(name).type().equals(column.type())
                        ? new Alteration(table).retype(name, type, Types.conversion(Names.quote(name), type))
                        : new Alteration(table));
    }

    public boolean hasLiveRows() {
        return database.get(
                session -> catalog.find(session, live).isPresent() && session.exists("SELECT FROM " + live.sql()));
    }

    /** Makes a replacement live. */
    public void complete(Layout layout) {
        if (staged) {
            boolean anew = layout.stream().replacement() == StreamDefinition.Replacement.TABLE;
            database.runOnce(session -> {
                lock(session, live.sql());
                replacement.swap(session, layout, written, anew);
            });
            staged = false;
        }
    }

    public void abandon() {
        if (staged) {
            staged = false;
            // One attempt is enough, as the server may have gone. The next run drops what is left.
            new Transaction(database, true).attempt(session -> {
                replacement.drop(session);
                return true;
            });
        }
    }

    private Table create(Session session, TableName name, StreamDefinition stream, Blueprint blueprint) {
        // IF NOT EXISTS alone would need the right to create schemas even when this one is there.
        if (!session.exists("SELECT FROM pg_namespace WHERE nspname = ?", live.schema())) {
            lock(session, live.schema());
            session.execute("CREATE SCHEMA IF NOT EXISTS " + Names.quote(live.schema()));
        }
        if (stream.replacement() == StreamDefinition.Replacement.ROWS
                && catalog.find(session, live).isPresent()) {
            replacement.copyDefinition(session);
        } else {
            session.execute(blueprint.create(name));
        }
        return catalog.get(session, name);
    }

    private List<String> removedColumns(Table table, Blueprint blueprint) {
        return table.columns().values().stream()
                .filter(column -> dropsRemovedColumns && column.isPlain())
                .map(Column::name)
                .filter(column -> !blueprint.types().containsKey(column)
                        && !column.startsWith("_sdc_")
                        && !cleaningColumns.contains(column))
                .toList();
    }

    private Layout alter(Layout layout, Function<Table, Alteration> change) {
        return layOut(layout.stream(), database.get(session -> {
            lock(session, live.sql());
            Table table = catalog.get(session, layout.table().name());
            return apply(session, table, change.apply(table));
        }));
    }

    private Table apply(Session session, Table table, Alteration alteration) {
        return alteration.apply(session) ? catalog.get(session, table.name()) : table;
    }

    private Layout layOut(StreamDefinition stream, Table table) {
        Layout layout = Layout.managed(stream, table, !cleaningColumns.isEmpty());
        written.addAll(layout.columns());
        return layout;
    }

    /** Two runs that both find a table, a column or a schema missing would both make it, and one would fail. */
    private static void lock(Session session, String name) {
        session.query("SELECT pg_advisory_xact_lock(hashtext(?))", Database.APPLICATION + name);
    }
}
