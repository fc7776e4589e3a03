package io.singerpipes.common.target;

import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.ExponentException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.log.Counter;
import io.singerpipes.common.log.Notices;
import io.singerpipes.common.protocol.Message;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.schema.RecordValidator;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.value.Scalars;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.sym.PropertyNameMatcher;

/** One stream's way through a run: its SCHEMAs, records and deletes. */
final class StreamLoad implements SinkContext {
    private static final PropertyNameMatcher DELETED_AT = Json.matcher(List.of(RecordMetadata.DELETED_AT.column()));

    private final Settings settings;
    private final BadRecords badRecords;
    private final Notices notices;
    private final Counter records;
    private final Counter rejected;
    private final Counter deletes;
    private final Sink sink;
    private final Batcher.Lane lane;
    private final @Nullable Removals removals;
    private final boolean hardDelete;
    private final AtomicLong refusedByStore = new AtomicLong();
    private volatile StreamDefinition definition;
    private @Nullable RecordValidator validator;

    StreamLoad(Message.Schema schema, Load.Parts run) {
        String name = schema.stream();
        this.settings = run.settings();
        this.badRecords = run.badRecords();
        this.notices = new Notices("stream " + name);
        this.records = run.metrics().records(name);
        this.deletes = run.metrics().counter(name, "delete");
        this.rejected = run.metrics().counter(name, "bad_record");
        this.hardDelete = settings.get(TableSettings.HARD_DELETE);
        this.definition = StreamDefinition.of(schema, settings, StreamDefinition.Replacement.NONE);
        this.sink = run.store().open(this);
        this.lane = run.batcher().new Lane(sink, run.metrics().counter(name, "batch"));
        this.removals = sink instanceof TableSink table ? new Removals(name, table, lane, run.checkpoints()) : null;
    }

    /** Hands the first SCHEMA to the sink. */
    void start() {
        apply(definition);
    }

    void redefine(Message.Schema schema) {
        if (!schema.members().equals(definition.message())) {
            StreamDefinition next = StreamDefinition.of(schema, settings, definition.replacement());
            if (removals != null && next.replacement() != definition.replacement() && records.total() > 0) {
                throw new RunException("clean_first came after records of this run, which it would erase");
            }
            lane.drain();
            apply(next);
        }
    }

    void accept(RecordMessage record) {
        try {
            if (record.isDeletion() || (hardDelete && isMarkedDeleted(record))) {
                delete(record);
            } else {
                add(record);
            }
            records.increment();
            lane.grew();
        } catch (BadRecordException bad) {
            badRecords.reject(definition.message(), record, bad);
        } catch (ExponentException endless) {
            badRecords.reject(definition.message(), record, endless.asBadRecord());
        }
    }

    void activate(long version) {
        if (removals != null && definition.isManaged() && !definition.message().has(Message.Schema.REPLAY)) {
            removals.activate(version);
        }
    }

    /** Fails if finishing would leave a table that has rows with none. */
    void refuseToEmpty() {
        if (removals != null && removals.wouldEmptyTable()) {
            throw new RunException("stream " + definition.name() + ": neither a record nor a STATE came, so the tap may"
                    + " have failed, and table " + definition.table()
                    + " is not emptied. A STATE confirms an empty stream.");
        }
    }

    /** Starts what waits for the input to end well. */
    void finish() {
        if (removals != null) {
            boolean anyBad = rejected.total() > 0 || definition.message().has(Message.Schema.RECORDS_REJECTED);
            boolean allBad = anyBad && records.total() == refusedByStore.get();
            lane.then(() -> removals.finish(allBad));
        }
    }

    void abandon() {
        if (removals != null) {
            removals.abandon();
        }
    }

    @Override
    public StreamDefinition definition() {
        return definition;
    }

    @Override
    public void drain() {
        lane.drain();
    }

    @Override
    public Notices notices() {
        return notices;
    }

    @Override
    public boolean setsBadRecordsAside() {
        return badRecords.areSetAside();
    }

    @Override
    public void reject(RecordMessage record, BadRecordException reason) {
        badRecords.reject(definition.message(), record, reason);
        refusedByStore.incrementAndGet();
    }

    @Override
    public void endRowOfRejects() {
        badRecords.endStreak(definition.name());
    }

    private void apply(StreamDefinition next) {
        if (!next.isManaged()
                && (next.replacement() != StreamDefinition.Replacement.NONE
                        || next.cleaningColumn().isPresent())) {
            throw new RunException((next.cleaningColumn().isPresent()
                            ? "cleaning_column"
                            : "clean_first, update_streams or load_method: overwrite")
                    + " cannot be applied to a table with managed: false");
        }
        validator = settings.get(TargetSettings.VALIDATE_RECORDS)
                ? new RecordValidator(next.message().path("schema"))
                : null;
        if (removals != null) {
            removals.expect(next);
        }
        definition = next;
        sink.define(next);
    }

    private void add(RecordMessage record) {
        if (validator != null) {
            validator.check(Json.tree(record.body()));
        }
        sink.add(record);
        if (removals != null) {
            removals.added(record);
        }
    }

    private void delete(RecordMessage record) {
        if (!definition.isManaged()) {
            throw new RunException(record.line().place() + ", stream " + definition.name() + ": a delete"
                    + " (DELETED_RECORD or hard_delete) cannot be applied to a table with managed: false");
        }
        if (removals != null && definition.keys().isEmpty()) {
            throw new BadRecordException("a delete needs key_properties, and the stream is loaded without");
        }
        sink.delete(record);
        deletes.increment();
    }

    private static boolean isMarkedDeleted(RecordMessage record) {
        JsonParser body = record.body();
        for (int match = body.nextNameMatch(DELETED_AT);
                match != PropertyNameMatcher.MATCH_END_OBJECT;
                match = body.nextNameMatch(DELETED_AT)) {
            JsonToken value = body.nextToken();
            if (match == 0) {
                return value != JsonToken.VALUE_NULL && !Scalars.standsForNull(body);
            }
            body.skipChildren();
        }
        return false;
    }
}
