package io.singerpipes.tap.clickhouse;

import static java.util.Objects.requireNonNull;

import io.singerpipes.clickhouse.Connection;
import io.singerpipes.clickhouse.ConnectionSettings;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.tap.Source;
import io.singerpipes.common.tap.SourceStream;
import io.singerpipes.common.tap.Sync;
import io.singerpipes.tap.clickhouse.discovery.Discovery;
import io.singerpipes.tap.clickhouse.discovery.Relation;
import io.singerpipes.tap.clickhouse.read.FullRead;
import io.singerpipes.tap.clickhouse.read.IncrementalRead;
import io.singerpipes.tap.clickhouse.read.StreamQuery;
import io.singerpipes.tap.clickhouse.read.StreamRead;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** One database as a source of streams. */
final class ClickHouseSource implements Source {

    private final Settings settings;
    private final ObjectNode state;
    private final String database;
    private final Connection connection;
    private final Retries retries;
    private final Map<String, Relation> relations = new LinkedHashMap<>();

    ClickHouseSource(Settings settings, ObjectNode state) {
        this.settings = settings;
        this.state = state;
        database = settings.get(ConnectionSettings.DATABASE);
        connection = new Connection(settings, database, Map.of());
        retries = new Retries(settings);
    }

    @Override
    public List<SourceStream> discover() {
        Discovery discovery =
                new Discovery(select -> retries.atFirstContact().get(() -> connection.rows(select)), database);
        relations.putAll(discovery.relations(settings));
        return relations.values().stream()
                .map(relation -> relation.stream(database))
                .toList();
    }

    @Override
    public void validate(List<SourceStream> streams) {
        streams.forEach(stream -> plan(stream).validate());
    }

    @Override
    public void read(List<SourceStream> streams, Sync sync) {
        List<StreamRead> reads = streams.stream().map(this::plan).toList();
        for (int index = 0; index < streams.size(); index++) {
            SourceStream stream = streams.get(index);
            sync.announce(stream.name(), stream.schema(), stream.keys());
            // Until it has the promise of an end mark, a target would take this process's death for success.
            sync.flush();
            reads.get(index).run(sync);
        }
    }

    @Override
    public void close() {
        connection.close();
    }

    private StreamRead plan(SourceStream stream) {
        Relation relation = requireNonNull(relations.get(stream.name()));
        relation.check(stream);
        StreamQuery query = new StreamQuery(connection, retries, relation, stream.properties());
        return stream.replicationKey().isPresent()
                ? new IncrementalRead(stream, query, state.path("bookmarks").path(stream.id()))
                : new FullRead(stream, query);
    }
}
