package io.singerpipes.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.rabbitmq.RabbitMqQueue;
import io.singerpipes.testkit.rabbitmq.RabbitMqServer;
import io.singerpipes.testkit.stream.Messages;
import java.util.BitSet;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClickHouseToRabbitMqIT {
    private static final int ROWS = LongForm.IS_ON ? 1_000_000 : 100_000;

    @Test
    void theExampleSendsEachValidEntityOnce() {
        String output = Examples.run("legal-entities").stdout();

        assertThat(output.lines().filter(line -> line.startsWith("{\"UF_")))
                .containsExactly(
                        Messages.line(
                                "{'UF_BIN':'000140000001','UF_COMPANY_NAME':'ТОО \\'Пример\\'','UF_REGISTER_DATE':'2000-01-14'}"),
                        Messages.line("{'UF_BIN':'190540000002','UF_COMPANY_NAME':'Example Logistics LLP'}"),
                        Messages.line(
                                "{'UF_BIN':'240940000005','UF_COMPANY_NAME':'Example Newcomer JSC','UF_REGISTER_DATE':'2024-09-30'}"));
        assertThat(output.substring(output.indexOf("== rejected.jsonl"))).contains("12-34");
    }

    @Test
    void losesNothingToAKillOfEachProcessAndOfTheBroker() {
        RabbitMqServer broker = RabbitMqServer.shared();
        try (Folder folder = Folder.temporary();
                ClickHouseDatabase source = ClickHouseServer.shared().newDatabase();
                RabbitMqQueue queue = broker.newQueue().declare("classic")) {
            source.execute("CREATE TABLE t ENGINE = MergeTree ORDER BY id AS"
                    + " SELECT number AS id, leftPad(toString(number), 200, '.') AS name FROM numbers(" + ROWS + ")");
            Executable[] stages = {
                Executable.of("tap-clickhouse", source.config())
                        .with("{'tables':[{'name':'t','replication_key':'id'}]}"),
                Executable.of("singer-map", Json.NODES.objectNode()).with("{'fields':{'id':'ID','name':'NAME'}}"),
                Executable.of("target-rabbitmq", queue.config()).with("max_retries", 20)
            };

            for (int victim = 0; victim < stages.length; victim++) {
                try (KillablePipeline pipeline = new KillablePipeline(folder, stages)) {
                    pipeline.until(hasGrown(queue)).kill(victim);
                }
            }
            try (KillablePipeline pipeline = new KillablePipeline(folder, stages)) {
                pipeline.until(hasGrown(queue));
                broker.process().restart();
                pipeline.succeed();
                assertThat(pipeline.log()).contains("cannot publish stream t");
            }

            BitSet arrived = new BitSet();
            queue.drain(message -> {
                JsonNode body = Json.tree(message.getBody());
                assertThat(body.path("NAME").asString()).hasSize(200).endsWith("." + body.path("ID"));
                arrived.set(body.path("ID").asInt());
            });
            assertThat(arrived.nextClearBit(0))
                    .as("the first id that is missing")
                    .isEqualTo(ROWS);
        }
    }

    private static Callable<Boolean> hasGrown(RabbitMqQueue queue) {
        int goal = queue.ready() + (LongForm.IS_ON ? ROWS / 8 : 1);
        return () -> queue.ready() >= goal;
    }
}
