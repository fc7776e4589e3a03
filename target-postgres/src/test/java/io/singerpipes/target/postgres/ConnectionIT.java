package io.singerpipes.target.postgres;

import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.network.Certificate;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.network.Proxy.Action;
import io.singerpipes.testkit.postgres.PostgresDatabase;
import io.singerpipes.testkit.postgres.PostgresServer;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.server.Server;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class ConnectionIT extends PostgresTest {
    private static final List<String> THREE_ROWS = stream(keyless(schema()), 3, id -> "{'id':" + id + "}");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writesRowsWithoutKeysOnceWhenTheCommitOrItsAnswerIsLost(boolean serverCommits) {
        AtomicBoolean copied = new AtomicBoolean();
        AtomicBoolean lost = new AtomicBoolean();
        Proxy.Meddler meddler = (toServer, bytes) -> {
            copied.compareAndSet(false, holds(bytes, "COPY 3"));
            boolean loses =
                    copied.get() && toServer != serverCommits && holds(bytes, "COMMIT") && !lost.getAndSet(true);
            return loses ? Action.STALL : Action.PASS;
        };

        try (Proxy proxy = new Proxy(database.server().port()).meddle(() -> meddler)) {
            target.with("port", proxy.port())
                    .with("query_timeout", "3s")
                    .run(THREE_ROWS)
                    .succeeded()
                    .logged("retry 1");
        }

        assertThat(lost).isTrue();
        assertThat(database.rows("SELECT id FROM t")).containsExactly("1", "2", "3");
    }

    @Test
    void givesUpOnAServerThatStopsReadingAndWritesAgainEvenUnderTls() {
        PostgresServer own = new PostgresServer();
        Server process = own.process();
        try (process;
                Proxy proxy = new Proxy(own.port()).stallOnceAfter(100_000)) {
            Certificate certificate = Certificate.create(folder, "ip:127.0.0.1");
            own.offerTls(certificate);
            PostgresDatabase secured = own.newDatabase();

            Executable.of("target-postgres", secured.config())
                    .with("port", proxy.port())
                    .with("ca_file", certificate.pem())
                    .with("query_timeout", "4s")
                    .run(schema("s", TEXT), record("{'id':1,'s':'" + "x".repeat(25_000_000) + "'}"))
                    .succeeded()
                    .logged("query_timeout", "retry 1");

            assertThat(secured.row("SELECT length(s) FROM t")).isEqualTo("25000000");
        }
    }

    @Test
    void namesAWrongLoginAndDoesNotRetryIt() {
        Outcome outcome = target.with("password", "wrong-" + Server.PASSWORD)
                .with("logging_level", "debug")
                .run(THREE_ROWS);

        assertThat(outcome.failed("password authentication failed").stderr()).doesNotContain("retry");
    }

    @Test
    void takesTheOtherNamesForUserAndDatabase() {
        ObjectNode config = database.config();
        config.set("username", config.remove("user"));
        config.set("dbname", config.remove("database"));

        Executable.of("target-postgres", config).run(THREE_ROWS).succeeded();

        assertThat(database.row("SELECT count(*) FROM t")).isEqualTo("3");
    }

    @Test
    void verifiesTheServerAndOutlastsItsCrash() {
        PostgresServer own = new PostgresServer();
        try (Server process = own.process()) {
            PostgresDatabase secured = own.newDatabase();
            Certificate certificate = Certificate.create(folder, "ip:127.0.0.1");
            Executable verifying =
                    Executable.of("target-postgres", secured.config()).with("max_retries", 0);
            Executable trusting = verifying.with("ca_file", certificate.pem());
            trusting.run(THREE_ROWS).failed("with verified TLS");
            own.offerTls(certificate);

            verifying.with("ssl_mode", "verify-full").run(THREE_ROWS).failed("certif");
            trusting.with("host", "localhost").run(THREE_ROWS).failed("localhost");
            assertThat(secured.tables()).isEmpty();

            try (Running running =
                    trusting.with("{'max_retries':12,'max_batch_size':1}").start()) {
                running.send(THREE_ROWS).send(state(3)).untilPrinted("{'n':3}");
                process.kill();
                running.send(record("{'id':4}"));
                process.start();
                running.finish().succeeded();
            }
            assertThat(secured.rows("SELECT id FROM t")).containsExactly("1", "2", "3", "4");
        }
    }

    private static boolean holds(byte[] bytes, String text) {
        return new String(bytes, UTF_8).contains(text);
    }
}
