package io.singerpipes.common.target;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.checkpoint.Checkpoints;
import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.log.Metrics;
import io.singerpipes.common.log.Notices;
import io.singerpipes.common.protocol.EndPromise;
import io.singerpipes.common.protocol.Message;
import io.singerpipes.common.protocol.MessageReader;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.settings.Settings;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a target: every message of the input, applied to a store in order. */
public final class Load {
    private static final Logger LOG = LoggerFactory.getLogger(Load.class);

    private final Parts parts;
    private final Map<String, StreamLoad> streams = new LinkedHashMap<>();
    private final Notices unknownTypes = new Notices("input");
    private final EndPromise endPromise = new EndPromise();
    private boolean sawRecordOrState;

    /** Versions that were activated before their stream's SCHEMA, as some older taps do. */
    private final Map<String, Long> earlyVersions = new LinkedHashMap<>();

    /** Set when ACTIVE_STREAMS left out a stream that this run loads, which is then retired at the end. */
    private @Nullable Set<String> activeAtTheEnd;

    /** What the streams of a run share. */
    record Parts(
            Settings settings,
            Store store,
            Batcher batcher,
            Checkpoints checkpoints,
            BadRecords badRecords,
            Metrics metrics) {}

    private Load(Parts parts) {
        this.parts = parts;
    }

    /** Loads {@code in} into {@code store}, and writes each confirmed state to {@code out}. */
    public static void run(Settings settings, Store store, InputStream in, OutputStream out) {
        try (Metrics metrics = new Metrics();
                BadRecords badRecords = new BadRecords(settings, metrics);
                MessageWriter states = new MessageWriter(out);
                MessageReader messages = new MessageReader(in, settings)) {
            Checkpoints checkpoints = new Checkpoints(state -> {
                badRecords.sync();
                states.write(state);
                states.flush();
            });
            try (Batcher batcher = new Batcher(settings, store, checkpoints)) {
                new Load(new Parts(settings, store, batcher, checkpoints, badRecords, metrics)).load(messages);
            }
        }
    }

    private void load(MessageReader messages) {
        try {
            messages.forEach(this::accept, parts.batcher()::tick);
            finish();
        } catch (RuntimeException failure) {
            salvage(parts.batcher()::drain, failure);
            streams.values().forEach(stream -> salvage(stream::abandon, failure));
            throw failure;
        }
    }

    private void accept(Message message) {
        if (message instanceof RecordMessage record) {
            sawRecordOrState = true;
            streamOf(record).accept(record);
        } else if (message instanceof Message.State state) {
            accept(state);
        } else if (message instanceof Message.Schema schema) {
            accept(schema);
        } else if (message instanceof Message.ActivateVersion activation) {
            accept(activation);
        } else if (message instanceof Message.ActiveStreams active) {
            accept(active);
        } else if (message instanceof Message.Unknown unknown) {
            unknownTypes.once(unknown.type(), "is not a message type that this target knows, and is skipped");
        }
    }

    private void accept(Message.State state) {
        sawRecordOrState = true;
        endPromise.note(state);
        if (state.value() != null) {
            parts.checkpoints().state(state.value());
        }
        if (state.flush()) {
            parts.batcher().flush();
        }
    }

    private void accept(Message.Schema schema) {
        endPromise.note(schema);
        try {
            StreamLoad known = streams.get(schema.stream());
            if (known != null) {
                known.redefine(schema);
                return;
            }
            StreamLoad stream = new StreamLoad(schema, parts);
            streams.put(schema.stream(), stream);
            stream.start();
        } catch (RunException failure) {
            throw schema.refusal(failure);
        }
        if (activeAtTheEnd != null) {
            activeAtTheEnd.add(schema.stream());
        }
        Long version = earlyVersions.remove(schema.stream());
        if (version != null) {
            requireNonNull(streams.get(schema.stream())).activate(version);
        }
    }

    private void accept(Message.ActivateVersion activation) {
        StreamLoad stream = streams.get(activation.stream());
        if (stream == null) {
            earlyVersions.merge(activation.stream(), activation.version(), Math::max);
        } else {
            stream.activate(activation.version());
        }
    }

    private void accept(Message.ActiveStreams active) {
        Set<String> spared = new HashSet<>(active.streams());
        activeAtTheEnd = spared.addAll(streams.keySet()) ? new HashSet<>(active.streams()) : null;
        parts.batcher().drain();
        parts.store().retireAllBut(spared);
    }

    private StreamLoad streamOf(RecordMessage record) {
        StreamLoad stream = streams.get(record.stream());
        if (stream == null) {
            throw new RunException(
                    record.line().place() + ": a record of stream " + record.stream() + " came before its SCHEMA");
        }
        return stream;
    }

    private void finish() {
        endPromise.requireKept();
        parts.batcher().drain();
        if (!sawRecordOrState) {
            streams.values().forEach(StreamLoad::refuseToEmpty);
        }
        streams.values().forEach(StreamLoad::finish);
        parts.batcher().drain();
        if (activeAtTheEnd != null) {
            parts.store().retireAllBut(activeAtTheEnd);
        }
        earlyVersions
                .keySet()
                .forEach(stream ->
                        LOG.warn("stream {} had ACTIVATE_VERSION but no SCHEMA, so nothing was removed", stream));
        for (String stream : parts.settings().get(TableSettings.UPDATE_STREAMS)) {
            if (!streams.containsKey(stream)) {
                LOG.warn("update_streams names {}, which the input does not have", stream);
            }
        }
    }

    /** Does what can still be done after a failure, without hiding that failure. */
    private static void salvage(Runnable step, RuntimeException failure) {
        try {
            step.run();
        } catch (RuntimeException further) {
            if (!String.valueOf(failure.getMessage()).contains(String.valueOf(further.getMessage()))) {
                LOG.warn("while stopping: {}", further.getMessage());
            }
        }
    }
}
