package io.singerpipes.target.clickhouse;

import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.network.Certificate;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.server.Server;
import io.singerpipes.testkit.stream.Messages;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionIT extends InClickHouse {
    /** When the connection of an INSERT is cut. */
    enum Moment {
        BEFORE,
        DURING,
        AFTER
    }

    /** Does {@code action} to the first try of every INSERT. */
    private Proxy disturbing(Moment moment, Proxy.Action action) {
        Set<String> disturbed = ConcurrentHashMap.newKeySet();
        Pattern token = Pattern.compile("insert_deduplication_token=([\\w-]+)");
        return new Proxy(database.server().port()).meddle(() -> {
            AtomicLong sent = new AtomicLong(Long.MIN_VALUE);
            return (toServer, bytes) -> {
                Matcher insert = token.matcher(new String(bytes, UTF_8));
                if (toServer && insert.find()) {
                    sent.set(disturbed.add(insert.group(1)) ? 0 : Long.MIN_VALUE);
                }
                long total = sent.addAndGet(bytes.length);
                boolean now = switch (moment) {
                    case BEFORE -> true;
                    case DURING -> toServer && total > 100_000;
                    case AFTER -> !toServer;
                };
                return total > 0 && now ? action : Proxy.Action.PASS;
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void losesAndDoublesNoRowWhenInsertsAreCut(Moment moment) {
        List<String> lines =
                new ArrayList<>(List.of(TAGGED, Messages.with(TAGGED, "{'stream':'keyless','key_properties':[]}")));
        lines.addAll(tagged(0, 10_000, "a value of some length"));
        tagged(0, 10_000, "a value of some length").forEach(line -> lines.add(line.replace("\"t\"", "\"keyless\"")));
        try (Proxy proxy = disturbing(moment, Proxy.Action.CUT)) {
            Outcome outcome = target.with("port", proxy.port())
                    .with("max_batch_size", 5000)
                    .run(lines)
                    .succeeded();
            assertThat(outcome.stderr().lines().filter(line -> line.contains("lost the connection")))
                    .hasSizeGreaterThanOrEqualTo(4);
        }
        assertRows(
                "SELECT count(), (SELECT count() FROM t__tags), (SELECT count() FROM keyless) FROM t",
                "10000|20000|10000");
    }

    @Test
    void cutsAStalledInsertAndTriesAgainEvenUnderTls(@TempDir Path folder) {
        Certificate certificate = Certificate.create(folder, "ip:127.0.0.1");
        try (Proxy proxy = new Proxy(database.server().port(), certificate).stallOnceAfter(100_000);
                Running running = target.with("port", proxy.port())
                        .with("ca_file", certificate.pem())
                        .with("insert_stream_timeout_sec", 3)
                        .start()) {
            running.send(schema("v", TEXT), record("{'id':1,'v':'" + "x".repeat(25_000_000) + "'}"))
                    .endInput()
                    .until(() -> running.stderr().contains("insert_stream_timeout_sec"));
            proxy.cutAll();
            running.finish().succeeded();
        }
        assertRows("SELECT length(v) FROM t", "25000000");
    }

    @Test
    void outlastsACrashOfTheServerAndDoublesNoRow() {
        ClickHouseServer own = new ClickHouseServer();
        try (Server process = own.process();
                Proxy proxy = new Proxy(own.port())) {
            ClickHouseDatabase place = own.newDatabase();
            try (Running running = Executable.of("target-clickhouse", place.config())
                    .with("port", proxy.port())
                    .with("{'max_batch_size':1,'max_retries':20,'load_method':'append-only'}")
                    .start()) {
                running.send(schema(), record("{'id':1}"), state(1)).untilPrinted("{'n':1}");
                proxy.meddle(() -> (toServer, bytes) -> toServer ? Proxy.Action.PASS : Proxy.Action.STALL)
                        .cutAll();
                running.send(record("{'id':2}"))
                        .until(() -> place.row("SELECT count() FROM t").equals("2"));

                process.restart();
                proxy.meddle(() -> (toServer, bytes) -> Proxy.Action.PASS).cutAll();

                running.send(record("{'id':3}")).finish().succeeded().logged("retry");
            }
            assertThat(place.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3");
        }
    }

    @Test
    void failsWhereARetryCouldDoubleRows() {
        database.execute("CREATE TABLE t (id Int64) ENGINE = MergeTree ORDER BY id");
        try (Proxy proxy = disturbing(Moment.AFTER, Proxy.Action.CUT)) {
            Outcome outcome = withStream("{'managed':false}")
                    .with("port", proxy.port())
                    .run(schema(), record("{'id':1}"), state(1))
                    .failed("may have been stored");
            assertThat(outcome.stdout()).isEmpty();
        }
        assertRows("SELECT count() FROM t", "1");
    }

    @Test
    void verifiesTheServersCertificate(@TempDir Path folder) {
        Certificate right = Certificate.create(folder, "ip:127.0.0.1");
        Certificate misnamed = Certificate.create(folder, "dns:other.example");
        try (Proxy good = new Proxy(database.server().port(), right);
                Proxy bad = new Proxy(database.server().port(), misnamed)) {
            target.with("port", good.port()).with("secure", true).run().failed("certificate");
            target.with("port", bad.port())
                    .with("ca_file", misnamed.pem())
                    .run()
                    .failed("certificate");
            target.with("port", good.port())
                    .with("ca_file", right.pem())
                    .run(schema(), record("{'id':1}"))
                    .succeeded();
        }
        assertRows("SELECT id FROM t", "1");
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 502, 504})
    void triesAgainWhenAGatewayIsBusy(int status) throws IOException {
        HttpServer gateway = HttpServer.create(new InetSocketAddress(Server.HOST, 0), 0);
        gateway.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(status, -1);
            }
        });
        gateway.start();
        try {
            target.with("port", gateway.getAddress().getPort()).run().failed("retry 2");
        } finally {
            gateway.stop(0);
        }
    }

    @Test
    void makesAMissingDatabaseAndCompresses() {
        database.close();
        AtomicLong sent = new AtomicLong();
        try (Proxy proxy = new Proxy(database.server().port()).meddle(() -> (toServer, bytes) -> {
            sent.addAndGet(toServer ? bytes.length : 0);
            return Proxy.Action.PASS;
        })) {
            target.with("port", proxy.port())
                    .with("compress", true)
                    .with("logging_level", "trace")
                    .run(schema("v", TEXT), record("{'id':1,'v':'" + "x".repeat(1_000_000) + "'}"))
                    .succeeded();
        }
        assertThat(sent.get()).isLessThan(100_000);
        assertRows("SELECT length(v) FROM t", "1000000");
    }

    @Test
    void namesWhatIsMissingOrMisplacedInTheSettings() {
        Executable.of("target-clickhouse", Json.NODES.objectNode())
                .run()
                .refused("host is missing", "database is missing");
        target.with("host", "https://writer:" + Server.PASSWORD + "@127.0.0.1")
                .run()
                .refused("host must be a name or address alone");
    }
}
