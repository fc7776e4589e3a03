package io.singerpipes.target.clickhouse.table;

import static java.util.stream.Collectors.joining;

import io.singerpipes.clickhouse.Connection;
import io.singerpipes.clickhouse.ConnectionSettings;
import io.singerpipes.clickhouse.Sql;
import io.singerpipes.clickhouse.TypeName;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The database that a run loads. Statements that are safe to repeat go through here, and are retried. */
public final class Database implements AutoCloseable {
    /** What correctness depends on is set for each request, whatever the user's profile says. */
    private static final Map<String, String> SERVER_SETTINGS = Map.ofEntries(
            Map.entry("mutations_sync", "2"),
            Map.entry("lightweight_deletes_sync", "2"),
            Map.entry("alter_sync", "2"),
            Map.entry("allow_nondeterministic_mutations", "1"),
            Map.entry("select_sequential_consistency", "1"),
            Map.entry("final", "0"),
            Map.entry("use_query_cache", "0"),
            Map.entry("data_type_default_nullable", "0"),
            Map.entry("allow_suspicious_low_cardinality_types", "1"),
            Map.entry("max_query_size", "16777216"),
            Map.entry("max_ast_elements", "500000"));

    private final Connection connection;
    private final Retries retries;
    private final String name;
    private String engine;

    private Database(Connection connection, Retries retries, String name) {
        this.connection = connection;
        this.retries = retries;
        this.name = name;
        this.engine = retries.atFirstContact().get(this::readEngine);
    }

    /** Logs in. Every name is then given with its database, which need not exist yet. */
    public static Database connect(Settings settings) {
        return new Database(
                new Connection(settings, "system", SERVER_SETTINGS),
                new Retries(settings),
                settings.get(ConnectionSettings.DATABASE));
    }

    public String name() {
        return name;
    }

    /** The database's engine, or "" if it does not exist. */
    public String engine() {
        return engine;
    }

    /** For requests that are not safe to repeat as they are. */
    public Connection connection() {
        return connection;
    }

    public Retries retries() {
        return retries;
    }

    public void createIfMissing() {
        if (engine.isEmpty()) {
            execute("CREATE DATABASE IF NOT EXISTS " + Sql.identifier(name));
            engine = retries.get(this::readEngine);
        }
    }

    /** A table's quoted name. */
    public String sql(String table) {
        return Sql.table(name, table);
    }

    public void execute(String statement) {
        retries.run(() -> connection.execute(statement));
    }

    public List<JsonNode> rows(String select) {
        return retries.get(() -> connection.rows(select));
    }

    /** The row of an aggregate. */
    public JsonNode row(String select) {
        return rows(select).get(0);
    }

    public boolean hasRows(StoredTable table, String condition) {
        return !rows("SELECT 1 FROM " + table.sql() + " WHERE " + condition + " LIMIT 1")
                .isEmpty();
    }

    /** A type as the server spells it. The user's text reaches SQL only in that form. */
    public String spell(String type) {
        return row("SELECT toTypeName(defaultValueOfTypeName(" + Sql.literal(type) + ")) AS type")
                .path("type")
                .asString();
    }

    public Optional<StoredTable> table(String table) {
        return Optional.ofNullable(tables(List.of(table)).get(table));
    }

    /** Those of {@code names} that exist. */
    public Map<String, StoredTable> tables(Collection<String> names) {
        return describe(" IN (" + names.stream().map(Sql::literal).collect(joining(", ")) + ")");
    }

    public Map<String, StoredTable> tablesStartingWith(String prefix) {
        return describe(" LIKE "
                + Sql.literal(prefix.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_") + "%"));
    }

    @Override
    public void close() {
        connection.close();
    }

    private String readEngine() {
        List<JsonNode> found = connection.rows("SELECT engine FROM system.databases WHERE name = " + Sql.literal(name));
        return found.isEmpty() ? "" : found.get(0).path("engine").asString();
    }

    private Map<String, StoredTable> describe(String nameTest) {
        String where = " WHERE database = " + Sql.literal(name) + " AND ";
        Map<String, StoredTable> tables = new TreeMap<>();
        for (JsonNode row :
                rows("SELECT name, uuid, engine, create_table_query, comment, dependencies_table FROM system.tables"
                        + where + "name" + nameTest)) {
            String table = row.path("name").asString();
            tables.put(
                    table,
                    new StoredTable(
                            table,
                            sql(table),
                            row.path("uuid").asString(),
                            row.path("engine").asString(),
                            row.path("create_table_query").asString(),
                            row.path("comment").asString(),
                            !row.path("dependencies_table").isEmpty(),
                            new LinkedHashMap<>()));
        }
        if (!tables.isEmpty()) {
            rows("SELECT table, name, type, default_kind, comment, is_in_sorting_key, is_in_partition_key FROM system.columns"
                            + where + "table" + nameTest + " ORDER BY table, position")
                    .forEach(row -> addColumn(row, tables.get(row.path("table").asString())));
        }
        return tables;
    }

    /** Another run may have made {@code table} between the two queries. */
    private static void addColumn(JsonNode row, @Nullable StoredTable table) {
        if (table != null) {
            String column = row.path("name").asString();
            table.columns()
                    .put(
                            column,
                            new StoredColumn(
                                    column,
                                    TypeName.parse(row.path("type").asString()),
                                    row.path("default_kind").asString(),
                                    row.path("comment").asString(),
                                    row.path("is_in_sorting_key").asInt() == 1,
                                    row.path("is_in_partition_key").asInt() == 1));
        }
    }
}
