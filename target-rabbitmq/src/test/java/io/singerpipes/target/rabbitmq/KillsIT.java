package io.singerpipes.target.rabbitmq;

import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.process.Unchecked;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KillsIT extends OwnQueue {
    private static final int KILLS = LongForm.IS_ON ? 200 : 4;
    private static final int RECORDS_A_RUN = 1000;

    @Test
    void losesNothingToSeededKillsAndSignals() {
        Random random = new Random(1);
        Executable eager = target.with("max_batch_size", 50);
        int confirmed = 0;
        for (int run = 1; run <= KILLS; run++) {
            try (Running running = eager.start()) {
                running.send(schema(), state(confirmed))
                        .untilPrinted("{'n':" + confirmed + "}")
                        .send(linesAfter(confirmed, confirmed + RECORDS_A_RUN));
                Unchecked.run(() -> Thread.sleep(random.nextInt(200)));
                Outcome outcome = run % 4 == 0 ? running.terminate() : running.kill();
                confirmed = Json.tree(outcome.lastState()).path("n").asInt();
            }
        }
        int last = confirmed + RECORDS_A_RUN;
        try (Running running = eager.start()) {
            running.send(schema()).send(linesAfter(confirmed, last)).finish().succeeded();
        }

        assertThat(new HashSet<>(queue.bodies())).isEqualTo(new HashSet<>(bodies(last)));
    }

    /** What a tap sends on resuming, with a STATE after each record. */
    private static List<String> linesAfter(int position, int last) {
        return IntStream.rangeClosed(position + 1, last)
                .boxed()
                .flatMap(id -> Stream.of(record("{'id':" + id + "}"), state(id)))
                .toList();
    }
}
