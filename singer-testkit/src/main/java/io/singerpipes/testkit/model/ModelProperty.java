package io.singerpipes.testkit.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.process.Unchecked;
import io.singerpipes.testkit.stream.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.JsonNode;

/**
 * Runs random streams through a target, kills it at random, resumes from the last state that it printed, and compares
 * the store with the {@link Model} after each run. {@code -Dsingerpipes.long=true} makes it over 200 kills, and some 50 SIGTERMs.
 */
public abstract class ModelProperty {
    private static final int RUNS = 4;

    /**
     * A fresh, empty place in the store.
     *
     * @param facts the {@link Facts} of all that is stored of the stream {@code t}
     */
    public record Destination(Executable target, Supplier<List<String>> facts, Runnable drop) implements AutoCloseable {
        @Override
        public void close() {
            drop.run();
        }
    }

    protected abstract Destination newDestination();

    @Property(tries = 3, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void agreesWithTheModel(@ForAll long seed) {
        Random random = new Random(seed);
        for (int count = LongForm.IS_ON ? 44 : 1; count > 0; count--) {
            check(random.nextLong());
        }
    }

    private void check(long seed) {
        Random random = new Random(seed);
        RandomRuns runs = new RandomRuns(random);
        Model model = new Model();
        try (Destination destination = newDestination()) {
            for (int run = 0; run < RUNS; run++) {
                List<String> lines = runs.next();
                Executable target = destination
                        .target()
                        .with("max_batch_size", List.of(2, 5, 1000).get(random.nextInt(3)));
                List<String> rest = random.nextBoolean() ? lines : afterAKill(target, lines, random);
                if (!rest.isEmpty()) {
                    assertThat(target.run(rest).succeeded().lastState())
                            .isEqualTo(stateOf(lines.get(lines.size() - 1)));
                }
                model.apply(lines);
                assertThat(destination.facts().get())
                        .as(
                                "seed %d, run %d, resumed with %d lines:%n%s",
                                seed, run, rest.size(), String.join("\n", lines))
                        .containsExactlyInAnyOrderElementsOf(model.facts());
            }
        }
    }

    /** Kills a run, and gives what a tap would send on resuming. */
    private static List<String> afterAKill(Executable target, List<String> lines, Random random) {
        int sent = random.nextBoolean() ? lines.size() : 1 + random.nextInt(lines.size());
        long pause = random.nextInt(400);
        boolean politely = random.nextInt(5) == 0;
        String state;
        try (Running running = target.start()) {
            // The warning for this line shows that the process is up, however busy the machine is.
            running.send(Messages.line("{'type':'READY'}"))
                    .until(() -> running.stderr().contains("READY"))
                    .send(lines.subList(0, sent));
            if (sent == lines.size()) {
                running.endInput();
            }
            Unchecked.run(() -> Thread.sleep(pause));
            state = (politely ? running.terminate() : running.kill()).lastState();
        }
        int resumeAt = state.isEmpty()
                ? -1
                : lines.stream().map(ModelProperty::stateOf).toList().indexOf(state);
        if (resumeAt < 0) {
            return lines;
        }
        if (lines.get(0).contains("clean_first")) {
            assertThat(resumeAt)
                    .as("a replacement's STATE is printed only once it is live")
                    .isEqualTo(lines.size() - 1);
            return List.of();
        }
        List<String> before = lines.subList(0, resumeAt);
        List<String> rest = new ArrayList<>();
        before.stream()
                .filter(line -> line.contains("\"SCHEMA\""))
                .reduce((first, second) -> second)
                .ifPresent(rest::add);
        before.stream().filter(line -> line.contains("\"ACTIVATE_VERSION\"")).forEach(rest::add);
        rest.addAll(lines.subList(resumeAt, lines.size()));
        return rest;
    }

    private static String stateOf(String line) {
        JsonNode message = Json.tree(line);
        return message.has("value") ? Json.text(message.path("value")) : "";
    }
}
