package io.singerpipes.target.mongodb;

import static io.singerpipes.testkit.stream.Messages.INTEGER;
import static io.singerpipes.testkit.stream.Messages.deleted;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.mongodb.MongoDbDatabase;
import io.singerpipes.testkit.mongodb.MongoDbServer;
import io.singerpipes.testkit.network.Proxy;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Running;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsIT extends WithDatabase {
    private static final String SCHEMA = schema("v", INTEGER);
    private static final int KEYS = 500;
    private static final int STEP = 100;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void storesEachRecordOnceThoughConnectionsAreCut(boolean keyed) {
        Random random = new Random(7);
        List<String> lines = new ArrayList<>(List.of(keyed ? SCHEMA : withoutKeys(SCHEMA)));
        IntStream.range(0, 30_000).forEach(id -> lines.add(record("{'id':" + id + "}")));
        try (Proxy proxy = new Proxy(MongoDbServer.shared().port())) {
            AtomicInteger cuts = new AtomicInteger();
            proxy.meddle(() -> {
                AtomicBoolean writing = new AtomicBoolean();
                return (toServer, bytes) -> {
                    writing.compareAndSet(false, new String(bytes, UTF_8).contains("ordered"));
                    return writing.get() && random.nextInt(toServer ? 30 : 3) == 0 && cuts.incrementAndGet() <= 4
                            ? Proxy.Action.CUT
                            : Proxy.Action.PASS;
                };
            });

            Executable.of("target-mongodb", database.config(proxy.port()))
                    .with("max_batch_size", 3000)
                    .run(lines)
                    .succeeded()
                    .logged("retry 1");
        }

        assertThat(values("id"))
                .isEqualTo(IntStream.range(0, 30_000).mapToObj(String::valueOf).toList());
    }

    @Test
    void whatAStateCoversSurvivesACrashOfTheServer() {
        try (MongoDbServer own = new MongoDbServer()) {
            MongoDbDatabase restarted = own.newDatabase();
            try (Running running = Executable.of("target-mongodb", restarted.config())
                    .with("max_batch_size", 1)
                    .start()) {
                running.send(withoutKeys(SCHEMA), record("{'id':1}"), state(1)).untilPrinted("{'n':1}");
                own.process().kill();
                running.send(record("{'id':2}"), state(2));
                own.process().start();

                assertThat(running.finish().succeeded().lastState()).isEqualTo("{\"n\":2}");
            }
            assertThat(restarted.rows("t", "id")).containsExactlyInAnyOrder("1", "2");
        }
    }

    @Test
    void endsAsAnUndisturbedRunWouldAfterKills() throws InterruptedException {
        Random random = new Random(1);
        Map<Integer, Integer> expected = new TreeMap<>();
        List<String> lines = new ArrayList<>();
        int confirmed = 0;
        for (int kill = 0; kill < (LongForm.IS_ON ? 200 : 3); kill++) {
            for (int count = 0; count < 10 * STEP; count++) {
                lines.add(lines.size() % STEP == STEP - 1 ? state(lines.size() + 1L) : change(random, expected));
            }
            try (Running running = target.with("max_batch_size", 30).start()) {
                running.send(SCHEMA)
                        .send(lines.subList(confirmed, lines.size()))
                        .until(() -> !running.stdout().isEmpty());
                Thread.sleep(random.nextInt(100));
                confirmed = Json.tree(running.kill().lastState()).path("n").asInt();
            }
        }
        try (Running last = target.start()) {
            last.send(SCHEMA)
                    .send(lines.subList(confirmed, lines.size()))
                    .finish()
                    .succeeded();
        }

        assertThat(database.rows("t", "id", "v"))
                .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                        .map(row -> row.getKey() + "|" + row.getValue())
                        .toList());
    }

    private static String change(Random random, Map<Integer, Integer> expected) {
        int id = random.nextInt(KEYS);
        if (random.nextInt(5) == 0) {
            expected.remove(id);
            return deleted("{'id':" + id + "}");
        }
        expected.put(id, random.nextInt());
        return record("{'id':" + id + ",'v':" + expected.get(id) + "}");
    }
}
