package io.singerpipes.target.postgres;

import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.schema;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.contract.LongForm;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Batches that are large enough to be copied straight into their table, and to span many buffers. */
class LargeBatchesIT extends PostgresTest {
    private static final int RECORDS = LongForm.IS_ON ? 2_000_000 : 60_000;

    @Test
    void keepsTheLastRecordOfEachKeyInASmallHeap() {
        Random random = new Random(1);
        Map<Integer, String> last = new TreeMap<>();
        List<String> lines = stream(schema("v", TEXT), RECORDS, number -> {
            int key = number <= RECORDS / 2 ? number : random.nextInt(RECORDS);
            String value = number + "x".repeat(random.nextInt(number % 5000 == 0 ? 300_000 : 100));
            last.put(key, value);
            return "{'id':" + key + ",'v':'" + value + "'}";
        });

        target.withVariable("JAVA_OPTS", "-Xmx128m")
                .with("max_batch_size", RECORDS / 6)
                .run(lines)
                .succeeded();

        assertThat(database.rows("SELECT v FROM t ORDER BY id").equals(List.copyOf(last.values())))
                .isTrue();
    }
}
