package io.singerpipes.tap.rabbitmq.message;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.tap.DocumentSchema;
import io.singerpipes.common.tap.SourceStream;
import io.singerpipes.common.tap.Sync;
import java.time.Duration;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.node.ObjectNode;

/** Writes messages as the stream's records, and the STATEs that cover them. */
public final class Printer {
    private static final Duration PULSE = Duration.ofSeconds(1);

    private final SourceStream stream;
    private final Sync sync;
    private final DocumentSchema schema;
    private final MessageWriter.Records records;
    private final MessageWriter.Records deletions;
    private final ObjectNode bookmark;
    private final Stopwatch sinceState = new Stopwatch();
    private final Stopwatch sinceFirstWaiting = new Stopwatch();
    private long messages;
    private long messagesAtState;
    private long messagesAtFlush;

    /** A message as a record's body, or the reason why it cannot be one. */
    private record Reading(
            QueueMessage message, byte[] body, @Nullable BadRecordException fault) {}

    public Printer(Settings settings, SourceStream stream, Sync sync) {
        this.stream = stream;
        this.sync = sync;

        this.records = sync.records(stream.name(), null);
        this.deletions = sync.deletions(stream.name());
        this.bookmark = sync.bookmark(stream.id());
        this.schema = new DocumentSchema(settings.find(RecordSettings.SCHEMA), bookmark);
        if (schema.isConfigured()) {
            schema.announceOrRefuse(stream, sync);
        }
    }

    public String streamId() {
        return stream.id();
    }

    /** The stream's part of the state, which every STATE carries as it then is. */
    public ObjectNode bookmark() {
        return bookmark;
    }

    /** How many messages this run has printed or set aside. */
    public long messages() {
        return messages;
    }

    /**
     * Prints a round of messages and then a STATE. One SCHEMA serves the whole round, which spares the target a change of
     * its table for each new field.
     *
     * @param flushEvery the target is asked to write after this many messages
     * @param advance is told the index of each message that is dealt with, and moves the bookmark past it
     */
    public void print(List<QueueMessage> round, long flushEvery, IntConsumer advance) {
        List<Reading> readings = round.stream().map(this::read).toList();
        for (int index = 0; index < readings.size(); index++) {
            write(readings.get(index));
            if (messages++ == messagesAtFlush) {
                sinceFirstWaiting.restart();
            }
            advance.accept(index);
            if (messages - messagesAtFlush >= flushEvery) {
                checkpointNow();
            }
        }
        if (messages > messagesAtState) {
            checkpoint();
        }
    }

    /** Sends a STATE that asks the target to write now. */
    public void checkpointNow() {
        sync.checkpointNow();
        messagesAtFlush = messages;
        stateSent();
    }

    /** Asks the target to write, if a message that it was not yet asked for was printed at least {@code ago}. */
    public void checkpointNowIfWaiting(Duration ago) {
        if (messages > messagesAtFlush && sinceFirstWaiting.hasPassed(ago)) {
            checkpointNow();
        }
    }

    /** Repeats the STATE now and then. Only a write finds out that the target has gone. */
    public void pulse() {
        if (sinceState.hasPassed(PULSE)) {
            checkpoint();
        }
    }

    private void checkpoint() {
        sync.checkpoint();
        stateSent();
    }

    private void stateSent() {
        messagesAtState = messages;
        sinceState.restart();
    }

    private Reading read(QueueMessage message) {
        try {
            byte[] body = MessageBody.toRecord(message, stream.optional());
            if (!schema.isConfigured()) {
                try (JsonParser parser = Json.open(body)) {
                    schema.observe(parser);
                }
            }
            return new Reading(message, body, null);
        } catch (BadRecordException fault) {
            return new Reading(message, message.body(), fault);
        }
    }

    private void write(Reading reading) {
        try {
            if (reading.fault() != null) {
                throw reading.fault();
            }
            if (!schema.isAnnounced()) {
                schema.announce(stream, sync).ifPresent(key -> {
                    throw new BadRecordException("the key " + Json.quote(key) + " is missing or null");
                });
            }
            (reading.message().isDeletion() ? deletions : records).write(reading.body(), 0, reading.body().length);
        } catch (BadRecordException fault) {
            sync.reject(stream.name(), "message " + (messages + 1), MessageBody.toDeadLetter(reading.message()), fault);
        }
    }
}
