package io.singerpipes.tap.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.contract.PipedTap;
import io.singerpipes.testkit.network.Certificate;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.server.Server;
import io.singerpipes.testkit.stream.Messages;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class FullTableIT {
    @RegisterExtension
    final Database database = new Database();

    @Test
    void endsWithAVersionAboveTheLastRunsEvenIfTheClockWentBack(@TempDir Path folder) {
        database.execute("CREATE VIEW t AS SELECT number AS id FROM numbers(2)");
        Path state = new Folder(folder)
                .write(
                        "state.json",
                        Messages.line("{'bookmarks':{'" + database.name() + "-t':{'version':9000000000000}}}"));

        List<JsonNode> messages =
                database.tap().withArguments("--state", state).run().succeeded().lines();

        assertThat(messages)
                .map(message -> message.path("type").asString()
                        + message.path("version").asString(""))
                .containsExactly(
                        "SCHEMA",
                        "RECORD9000000000001",
                        "RECORD9000000000001",
                        "ACTIVATE_VERSION9000000000001",
                        "STATE",
                        "STATE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'limit':2                                      | 0,1
            'offset':3                                     | 3,4
            'offset':1,'limit':2,'order_by':'id DESC -- x' | 3,2
            'where':'id = 1 OR id = 4 -- x'                | 1,4
            """)
    void replacesNothingWithPartOfATable(String options, String ids) {
        database.execute("CREATE TABLE t ENGINE = MergeTree ORDER BY id AS SELECT number AS id FROM numbers(5)");

        Outcome outcome = database.tap(options).run().succeeded();

        assertThat(outcome.records()).map(row -> row.path("id").asString()).containsExactly(ids.split(","));
        assertThat(outcome.messages("ACTIVATE_VERSION")).isEmpty();
    }

    @Test
    void replacesNothingWhenEveryRowWasBad(@TempDir Path folder) {
        database.execute("CREATE VIEW t AS SELECT unhex('FF') AS bytes");

        Outcome outcome = database.tap()
                .with("dead_letter_file", folder.resolve("dead"))
                .run()
                .succeeded();

        assertThat(outcome.messages("ACTIVATE_VERSION")).isEmpty();
    }

    @Test
    void failsWithTheServersMessageAndMakesNoRowOfIt() {
        database.execute("CREATE VIEW t AS SELECT toInt16(7 + throwIf(number = 40000, 'out of luck')) AS a,"
                + " repeat('x', 100) AS b FROM numbers(50000) SETTINGS max_block_size = 1000");

        Outcome outcome = database.tap().with("username", "writer").run().failed("broke off after", "out of luck");

        assertThat(outcome.records().stream().distinct())
                .containsExactly(Json.NODES.objectNode().put("a", 7).put("b", "x".repeat(100)));
        assertThat(outcome.stdout().contains("ACTIVATE_VERSION")
                        || outcome.stdout().contains("STATE"))
                .isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT", "STALL"})
    void failsWhenTheConnectionBreaksHalfway(Proxy.Action fault) {
        database.execute("CREATE VIEW t AS SELECT number AS id FROM numbers(1000000)");
        AtomicLong passed = new AtomicLong();
        try (Proxy proxy = new Proxy(database.port())) {
            proxy.meddle(
                    () -> (toServer, bytes) -> passed.addAndGet(bytes.length) > 100_000 ? fault : Proxy.Action.PASS);

            Outcome outcome = database.tap()
                    .with("port", proxy.port())
                    .with("query_timeout", "3s")
                    .run();

            assertThat(outcome.failed("broke off after", "lost the connection").messages("ACTIVATE_VERSION"))
                    .isEmpty();
        }
    }

    @Test
    void failsWhereTheUsersProfileWouldCutTheResultShort() {
        database.execute("CREATE VIEW t AS SELECT number AS id FROM numbers(1000000)");

        Outcome outcome = database.tap().with("username", "capped").run().failed("Limit for result exceeded");

        assertThat(outcome.messages("ACTIVATE_VERSION")).isEmpty();
    }

    @Test
    void triesAgainWhileNoRowHasGoneOut() {
        database.execute("CREATE VIEW t AS SELECT number AS id FROM numbers(3)");
        AtomicInteger selects = new AtomicInteger();
        try (Proxy proxy = new Proxy(database.port())) {
            proxy.meddle(() -> (toServer, bytes) ->
                    new String(bytes, UTF_8).contains("SELECT `id`") && selects.incrementAndGet() == 1
                            ? Proxy.Action.CUT
                            : Proxy.Action.PASS);

            Outcome outcome =
                    database.tap().with("port", proxy.port()).run().succeeded().logged("retry 1");

            assertThat(outcome.records()).hasSize(3);
        }
    }

    @Test
    void stopsWhenItsLoginIsRevokedBetweenTwoStreams() {
        database.execute("CREATE VIEW a AS SELECT number AS id FROM numbers(20000)", "CREATE VIEW b AS SELECT 1 AS id");

        try (Proxy proxy = new Proxy(database.port());
                PipedTap tap =
                        new PipedTap(database.tap().with("username", "writer").with("port", proxy.port()))) {
            tap.readRecords(1);
            proxy.revoke(ClickHouseServer.CREDENTIAL);

            assertThat(tap.finish().failed("password").messages("ACTIVATE_VERSION"))
                    .hasSize(1);
        }
    }

    @Test
    @LongForm
    void failsWhenTheServerCrashesHalfwayAndWaitsForItBeforeTheFirstRow() {
        ClickHouseServer own = new ClickHouseServer();
        try (Server process = own.process()) {
            ClickHouseDatabase source = own.newDatabase();
            source.execute(
                    "CREATE VIEW a AS SELECT number AS id FROM numbers(20000)",
                    "CREATE VIEW b AS SELECT number AS id FROM system.numbers");

            try (PipedTap tap = new PipedTap(
                    Executable.of("tap-clickhouse", source.config()).with("max_retries", 20))) {
                tap.readRecords(1);
                process.restart();
                tap.readRecords(20_000);
                process.kill();

                assertThat(tap.finish()
                                .failed("stream b broke off")
                                .stdout()
                                .lines()
                                .filter(line -> line.contains("ACTIVATE_VERSION")))
                        .hasSize(1);
            }
        }
    }

    @Test
    void doesNotReadOnOnceItsOutputIsClosed() {
        database.execute("CREATE VIEW t AS SELECT number AS id FROM system.numbers");

        try (PipedTap tap = new PipedTap(database.tap())) {
            tap.readRecords(1).closeOutput().failed("cannot write the output");
        }
    }

    @Test
    @LongForm
    void outlastsATargetThatPausesForLongerThanTheServerWaits() throws InterruptedException {
        database.execute("CREATE VIEW t AS SELECT repeat('x', 1000) AS text FROM numbers(100000)");

        try (PipedTap tap = new PipedTap(database.tap())) {
            tap.readRecords(1);
            Thread.sleep(100_000);

            tap.finish().succeeded().logged("100000 records");
        }
    }

    @Test
    void readsOverTlsFromATrustedServerOnly(@TempDir Path folder) {
        database.execute("CREATE VIEW t AS SELECT 1 AS id");
        Certificate certificate = Certificate.create(folder, "ip:127.0.0.1");
        try (Proxy proxy = new Proxy(database.port(), certificate)) {
            Executable tap = database.tap().with("port", proxy.port()).with("secure", true);

            tap.run().failed("certificate");

            assertThat(tap.with("ca_file", certificate.pem()).run().succeeded().records())
                    .hasSize(1);
        }
    }
}
