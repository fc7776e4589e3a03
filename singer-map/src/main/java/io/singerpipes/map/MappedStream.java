package io.singerpipes.map;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.ExponentException;
import io.singerpipes.common.json.JsonBuffer;
import io.singerpipes.common.log.Counter;
import io.singerpipes.common.log.Notices;
import io.singerpipes.common.protocol.Message;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.schema.SchemaResolver;
import io.singerpipes.map.plan.Mapping;
import io.singerpipes.map.plan.Plan;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One stream's way through a run: its SCHEMAs, records and deletes. */
final class MappedStream {
    private final String name;
    private final MapSettings settings;
    private final @Nullable Mapping mapping;
    private final MapRun.Outputs outputs;
    private final RecordWriter writer;
    private final Notices notices;
    private final Counter records;
    private final Counter skipped;
    private final Counter rejected;
    private final JsonBuffer body = new JsonBuffer();
    private Message.@Nullable Schema input;
    private @Nullable Plan plan;
    private @Nullable ObjectNode lastSchema;

    MappedStream(String name, MapSettings settings, MapRun.Outputs outputs) {
        this.name = name;
        this.settings = settings;
        this.mapping = settings.mapping(name).orElse(null);
        this.outputs = outputs;
        this.writer = new RecordWriter(outputs.messages(), name, settings.newName(name));
        this.notices = new Notices("stream " + name);
        this.records = outputs.metrics().records(name);
        this.skipped = outputs.metrics().counter(name, "skipped_record");
        this.rejected = outputs.metrics().counter(name, "bad_record");
    }

    /** The SCHEMA that went out last. */
    Optional<ObjectNode> lastSchema() {
        return Optional.ofNullable(lastSchema);
    }

    void define(Message.Schema schema) {
        boolean repeated = input != null && input.members().equals(schema.members());
        input = schema;
        if (mapping != null && !repeated) {
            plan = mapping.plan(SchemaResolver.resolve(schema.schema()), notices);
        }
        lastSchema = outputSchema();
        if (lastSchema.equals(schema.members())) {
            outputs.messages().write(schema.line());
        } else {
            outputs.messages().write(lastSchema);
        }
    }

    void accept(RecordMessage record) {
        if (mapping == null) {
            writer.write(record);
            records.increment();
        } else if (plan == null) {
            throw new RunException(record.line().place() + ": a record of stream " + name + " came before its SCHEMA");
        } else {
            map(record, plan);
        }
    }

    private void map(RecordMessage record, Plan plan) {
        body.truncate(0);
        Plan.Result result;
        try {
            result = plan.map(record, body);
        } catch (BadRecordException bad) {
            reject(record, bad);
            return;
        } catch (ExponentException endless) {
            reject(record, endless.asBadRecord());
            return;
        }
        if (result == Plan.Result.SKIPPED) {
            skipped.increment();
            return;
        }
        if (result == Plan.Result.WIDENED) {
            announce();
        }
        writer.write(record, body.bytes(), 0, body.size());
        records.increment();
    }

    private void reject(RecordMessage record, BadRecordException bad) {
        outputs.badRecords().reject(requireNonNull(input).members(), record, bad);
        if (rejected.total() == 1 && records.total() == 0) {
            announce();
        }
    }

    private void announce() {
        lastSchema = outputSchema();
        outputs.messages().write(lastSchema);
    }

    private ObjectNode outputSchema() {
        ObjectNode message = SchemaMessage.rewrite(requireNonNull(input), plan, settings.keys(name), notices);
        if (rejected.total() > 0 && records.total() == 0) {
            message.put(Message.Schema.RECORDS_REJECTED, true);
        }
        return message.put("stream", settings.newName(name));
    }
}
