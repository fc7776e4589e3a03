package io.singerpipes.tap.clickhouse;

import static java.util.stream.Collectors.joining;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.ServerTapContract;
import io.singerpipes.testkit.process.Executable;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

class ContractIT extends ServerTapContract {
    @RegisterExtension
    final Database database = new Database();

    @BeforeEach
    void createTable() {
        database.execute("CREATE TABLE t (id Int32, name String, note String) ENGINE = MergeTree ORDER BY id");
    }

    @Override
    protected Executable tap() {
        return database.tap("'replication_key':'id'");
    }

    @Override
    protected void add(List<ObjectNode> rows) {
        database.execute("INSERT INTO t FORMAT JSONEachRow "
                + rows.stream().map(Json::text).collect(joining("\n")));
    }

    @Override
    protected void addBadRow(int id) {
        database.execute("INSERT INTO t VALUES (" + id + ", unhex('FF'), '')");
    }

    @Override
    protected Executable tapAt(int port) {
        return tap().with("port", port);
    }

    @Override
    protected Executable tapWithPassword(String password) {
        return tap().with("password", password);
    }
}
