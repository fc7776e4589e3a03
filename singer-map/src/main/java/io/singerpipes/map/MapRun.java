package io.singerpipes.map;

import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.log.Metrics;
import io.singerpipes.common.protocol.EndPromise;
import io.singerpipes.common.protocol.Message;
import io.singerpipes.common.protocol.MessageReader;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.settings.Settings;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** One run: each message of the input is mapped or passed on, in order. */
final class MapRun {
    private static final Logger LOG = LoggerFactory.getLogger(MapRun.class);

    private final MapSettings settings;
    private final Outputs outputs;
    private final Map<String, MappedStream> streams = new LinkedHashMap<>();
    private final Map<String, String> byNewName = new HashMap<>();
    private final EndPromise endPromise = new EndPromise();

    /** Where the streams of a run write to. */
    record Outputs(MessageWriter messages, BadRecords badRecords, Metrics metrics) {}

    private MapRun(MapSettings settings, Outputs outputs) {
        this.settings = settings;
        this.outputs = outputs;
    }

    static void run(Settings settings, MapSettings mappings, InputStream in, OutputStream out) {
        try (Metrics metrics = new Metrics();
                BadRecords badRecords = new BadRecords(settings, metrics);
                MessageWriter writer = new MessageWriter(out);
                MessageReader reader = new MessageReader(in, settings)) {
            new MapRun(mappings, new Outputs(writer, badRecords, metrics)).map(reader);
        }
    }

    private void map(MessageReader reader) {
        try {
            reader.forEach(this::accept, outputs.messages()::flush);
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (!endPromise.isOpen()) {
                signalFailure();
            }
            throw failure;
        }
        endPromise.requireKept();
        for (String stream : settings.namedStreams()) {
            if (!streams.containsKey(stream)) {
                LOG.warn("streams names {}, which the input does not have", stream);
            }
        }
    }

    /**
     * A target cannot tell a failure here from the end of the input, and would replace a table with half of its rows.
     * A promise of an end mark that never comes tells it.
     */
    private void signalFailure() {
        streams.values().stream()
                .flatMap(stream -> stream.lastSchema().stream())
                .findFirst()
                .ifPresent(schema -> outputs.messages().write(schema.put(Message.Schema.END_PROMISED, true)));
    }

    private void accept(Message message) {
        if (message instanceof RecordMessage record) {
            stream(record.stream()).accept(record);
        } else if (message instanceof Message.Schema schema) {
            accept(schema);
        } else if (message instanceof Message.State state) {
            endPromise.note(state);
            outputs.badRecords().sync();
            outputs.messages().write(state.line());
        } else {
            passOn(message);
        }
    }

    private void accept(Message.Schema schema) {
        MappedStream stream = stream(schema.stream());
        try {
            stream.define(schema);
        } catch (RunException failure) {
            throw schema.refusal(failure);
        }
        endPromise.note(schema);
    }

    /** Any other message, known or not, changes only in the names of streams. */
    private void passOn(Message message) {
        ObjectNode original = (ObjectNode) Json.tree(message.line().copy().bytes());
        ObjectNode renamed = original.deepCopy();
        original.path("stream").stringValueOpt().ifPresent(name -> renamed.put("stream", settings.newName(name)));
        if (message instanceof Message.ActiveStreams active) {
            active.streams().stream().map(settings::newName).forEach(renamed.putArray("streams")::add);
        }
        if (renamed.equals(original)) {
            outputs.messages().write(message.line());
        } else {
            outputs.messages().write(renamed);
        }
    }

    private MappedStream stream(String name) {
        MappedStream stream = streams.get(name);
        if (stream == null) {
            String other = byNewName.putIfAbsent(settings.newName(name), name);
            if (other != null) {
                throw new RunException("the streams " + other + " and " + name + " would both be named "
                        + settings.newName(name) + ". Set rename for one stream, under streams.");
            }
            stream = new MappedStream(name, settings, outputs);
            streams.put(name, stream);
        }
        return stream;
    }
}
