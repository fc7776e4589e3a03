package io.singerpipes.target.mongodb;

import io.singerpipes.testkit.contract.SettingsPage;
import io.singerpipes.testkit.contract.TableTargetContract;
import io.singerpipes.testkit.mongodb.MongoDbDatabase;
import io.singerpipes.testkit.mongodb.MongoDbServer;
import io.singerpipes.testkit.process.Executable;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ContractIT extends TableTargetContract {
    private final MongoDbDatabase database = MongoDbServer.shared().newDatabase();

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Override
    protected Executable target() {
        return Executable.of("target-mongodb", database.config());
    }

    @Override
    protected List<String> stored(String stream, String... properties) {
        return database.rows(stream, properties);
    }

    @Override
    protected String credential() {
        return "n=" + database.name();
    }

    @Override
    protected Executable impatientTargetAt(int port) {
        return target().with(
                        "connection_string",
                        MongoDbServer.connectionString(database.name(), port) + "&socketTimeoutMS=3000");
    }

    @Override
    protected int largestRecord() {
        return 16 << 20;
    }

    @Override
    protected int deepestNesting() {
        return 100;
    }

    @Override
    protected int serverPort() {
        return MongoDbServer.shared().port();
    }

    @Override
    protected Executable targetAt(int port) {
        return target().with(
                        "connection_string",
                        MongoDbServer.connectionString(database.name(), port) + "&serverSelectionTimeoutMS=2000");
    }

    @Override
    protected Executable targetWithWrongPassword() {
        return super.targetWithWrongPassword().with("username", database.name());
    }

    @Test
    void itsPageHasItsSettings() {
        SettingsPage.assertCurrent("target-mongodb");
    }
}
