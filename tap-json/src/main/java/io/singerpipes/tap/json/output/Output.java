package io.singerpipes.tap.json.output;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.common.tap.DocumentSchema;
import io.singerpipes.common.tap.SourceStream;
import io.singerpipes.common.tap.Sync;
import io.singerpipes.tap.json.input.RawRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sends records, each after a SCHEMA that describes it. Once one has widened the schema, it waits here with those after
 * it, so that a target types its columns by many values and is not made to change them for each record.
 */
public final class Output {
    private static final int MOST_HELD_RECORDS = 1000;
    private static final int MOST_HELD_BYTES = 4 << 20;

    private final SourceStream stream;
    private final DocumentSchema schema;
    private final Sync sync;
    private final MessageWriter.Records records;
    private final List<byte[]> held = new ArrayList<>();
    private long heldBytes;

    public Output(SourceStream stream, DocumentSchema schema, Sync sync) {
        this.stream = stream;
        this.schema = schema;
        this.sync = sync;
        this.records = sync.records(stream.name(), null);
        if (schema.isConfigured()) {
            schema.announceOrRefuse(stream, sync);
        }
    }

    /** Sends a record, or rejects it. */
    public void send(RawRecord record) {
        String fault = record.fault();
        if (fault != null) {
            release();
            sync.reject(stream.name(), record.place(), record.deadLetter(), new BadRecordException(fault));
            return;
        }
        ByteBuffer json = record.oneLine(stream.optional());
        int start = json.arrayOffset() + json.position();
        if (schema.isAnnounced()) {
            records.write(json.array(), start, json.remaining());
            return;
        }
        held.add(Arrays.copyOfRange(json.array(), start, start + json.remaining()));
        heldBytes += json.remaining();
        if (held.size() >= MOST_HELD_RECORDS || heldBytes >= MOST_HELD_BYTES) {
            release();
        }
    }

    /** Sends the records that wait. */
    public void release() {
        if (!held.isEmpty()) {
            schema.announceOrRefuse(stream, sync);
            held.forEach(json -> records.write(json, 0, json.length));
            held.clear();
            heldBytes = 0;
        }
    }

    /** For when the input falls silent. */
    public void flush() {
        release();
        sync.flush();
    }

    public void checkpoint() {
        release();
        sync.checkpoint();
    }
}
