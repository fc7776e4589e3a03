package io.singerpipes.common.log;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.json.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A run's counts by stream: {@code METRIC:} lines every minute and at the end, and the closing summary. */
public final class Metrics implements AutoCloseable {
    /** The variable by which a supervisor asks for the counts every second, whatever the logging level. */
    public static final String LIVE = "SINGER_PIPES_LIVE_METRICS";

    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
    private static final String RECORD = "record";
    private static final long LIVE_MILLIS = 1000;
    private static final long REPORT_MILLIS = 60_000;
    private static final long PROGRESS_MILLIS = 250;

    private final Map<String, Map<String, Counter>> streams = new LinkedHashMap<>();
    private final Stopwatch time = new Stopwatch();
    private final boolean live = System.getenv(LIVE) != null;
    private final Timer timer = new Timer("metrics", true);
    private final @Nullable Progress progress = Progress.ifOnTerminal();

    public Metrics() {
        every(live ? LIVE_MILLIS : REPORT_MILLIS, this::report);
        if (progress != null) {
            every(PROGRESS_MILLIS, () -> progress.show(totalRecords()));
        }
    }

    /** The records of {@code stream} that were passed on. */
    public Counter records(String stream) {
        return counter(stream, RECORD);
    }

    /** The counter reported as {@code <what>_count}, for a singular such as {@code batch} or {@code bad_record}. */
    public synchronized Counter counter(String stream, String what) {
        return streams.computeIfAbsent(stream, name -> new LinkedHashMap<>())
                .computeIfAbsent(what, name -> new Counter());
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        if (progress != null) {
            progress.close();
        }
        report();
        LOG.info(
                "METRIC: {\"type\":\"timer\",\"metric\":\"sync_duration\",\"value\":{},\"tags\":{}}",
                BigDecimal.valueOf(time.elapsed().toMillis(), 3),
                "{}");
        streams.forEach((stream, counters) -> LOG.info("stream {}: {}", stream, summary(counters)));
    }

    private synchronized void report() {
        streams.forEach((stream, counters) -> counters.forEach((what, counter) -> {
            long delta = counter.takeDelta();
            if ((delta > 0 || what.equals(RECORD)) && (live || LOG.isInfoEnabled())) {
                Console.log(
                        Level.INFO,
                        "METRIC: {\"type\":\"counter\",\"metric\":\"" + what + "_count\",\"value\":" + delta
                                + ",\"tags\":{\"stream\":" + Json.quote(stream) + "}}",
                        null);
            }
        }));
    }

    private synchronized long totalRecords() {
        return streams.keySet().stream()
                .mapToLong(stream -> records(stream).total())
                .sum();
    }

    private static String summary(Map<String, Counter> counters) {
        StringJoiner summary = new StringJoiner(", ");
        counters.forEach((what, counter) -> {
            long total = counter.total();
            if (total > 0 || what.equals(RECORD)) {
                summary.add(
                        total + " " + what.replace('_', ' ') + (total == 1 ? "" : what.endsWith("ch") ? "es" : "s"));
            }
        });
        return summary.toString();
    }

    private void every(long millis, Runnable action) {
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        action.run();
                    }
                },
                millis,
                millis);
    }
}
