package io.singerpipes.endtoend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.singerpipes.pipe.Pipeline;
import io.singerpipes.pipe.run.Result;
import io.singerpipes.pipe.run.Run;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.postgres.PostgresDatabase;
import io.singerpipes.testkit.postgres.PostgresServer;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Running;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One tap into ClickHouse and PostgreSQL at once, under singer-pipe. */
class TwoTargetsIT {
    private static final int RECORDS = LongForm.IS_ON ? 2_000_000 : 150_000;
    private static final String WHOLE = RECORDS + "|" + RECORDS + "|" + (RECORDS * (RECORDS + 1L) / 2);
    private static final String SUMMARY =
            "SELECT count(*), count(DISTINCT id), sum(id) FROM t WHERE name = concat('n', id)";

    @AutoClose
    private final Folder folder = Folder.temporary();

    @AutoClose
    private final ClickHouseDatabase clickHouse = ClickHouseServer.shared().newDatabase();

    @AutoClose
    private final PostgresDatabase postgres = PostgresServer.shared().newDatabase();

    @Test
    void killingEitherTargetLosesNothingInEither() {
        folder.write(
                "in.jsonl",
                IntStream.rangeClosed(1, RECORDS)
                        .mapToObj(id -> "{\"id\":" + id + ",\"name\":\"n" + id + "\"}\n")
                        .collect(joining()));
        Pipeline pipeline = Pipeline.load(folder.write("pipeline.yaml", """
                tap: {command: '%s', config: {paths: [in.jsonl], stream: t, key_properties: [id]}}
                targets: [{command: '%s', config: %s}, {command: '%s', config: %s}]
                """.formatted(
                        Executable.path("tap-json"),
                        Executable.path("target-clickhouse"),
                        clickHouse.config().put("max_batch_size", 7_000),
                        Executable.path("target-postgres"),
                        postgres.config().put("max_batch_size", 3_000))));

        for (String victim : List.of("target-postgres", "target-clickhouse")) {
            try (Run run = pipeline.start()) {
                await().atMost(Running.PATIENCE)
                        .pollInterval(Duration.ofMillis(5))
                        .until(() -> run.lastCheckpoint().isPresent());
                kill(victim);
                assertThat(run.await().error().orElseThrow()).startsWith(victim + " was killed by signal 9");
            }
        }
        Result last = pipeline.run().orThrow();

        assertThat(last.counts().read()).as("records after the saved state").isBetween(1L, RECORDS - 1L);
        assertThat(clickHouse.row(SUMMARY)).isEqualTo(WHOLE);
        assertThat(postgres.row(SUMMARY)).isEqualTo(WHOLE);
    }

    private static void kill(String executable) {
        ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains("/" + executable + ".jar"))
                .findFirst()
                .orElseThrow()
                .destroyForcibly();
    }
}
