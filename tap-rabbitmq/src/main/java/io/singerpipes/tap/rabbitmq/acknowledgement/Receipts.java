package io.singerpipes.tap.rabbitmq.acknowledgement;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.tap.StateFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** What the target has confirmed of one sequence of messages, and the deadline for the rest. */
final class Receipts {
    private final Path file;
    private final String stream;
    private final Duration timeout;
    private final StateFileTail tail;
    private final Stopwatch sinceLook = new Stopwatch();
    private Mark sent = new Mark("", 0);
    private long confirmed;
    /** It outlasts a sequence, or a broker that keeps closing the channel would put the deadline off for ever. */
    private Duration waited = Duration.ZERO;

    Receipts(Path file, String stream, Duration timeout) {
        this.file = file;
        this.stream = stream;
        this.timeout = timeout;
        this.tail = new StateFileTail(file);
    }

    /** The mark in the last state that the file held before this run. */
    Mark earlier() {
        return markIn(Files.exists(file) ? StateFile.read(file) : Json.NODES.objectNode());
    }

    /** Notes that a STATE will carry {@code mark}. One with another id starts a new sequence. */
    void expect(Mark mark) {
        if (!mark.id().equals(sent.id()) || !arePending()) {
            confirmed = mark.id().equals(sent.id()) ? confirmed : 0;
            sinceLook.restart();
        }
        sent = mark;
    }

    boolean arePending() {
        return confirmed < sent.position();
    }

    /** Looks at the file, and gives the furthest position that is confirmed. */
    long confirmed() {
        if (!arePending()) {
            return confirmed;
        }
        waited = waited.plus(sinceLook.elapsed());
        sinceLook.restart();
        for (JsonNode state : tail.read()) {
            Mark mark = markIn(state);
            if (mark.id().equals(sent.id()) && mark.position() > confirmed && mark.position() <= sent.position()) {
                confirmed = mark.position();
                waited = Duration.ZERO;
            }
        }
        if (waited.compareTo(timeout) > 0) {
            waited = Duration.ZERO;
            throw new RunException(
                    "no STATE has reached " + file + " for " + timeout.toSeconds()
                            + " s (confirm_timeout), so " + (sent.position() - confirmed) + " messages will come again."
                            + " The target must add its output to that file, and must not hold STATE back until its input ends.");
        }
        return confirmed;
    }

    private Mark markIn(JsonNode state) {
        return Mark.in(state.path("bookmarks").path(stream));
    }
}
