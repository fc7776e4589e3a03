package io.singerpipes.pipe.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.json.Json;
import io.singerpipes.pipe.definition.StepDefinition;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.databind.node.ObjectNode;

/** Passes on what a step logs, and keeps its counts and its last error. */
public final class StepLog {
    private static final Logger LOG = LoggerFactory.getLogger(StepLog.class);
    private static final String METRIC = "METRIC: ";
    private static final Pattern OWN_LINE =
            Pattern.compile("\\S+Z (TRACE|DEBUG|INFO|WARN|ERROR) [\\w-]+: (.*)", Pattern.DOTALL);
    private static final Pattern TROUBLE = Pattern.compile("CRITICAL|FATAL|ERROR|Error|Exception");
    private static final int MOST_CHARACTERS = 2000;

    /** The line with which step.sh spoils an input. A parser's words about it would only mislead. */
    private static final String SPOILER = "singer_pipe_has_broken_off_the_input";

    private final String step;
    private final Secrets secrets;
    private final Map<String, Long> counts = new ConcurrentHashMap<>();
    private volatile String lastLine = "";
    private volatile String lastError = "";

    StepLog(StepDefinition step) {
        this.step = step.name();
        this.secrets = new Secrets(step);
    }

    /** The sum of one of the step's Singer counters, such as {@code record_count}, if it has reported it. */
    public Optional<Long> count(String metric) {
        return Optional.ofNullable(counts.get(metric));
    }

    /** The line that best says why the step has failed, or "". */
    public String reason() {
        return StringUtils.abbreviate(lastError.isEmpty() ? lastLine : lastError, MOST_CHARACTERS);
    }

    /** Takes one line that the step has printed for people. */
    public void accept(String line) {
        if (line.isBlank() || countMetric(line)) {
            return;
        }
        Matcher own = OWN_LINE.matcher(line);
        if (own.matches()) {
            Level level = Level.valueOf(own.group(1));
            String message = own.group(2).contains(SPOILER) ? "its input has broken off" : own.group(2);
            lastError = level == Level.ERROR ? message : lastError;
            // A step writes its debug lines only if it was asked to.
            LOG.atLevel(level.toInt() < Level.INFO.toInt() ? Level.INFO : level).log("{}: {}", step, message);
        } else {
            String shown = secrets.hide(line);
            lastLine = shown.strip();
            lastError =
                    TROUBLE.matcher(shown).find() && !Character.isWhitespace(shown.charAt(0)) ? lastLine : lastError;
            LOG.info("{}: {}", step, shown);
        }
    }

    private boolean countMetric(String line) {
        int start = line.indexOf(METRIC + "{");
        Optional<ObjectNode> found = start < 0
                ? Optional.empty()
                : Json.object(line.substring(start + METRIC.length()).getBytes(UTF_8));
        found.filter(metric -> metric.path("type").asString("").equals("counter"))
                .ifPresent(counter -> counts.merge(
                        counter.path("metric").asString(""),
                        counter.path("value").asLong(0),
                        Long::sum));
        return found.isPresent();
    }
}
