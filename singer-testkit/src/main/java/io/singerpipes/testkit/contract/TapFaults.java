package io.singerpipes.testkit.contract;

import static io.singerpipes.testkit.contract.TapContract.MANY;
import static io.singerpipes.testkit.contract.TapContract.gaveEndMark;
import static io.singerpipes.testkit.contract.TapContract.ids;
import static io.singerpipes.testkit.contract.TapContract.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The part of {@link TapContract} in which the tap is stopped, or its surroundings fail. */
abstract class TapFaults {
    private static final int STOPS = LongForm.IS_ON ? 5 : 1;

    private final TapContract suite;

    /** The ids that precede some STATE, and so count as stored. */
    private final Set<Integer> stored = new HashSet<>();

    private JsonNode state = Json.NODES.objectNode();

    TapFaults(TapContract suite) {
        this.suite = suite;
    }

    @Test
    void losesNothingToKills() {
        assertNothingIsLost(PipedTap::kill);
    }

    @Test
    void losesNothingToSigterm() {
        assertNothingIsLost(PipedTap::terminate);
    }

    @Test
    void failsAtOnceWhenItsOutputClosesAndLosesNothing() {
        suite.add(rows(1, MANY));

        try (PipedTap tap = new PipedTap(suite.tap())) {
            tap.readRecords(10).closeOutput().failed("cannot write the output");
        }

        assertThat(new HashSet<>(ids(suite.tap().run().succeeded()))).hasSize(MANY);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void losesNothingWhenTheDiskUnderItsDeadLettersIsFull(@TempDir Path folder) throws IOException {
        Path letters = folder.resolve("dead.jsonl");
        suite.add(rows(1, 3));
        suite.addBadRow(4);
        suite.add(rows(5, 6));

        store(suite.tap().with("dead_letter_file", Folder.FULL_DISK).run().failed("dead_letter_file", "No space left"));
        store(suite.resumed(state).with("dead_letter_file", letters).run().succeeded());

        assertThat(stored).containsExactlyInAnyOrder(1, 2, 3, 5, 6);
        assertThat(Files.readAllLines(letters))
                .filteredOn(line -> line.contains("\"rejected\""))
                .hasSize(1);
    }

    @Test
    void readsMoreThanItsHeapHolds() {
        String note = "n".repeat(100_000);
        int count = LongForm.IS_ON ? 2000 : 100;
        for (int first = 1; first <= count; first += 100) {
            suite.add(rows(first, first + 99).stream()
                    .map(row -> row.put("note", note))
                    .toList());
        }

        Outcome outcome = suite.tap().withJavaOption("-Xmx128m").run().succeeded();

        assertThat(outcome.records())
                .hasSize(count)
                .allMatch(row -> row.path("note").asString().equals(note));
    }

    /** Stops runs at seeded points, each time resuming from the last STATE. A last run must bring all the rest. */
    private void assertNothingIsLost(Function<PipedTap, Outcome> stop) {
        Random random = new Random(1);
        suite.add(rows(1, MANY));

        for (int stops = 0; stops < STOPS && stored.size() < MANY; stops++) {
            try (PipedTap tap = new PipedTap(suite.resumed(state))) {
                Outcome stopped = stop.apply(tap.readRecords((int) (random.nextDouble(0.75) * (MANY - stored.size()))));
                assertThat(gaveEndMark(stopped) || stopped.status() != 0)
                        .as("a failure, or else the end mark")
                        .isTrue();
                store(stopped);
                assertThat(!gaveEndMark(stopped) || stored.size() == MANY)
                        .as("the end mark only after every row")
                        .isTrue();
            }
        }
        store(suite.resumed(state).run().succeeded());

        assertThat(stored.size()).as("the rows stored").isEqualTo(MANY);
    }

    private void store(Outcome run) {
        List<Integer> pending = new ArrayList<>();
        for (JsonNode message : run.lines()) {
            if (message.has("record")) {
                pending.add(message.at("/record/id").asInt());
            } else if (message.has("value")) {
                state = message.path("value");
                stored.addAll(pending);
                pending.clear();
            }
        }
    }
}
