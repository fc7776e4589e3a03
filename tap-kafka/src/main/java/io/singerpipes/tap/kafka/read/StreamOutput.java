package io.singerpipes.tap.kafka.read;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.JsonBuffer;
import io.singerpipes.common.log.Counter;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.common.tap.SourceStream;
import io.singerpipes.common.tap.Sync;
import io.singerpipes.tap.kafka.config.KafkaField;
import io.singerpipes.tap.kafka.record.KafkaFields;
import io.singerpipes.tap.kafka.record.KafkaMessage;
import io.singerpipes.tap.kafka.record.RecordFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Writes one stream: its SCHEMAs, records, deletes and bad records. */
public final class StreamOutput {
    /** The counter of the tombstones that are not deletes. */
    public static final String SKIPPED_TOMBSTONE = "skipped_tombstone";

    private final Sync sync;
    private final SourceStream stream;
    private final RecordFormat format;
    private final MessageWriter.Records records;
    private final MessageWriter.Records deletions;
    private final boolean keyedByMessage;
    private final JsonBuffer buffer = new JsonBuffer();

    /** Announces the stream. */
    public StreamOutput(Sync sync, SourceStream stream, RecordFormat format) {
        this.sync = sync;
        this.stream = stream;
        this.format = format;
        this.records = sync.records(stream.name(), null);
        this.deletions = sync.deletions(stream.name());
        this.keyedByMessage = stream.keys().equals(KafkaField.MESSAGE_KEY);
        announce();
    }

    /** The stream's part of the state. */
    public ObjectNode bookmark() {
        return sync.bookmark(stream.id());
    }

    /** One of the stream's counts. Any thread may use it. */
    public Counter counter(String what) {
        return sync.metrics().counter(stream.name(), what);
    }

    /** Writes a message of {@code topic}, with the right message of a join if one matched. */
    public void write(String topic, KafkaMessage message, @Nullable KafkaMessage match) {
        buffer.truncate(0);
        try {
            if (keyedByMessage && message.key() == null) {
                throw new BadRecordException("the message has no key");
            }
            if (message.value() != null) {
                if (format.write(message, match, buffer)) {
                    announce();
                }
                records.write(buffer.bytes(), 0, buffer.size());
            } else if (keyedByMessage) {
                format.writeKey(message, buffer);
                deletions.write(buffer.bytes(), 0, buffer.size());
            } else {
                counter(SKIPPED_TOMBSTONE).increment();
            }
        } catch (BadRecordException reason) {
            reject(topic, message, reason);
        }
    }

    /** Sets a message aside, or ends the run. */
    public void reject(String topic, KafkaMessage message, BadRecordException reason) {
        String place = "topic " + topic + ", partition " + message.partition() + ", offset " + message.offset();
        sync.reject(stream.name(), place, KafkaFields.salvage(message), reason);
    }

    private void announce() {
        sync.announce(stream.name(), format.schema(), stream.keys());
    }
}
