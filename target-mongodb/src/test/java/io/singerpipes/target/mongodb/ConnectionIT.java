package io.singerpipes.target.mongodb;

import static io.singerpipes.testkit.stream.Messages.INTEGER;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.mongodb.MongoDbServer;
import io.singerpipes.testkit.network.Certificate;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.server.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionIT extends WithDatabase {
    private static final String SCHEMA = schema("v", INTEGER);

    private final int port = MongoDbServer.shared().port();

    @TempDir
    Path folder;

    @Test
    void takesTheLoginApartFromTheAddress() {
        String address = "mongodb://" + Server.HOST + ":" + port + "/" + database.name() + "?authSource=admin";
        Executable bare = Executable.of("target-mongodb", Json.NODES.objectNode())
                .with("connection_string", address)
                .with("username", database.name());

        bare.withVariable("TARGET_MONGODB_PASSWORD", Server.PASSWORD)
                .run(SCHEMA, record("{'id':1}"))
                .succeeded();
        bare.with("password", Server.PASSWORD + "!").run(SCHEMA).failed("refuses the login");

        assertThat(values("id")).containsExactly("1");
    }

    @Test
    void refusesAnAddressThatIsMalformedOrUnsafe() {
        String address = MongoDbServer.connectionString(database.name(), port);

        target.with("connection_string", address.replace("@", "/@")).run().refused("connection_string must be");
        target.with("connection_string", address + "&w=0").run().refused("w=0");
    }

    @Test
    void validationNeedsTheRightToTheDatabase() {
        target.withArguments("--validate-only").run().succeeded();
        target.with("database", "other").withArguments("--validate-only").run().failed("not authorized");

        assertThat(database.collections()).isEmpty();
    }

    @Test
    void verifiesTheServersCertificateAndName() {
        Certificate right = Certificate.create(folder, "ip:127.0.0.1");
        Certificate misnamed = Certificate.create(folder, "dns:other.example");
        try (Proxy trusted = new Proxy(port, right);
                Proxy other = new Proxy(port, misnamed)) {
            through(trusted)
                    .with("ca_file", right.pem())
                    .run(SCHEMA, record("{'id':1}"))
                    .succeeded();
            through(trusted).with("ca_file", misnamed.pem()).run(SCHEMA).failed("certificate is not trusted");
            through(other).with("ca_file", misnamed.pem()).run(SCHEMA).failed("certificate is not trusted");
        }

        assertThat(values("id")).containsExactly("1");
    }

    @Test
    void asksForAJournaledMajority() {
        database.database().runCommand(new Document("profile", 2));

        target.run(SCHEMA, record("{'id':1}")).succeeded();

        Document insert = database.database()
                .getCollection("system.profile")
                .find(new Document("op", "insert"))
                .first();
        assertThat(insert.getEmbedded(List.of("command", "writeConcern"), Document.class))
                .containsEntry("w", "majority")
                .containsEntry("j", true);
    }

    @Test
    void repeatsAWriteThatWasStoredButNotConfirmed() {
        failOnce("insert", "{writeConcernError:{code:64,errmsg:'waiting for replication timed out'}}");

        target.run(withoutKeys(SCHEMA), record("{'id':1}"), record("{'id':1}"))
                .succeeded()
                .logged("retry 1");

        assertThat(values("id")).containsExactly("1", "1");
    }

    @Test
    void aWriteThatTimedOutDoesNotLandAfterALaterOne() {
        target.run(SCHEMA, record("{'id':1,'v':0}")).succeeded();
        failOnce("update", "{blockConnection:true,blockTimeMS:5000}");

        target.with("{'query_timeout':'2s','max_batch_size':1}")
                .run(SCHEMA, record("{'id':1,'v':1}"), record("{'id':1,'v':2}"))
                .succeeded()
                .logged("retry 1");
        await().atMost(Running.PATIENCE)
                .until(() -> database.administer(new Document("currentOp", 1).append("command.$db", database.name()))
                        .getList("inprog", Document.class)
                        .isEmpty());

        assertThat(values("v")).containsExactly("2");
    }

    @Test
    void failsWhenTheServerStopsReadingEvenUnderTls() {
        Certificate certificate = Certificate.create(folder, "ip:127.0.0.1");
        try (Proxy proxy = new Proxy(port, certificate).stallOnceAfter(100_000)) {
            Outcome outcome = through(proxy)
                    .with("ca_file", certificate.pem())
                    .with("query_timeout", "2s")
                    .run(schema("v", TEXT), record("{'id':1,'v':'" + "x".repeat(15_000_000) + "'}"), state(1))
                    .failed("query_timeout");

            assertThat(outcome.stdout()).isEmpty();
        }
    }

    @Test
    void aSwapWhoseAnswerIsLostIsNotRepeated() {
        AtomicBoolean cut = new AtomicBoolean();
        try (Proxy proxy = new Proxy(port)) {
            proxy.meddle(() -> {
                AtomicBoolean renaming = new AtomicBoolean();
                return (toServer, bytes) -> {
                    renaming.compareAndSet(false, new String(bytes, UTF_8).contains("renameCollection"));
                    return !toServer && renaming.get() && !cut.getAndSet(true) ? Proxy.Action.CUT : Proxy.Action.PASS;
                };
            });

            through(proxy)
                    .with("load_method", "overwrite")
                    .run(SCHEMA, record("{'id':1}"))
                    .succeeded()
                    .logged("retry 1");
        }

        assertThat(values("id")).containsExactly("1");
    }

    /** Through a proxy, with little patience for a server that cannot be used. */
    private Executable through(Proxy proxy) {
        return target.with(
                "connection_string",
                MongoDbServer.connectionString(database.name(), proxy.port()) + "&serverSelectionTimeoutMS=2000");
    }

    private void failOnce(String command, String how) {
        database.administer(new Document("configureFailPoint", "failCommand")
                .append("mode", new Document("times", 1))
                .append("data", Document.parse(how).append("failCommands", List.of(command))));
    }
}
