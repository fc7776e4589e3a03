package io.singerpipes.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.contract.LongForm;
import java.util.List;
import org.junit.jupiter.api.Test;

class KafkaExamplesIT {
    @Test
    void theDeduplicationKeepsTheFirstOfEachEvent() {
        assertThat(rows("kafka-deduplication"))
                .containsExactly(
                        "e1|u1|sign_in|2024-05-01 10:00:00",
                        "e2|u2|search|2024-05-01 10:00:04",
                        "e3|u1|purchase|2024-05-01 10:02:30");
    }

    @Test
    @LongForm
    void theJoinGivesEachOrderItsUsersLatestPlan() {
        assertThat(rows("kafka-join")).containsExactly("1|19.99|u1|premium", "2|5.25|u2|basic");
    }

    /** The rows of the table that an example prints. */
    private static List<String> rows(String example) {
        return Examples.run(example)
                .stdout()
                .lines()
                .filter(line -> line.startsWith("│"))
                .map(line -> line.substring(1, line.length() - 1).strip().replaceAll(" *│ *", "|"))
                .toList();
    }
}
