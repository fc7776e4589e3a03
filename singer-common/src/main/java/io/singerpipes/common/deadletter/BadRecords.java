package io.singerpipes.common.deadletter;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.log.Metrics;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** Decides the fate of each bad record. Any thread may call it. */
public final class BadRecords implements AutoCloseable {
    public static final Setting<Path> DEAD_LETTER_FILE = Setting.path("dead_letter_file")
            .help("A file that bad records are added to, with the reason, so that the run goes on.");
    public static final Setting<Integer> MAX_BAD_RECORDS = Setting.integer("max_bad_records", 0, Integer.MAX_VALUE)
            .withDefault(1000)
            .help("The run fails when a stream has more bad records than this in a row.");
    public static final List<Setting<?>> SETTINGS = List.of(DEAD_LETTER_FILE, MAX_BAD_RECORDS);

    private static final Logger LOG = LoggerFactory.getLogger(BadRecords.class);
    private static final int LOGGED = 10;

    private final @Nullable DeadLetterFile file;
    private final int mostInARow;
    private final Metrics metrics;
    private final Map<String, Streak> streaks = new HashMap<>();
    private long total;

    /** The bad records of a stream since its count of good ones last moved. */
    private record Streak(long goodBefore, int length) {}

    public BadRecords(Settings settings, Metrics metrics) {
        this.file = settings.find(DEAD_LETTER_FILE).map(DeadLetterFile::new).orElse(null);
        this.mostInARow = settings.get(MAX_BAD_RECORDS);
        this.metrics = metrics;
    }

    /** A sentence that says where a bad record is, and what is wrong with it. */
    public static String fault(String place, String stream, String reason) {
        return place + ", stream " + stream + ": " + reason + ".";
    }

    /** The end of a run that has no {@link #DEAD_LETTER_FILE}. */
    public static RunException notSetAside(String fault) {
        return new RunException(fault + " Fix the source, or set dead_letter_file to set such records aside.");
    }

    /** The end of a run that is past {@link #MAX_BAD_RECORDS}. */
    public static RunException tooMany(String fault, int most) {
        return new RunException(fault + " That is more than " + most + " bad records in a row (max_bad_records).");
    }

    /** Whether a bad record is set aside, so that the run goes on. */
    public boolean areSetAside() {
        return file != null;
    }

    /** Rejects a record that was read under {@code schema}, a SCHEMA message. */
    public void reject(ObjectNode schema, RecordMessage record, BadRecordException reason) {
        reject(schema, record.line().place(), record.head(), record.bodyBytes(), reason);
    }

    /**
     * Sets a record aside, or ends the run.
     *
     * @param place where the record was found, such as "line 7"
     * @param head the record's {@link MessageWriter#recordHead}
     * @param body one JSON object, with no line break in it
     */
    public synchronized void reject(
            ObjectNode schema, String place, String head, ByteBuffer body, BadRecordException reason) {
        String stream = schema.path("stream").asString("");
        String fault = fault(place, stream, reason.getMessage());
        if (file == null) {
            throw notSetAside(fault);
        }
        long good = metrics.records(stream).total();
        Streak earlier = streaks.get(stream);
        Streak streak = new Streak(good, earlier != null && earlier.goodBefore() == good ? earlier.length() + 1 : 1);
        streaks.put(stream, streak);
        if (streak.length() > mostInARow) {
            throw tooMany(fault, mostInARow);
        }
        file.add(schema, head, body, place + ": " + reason.getMessage());
        metrics.counter(stream, "bad_record").increment();
        if (++total <= LOGGED) {
            LOG.warn(
                    "{} It is set aside in {}.{}",
                    fault,
                    file.path(),
                    total == LOGGED ? " Later ones are only counted." : "");
        }
    }

    /** Notes a good record between two bad ones of a stream, where its count of records cannot show that. */
    public synchronized void endStreak(String stream) {
        streaks.remove(stream);
    }

    /** Makes what was set aside durable. Call it before a STATE that covers it goes out. */
    public synchronized void sync() {
        if (file != null) {
            file.sync();
        }
    }

    @Override
    public synchronized void close() {
        if (file != null) {
            file.close();
        }
    }
}
