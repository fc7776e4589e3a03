package io.singerpipes.tap.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.tap.kafka.Model.Event;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Seeded events go through a real pipeline in several runs, and must come out as the {@link Model} says. */
class ModelIT {
    private static final Duration DEDUPLICATION = Duration.ofMinutes(2);
    private static final Duration LEFT_WINDOW = Duration.ofMinutes(1);
    private static final Duration RIGHT_WINDOW = Duration.ofSeconds(90);
    private static final int PARTITIONS = 2;
    private static final int RUNS = 2;

    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic orders = kafka.topic("orders", PARTITIONS);
    private final KafkaTopic users = kafka.topic("users", PARTITIONS);

    static LongStream seeds() {
        return LongStream.rangeClosed(1, LongForm.IS_ON ? 12 : 1);
    }

    /** The two lowest bits of the seed say which topics are deduplicated. */
    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithTheModel(long seed) {
        boolean uniqueOrders = (seed & 1) != 0;
        boolean uniqueUsers = (seed & 2) != 0;
        List<Event> events = Model.events(new Random(seed), 3000, PARTITIONS, KafkaFixture.START.toEpochMilli(), 4);
        Executable tap = tap(uniqueOrders, uniqueUsers);

        List<String> pairs = new ArrayList<>();
        Executable next = tap;
        for (int run = 0; run < RUNS; run++) {
            send(events.subList(run * events.size() / RUNS, (run + 1) * events.size() / RUNS));
            if (run == RUNS - 1) {
                closeAllWindows(events.get(events.size() - 1).time());
            }
            Outcome outcome = next.run().succeeded();
            outcome.records().stream()
                    .map(this::pair)
                    .filter(pair -> !pair.startsWith("-"))
                    .forEach(pairs::add);
            next = kafka.after(outcome, tap);
        }

        List<Event> lefts = Model.side(events, true);
        List<Event> rights = Model.side(events, false);
        List<String> expected = Model.join(
                uniqueOrders ? Model.deduplicate(lefts, DEDUPLICATION) : lefts,
                LEFT_WINDOW,
                uniqueUsers ? Model.deduplicate(rights, DEDUPLICATION) : rights,
                RIGHT_WINDOW);
        assertThat(expected).anyMatch(pair -> pair.endsWith("none")).anyMatch(pair -> !pair.endsWith("none"));
        assertThat(pairs).containsExactlyInAnyOrderElementsOf(expected);
    }

    private Executable tap(boolean uniqueOrders, boolean uniqueUsers) {
        String unique = "," + KafkaFixture.deduplication(DEDUPLICATION.toSeconds() + "s");
        return kafka.tap()
                .with("{'topics':[{'name':'%s'%s},{'name':'%s'%s}]}"
                        .formatted(orders.name(), uniqueOrders ? unique : "", users.name(), uniqueUsers ? unique : ""))
                .with("""
                        {'join':{'enabled':true,'type':'temporal','keep_unmatched':true,'sources':[
                          {'source_id':'%s','join_key':'key','time_window':'%ss','orientation':'left'},
                          {'source_id':'%s','join_key':'key','time_window':'%ss','orientation':'right'}]}}
                        """.formatted(orders.name(), LEFT_WINDOW.toSeconds(), users.name(), RIGHT_WINDOW.toSeconds()));
    }

    private void send(List<Event> events) {
        orders.send(events.stream()
                .map(event ->
                        (event.isLeft() ? orders : users).message(event.partition(), event.time(), event.json())));
    }

    /** Moves every partition's time on, with messages that the model does not know. */
    private void closeAllWindows(long last) {
        long later = last + Duration.ofDays(1).toMillis();
        send(IntStream.range(0, 2 * PARTITIONS)
                .mapToObj(index -> new Event(-1, index < PARTITIONS, index % PARTITIONS, later, "end", "end"))
                .toList());
    }

    private String pair(JsonNode record) {
        return record.path(orders.name()).path("serial").asString() + "+"
                + record.path(users.name()).path("serial").asString("none");
    }
}
