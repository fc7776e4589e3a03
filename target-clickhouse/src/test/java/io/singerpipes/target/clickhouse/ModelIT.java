package io.singerpipes.target.clickhouse;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.model.Facts;
import io.singerpipes.testkit.model.ModelProperty;
import io.singerpipes.testkit.process.Executable;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

class ModelIT extends ModelProperty {
    @Override
    protected Destination newDestination() {
        ClickHouseDatabase database = ClickHouseServer.shared().newDatabase();
        return new Destination(
                Executable.of("target-clickhouse", database.config()), () -> facts(database), database::close);
    }

    private static List<String> facts(ClickHouseDatabase database) {
        List<String> facts = new ArrayList<>();
        for (String table : database.tables()) {
            if (table.startsWith("t")) {
                database.server()
                        .query(database.name(), "SELECT * FROM " + table + " FORMAT JSONEachRow")
                        .lines()
                        .map(Json::tree)
                        .forEach(row -> facts.addAll(
                                table.equals("t") ? Facts.of(row) : ofChild(table.substring("t__".length()), row)));
            }
        }
        return facts;
    }

    private static List<String> ofChild(String array, JsonNode row) {
        List<Integer> indexes = row.propertyNames().stream()
                .filter(name -> name.startsWith("_level_"))
                .map(name -> row.path(name).asInt())
                .toList();
        return row.propertyNames().stream()
                .filter(name -> !name.startsWith("_") && row.hasNonNull(name))
                .map(name -> Facts.of(
                        row.path("_root_id").asString(),
                        name.equals("value") ? array : array + "__" + name,
                        indexes,
                        row.path(name)))
                .toList();
    }
}
