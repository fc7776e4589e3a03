package io.singerpipes.target.mongodb;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.model.Facts;
import io.singerpipes.testkit.model.ModelProperty;
import io.singerpipes.testkit.mongodb.MongoDbDatabase;
import io.singerpipes.testkit.mongodb.MongoDbServer;
import io.singerpipes.testkit.process.Executable;
import java.util.ArrayList;
import java.util.List;

class ModelIT extends ModelProperty {
    @Override
    protected Destination newDestination() {
        MongoDbDatabase database = MongoDbServer.shared().newDatabase();
        return new Destination(
                Executable.of("target-mongodb", database.config()), () -> facts(database), database::close);
    }

    private static List<String> facts(MongoDbDatabase database) {
        return database.collection("t").find().into(new ArrayList<>()).stream()
                .flatMap(document -> Facts.of(Json.tree(document.toJson())).stream())
                .toList();
    }
}
