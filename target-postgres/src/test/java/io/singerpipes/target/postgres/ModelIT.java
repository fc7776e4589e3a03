package io.singerpipes.target.postgres;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.model.Facts;
import io.singerpipes.testkit.model.ModelProperty;
import io.singerpipes.testkit.postgres.PostgresDatabase;
import io.singerpipes.testkit.postgres.PostgresServer;
import io.singerpipes.testkit.process.Executable;
import java.util.List;

class ModelIT extends ModelProperty {
    @Override
    protected Destination newDestination() {
        PostgresDatabase database = PostgresServer.shared().newDatabase();
        return new Destination(
                Executable.of("target-postgres", database.config()), () -> facts(database), database::close);
    }

    private static List<String> facts(PostgresDatabase database) {
        return database.rows("SELECT to_jsonb(t) FROM t").stream()
                .flatMap(row -> Facts.of(Json.tree(row)).stream())
                .toList();
    }
}
