package io.singerpipes.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.postgres.PostgresDatabase;
import io.singerpipes.testkit.postgres.PostgresServer;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.rabbitmq.RabbitMqQueue;
import io.singerpipes.testkit.rabbitmq.RabbitMqServer;
import io.singerpipes.testkit.redis.RedisServer;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RabbitMqToPostgresIT {
    private static final int KEYS = LongForm.IS_ON ? 500_000 : 15_000;
    /** Each of the three faults comes while one such portion is on its way. */
    private static final int PORTION = (KEYS + 2) / 3;

    private final RabbitMqServer broker = RabbitMqServer.shared();

    @Test
    void theExampleGivesTheUsersRow() {
        String output = Examples.run("queue-to-postgres").stdout();

        assertThat(output.substring(output.indexOf("== raw_users"))).isEqualTo("""
                == raw_users
                id              | 123
                name            | Name
                balance         | 1.23
                priority_hobby  | {"sleep","lay"}
                extra           | {"favoriteFood": "beef with mash potato", "favoriteDrinks": ["coffee", "black tea"]}
                have_cat        | f

                """);
    }

    @ParameterizedTest
    @CsvSource({"state file, classic", "buffer, quorum", "offset, stream"})
    void everyMessageArrivesWhileTapTargetAndBrokerAreKilledInTurn(String way, String queueType) {
        try (Folder folder = Folder.temporary();
                PostgresDatabase database = PostgresServer.shared().newDatabase();
                RabbitMqQueue queue = broker.newQueue().declare(queueType)) {
            Executable tap = tap(way, queue);
            Executable following = tap.with("follow", true);
            Executable target = Executable.of("target-postgres", database.config())
                    .with("max_batch_size", PORTION / 20)
                    .with("max_delay_time", "200ms");

            for (int victim = 0; victim < 2; victim++) {
                Callable<Boolean> underWay = publishPortion(victim, queue, database);
                try (KillablePipeline pipeline = new KillablePipeline(folder, following, target)) {
                    pipeline.until(underWay).kill(victim);
                }
            }
            Callable<Boolean> underWay = publishPortion(2, queue, database);
            try (KillablePipeline pipeline = new KillablePipeline(folder, following, target)) {
                pipeline.until(underWay);
                broker.process().restart();
                pipeline.until(() -> stored(database) == KEYS).stopTap().awaitEnd();
            }
            try (KillablePipeline pipeline = new KillablePipeline(folder, tap, target)) {
                pipeline.succeed();
            }

            assertThat(database.row("SELECT count(*), count(*) FILTER (WHERE name = 'name ' || id),"
                            + " count(*) FILTER (WHERE revision = 2) FROM t"))
                    .isEqualTo(KEYS + "|" + KEYS + "|" + KEYS / 10);
            if (!queueType.equals("stream")) {
                queue.awaitReady(0);
            }
        }
    }

    private static Executable tap(String way, RabbitMqQueue queue) {
        Executable tap = Executable.of("tap-rabbitmq", queue.config())
                .with("{'stream':'t','key_properties':['id'],'max_retries':20}")
                .with("prefetch", PORTION / 5);
        return switch (way) {
            case "state file" -> tap.with("confirmed_state_file", KillablePipeline.STATE_FILE);
            case "buffer" -> tap.with("buffer", RedisServer.shared().buffer(queue.name()));
            default -> tap;
        };
    }

    /** Every tenth key comes twice, so that a repeat out of order would show. Tells when a fifth of it is stored. */
    private static Callable<Boolean> publishPortion(int portion, RabbitMqQueue queue, PostgresDatabase database) {
        int first = portion * PORTION;
        queue.publish(IntStream.range(first, Math.min(KEYS, first + PORTION))
                .boxed()
                .flatMap(id -> id % 10 == 0 ? Stream.of(message(id, 1), message(id, 2)) : Stream.of(message(id, 1))));
        return () -> stored(database) >= first + PORTION / 5;
    }

    private static byte[] message(int id, int revision) {
        return Json.compact(
                Json.NODES.objectNode().put("id", id).put("name", "name " + id).put("revision", revision));
    }

    private static int stored(PostgresDatabase database) {
        return database.tables().contains("t") ? Integer.parseInt(database.row("SELECT count(*) FROM t")) : 0;
    }
}
