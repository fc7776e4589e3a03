package io.singerpipes.pipe.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import io.singerpipes.pipe.definition.Definition;
import io.singerpipes.pipe.definition.StepDefinition;
import io.singerpipes.pipe.process.StepProcess;
import io.singerpipes.pipe.process.Workspace;
import io.singerpipes.pipe.state.Confirmations;
import io.singerpipes.pipe.state.SavedState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes the state from the file to the tap, and from the targets back to the file and to a tap that waits for it. */
final class StateKeeper implements AutoCloseable {
    /** The tap reads a file that has shrunk from its start, so this one need not grow for ever. */
    private static final long MOST_RECEIPT_BYTES = 16 << 20;

    private final Definition pipeline;
    private final @Nullable SavedState file;
    private final Confirmations confirmations;
    private ObjectNode initial = Json.NODES.objectNode();
    private @Nullable Path receipts;
    private String saved = "";
    private volatile @Nullable Instant savedAt;

    /** With {@code locked} false, as for a validation, the state is only read. */
    StateKeeper(Definition pipeline, boolean locked) {
        this.pipeline = pipeline;
        this.confirmations = new Confirmations(pipeline.branches().size());
        this.file =
                pipeline.stateFile().filter(any -> locked).map(SavedState::lock).orElse(null);
    }

    /** The tap, with its state and with the file from which tap-rabbitmq learns what it may acknowledge. */
    StepDefinition prepareTap(Workspace workspace) {
        StepDefinition tap = pipeline.tap();
        initial = pipeline.stateFile().map(SavedState::read).orElse(initial);
        if (!initial.isEmpty()) {
            tap = tap.withArguments(
                    "--state",
                    workspace.write("state.json", Json.compact(initial)).toString());
        }
        if (tap.is("tap-rabbitmq")) {
            receipts = workspace.write("confirmed.jsonl", new byte[0]);
            tap = tap.withSetting("confirmed_state_file", receipts.toString());
        }
        return tap;
    }

    ObjectNode initial() {
        return initial;
    }

    Confirmations confirmations() {
        return confirmations;
    }

    Optional<Instant> savedAt() {
        return Optional.ofNullable(savedAt);
    }

    /** Takes a line of a target's output. False if it is no state, as some targets also print their logs there. */
    boolean printed(int target, String line) {
        JsonNode printed = Json.object(line.getBytes(UTF_8)).orElse(null);
        if (printed == null) {
            return false;
        }
        if (printed.path("type").asString("").equals("STATE")
                && printed.path("value").isObject()) {
            confirmations.printed(target, printed.path("value"), Json.text(printed.path("value")));
        } else if (!printed.has("type") || !printed.has("stream")) {
            confirmations.printed(target, printed, line.strip());
        }
        return true;
    }

    void noteSteps(List<StepProcess> steps) {
        if (file != null) {
            file.noteSteps(steps.stream().map(StepProcess::pid).toList());
        }
    }

    /** Saves what the targets agree on, if that is new. The tap hears of it only once it is on disk. */
    void save() {
        String state = confirmations.agreed().orElse(saved);
        if (state.equals(saved)) {
            return;
        }
        saved = state;
        if (file != null) {
            file.save(state);
        }
        savedAt = Instant.now();
        if (receipts != null) {
            addReceipt(receipts, state);
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }

    private static void addReceipt(Path receipts, String state) {
        try {
            boolean full = Files.size(receipts) > MOST_RECEIPT_BYTES;
            Files.writeString(
                    receipts, state + "\n", full ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw RunException.cannot("write " + receipts, failure);
        }
    }
}
