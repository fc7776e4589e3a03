package io.singerpipes.sync;

import static io.singerpipes.sync.SyncSettings.BATCH_SIZE;
import static io.singerpipes.sync.SyncSettings.CLICKHOUSE_HOST;
import static io.singerpipes.sync.SyncSettings.CLICKHOUSE_PASSWORD;
import static io.singerpipes.sync.SyncSettings.CLICKHOUSE_PORT;
import static io.singerpipes.sync.SyncSettings.CLICKHOUSE_USER;
import static io.singerpipes.sync.SyncSettings.DEAD_LETTER_FILE;
import static io.singerpipes.sync.SyncSettings.EXCHANGE;
import static io.singerpipes.sync.SyncSettings.EXCHANGE_TYPE;
import static io.singerpipes.sync.SyncSettings.LOG_LEVEL;
import static io.singerpipes.sync.SyncSettings.MAX_RETRIES;
import static io.singerpipes.sync.SyncSettings.QUEUE;
import static io.singerpipes.sync.SyncSettings.RABBITMQ_HOST;
import static io.singerpipes.sync.SyncSettings.RABBITMQ_PASSWORD;
import static io.singerpipes.sync.SyncSettings.RABBITMQ_PORT;
import static io.singerpipes.sync.SyncSettings.RABBITMQ_USER;
import static io.singerpipes.sync.SyncSettings.ROUTING_KEY;

import io.singerpipes.common.settings.ConfigSources;
import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.pipe.Pipeline;
import io.singerpipes.pipe.PipelineBuilder;
import io.singerpipes.pipe.Step;
import io.singerpipes.pipe.imports.ClickHousePorts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes pipelines of tap-clickhouse, singer-map and target-rabbitmq. They keep no bookmark. */
final class SyncPipeline {
    private static final Logger LOG = LoggerFactory.getLogger(SyncPipeline.class);

    private final Settings settings;
    private final Map<String, String> variables;
    private final Selection selection;
    private final int port;

    /** Of {@code variables}, those that are named for a step, such as TARGET_RABBITMQ_VHOST, go to that step. */
    SyncPipeline(Settings settings, Map<String, String> variables) {
        this.settings = settings;
        this.variables = variables;
        this.selection = Selection.of(settings);
        this.port = ClickHousePorts.forHttp(settings.get(CLICKHOUSE_PORT), note -> LOG.info("{}", note));
    }

    /** A negative {@code limit} is none. */
    Pipeline publishing(long offset, long limit) {
        PipelineBuilder pipeline = reading(offset, limit);
        if (selection.mapping() != null) {
            pipeline.map(map(settings.get(DEAD_LETTER_FILE)));
        }
        return pipeline.target(target()).build();
    }

    /** Maps one row into a file, and publishes nothing. */
    Pipeline sampling(long offset, Path output, Path deadLetters) {
        return reading(offset, 1)
                .target(map(deadLetters, "--output", output.toString()))
                .build();
    }

    private PipelineBuilder reading(long offset, long limit) {
        Step tap = step("tap-clickhouse")
                .with("host", settings.get(CLICKHOUSE_HOST))
                .with("port", port)
                .with("username", settings.get(CLICKHOUSE_USER))
                .with("database", selection.database())
                .with("max_retries", settings.get(MAX_RETRIES))
                .with("tables", List.of(selection.rows(offset, limit)));
        return Pipeline.named("rabbitmq-sync").withoutState().tap(withPassword(tap, CLICKHOUSE_PASSWORD));
    }

    private Step map(Path deadLetters, String... arguments) {
        Step map = step("singer-map", arguments)
                .with("dead_letter_file", deadLetters)
                .with("key_properties", List.of());
        Path mapping = selection.mapping();
        return mapping == null ? map : map.with("field_mapping_config_path", mapping);
    }

    private Step target() {
        Step target = step("target-rabbitmq")
                .with("host", settings.get(RABBITMQ_HOST))
                .with("port", settings.get(RABBITMQ_PORT))
                .with("username", settings.get(RABBITMQ_USER))
                .with("queue", literal(settings.get(QUEUE)))
                .with("max_batch_size", settings.get(BATCH_SIZE))
                .with("max_retries", settings.get(MAX_RETRIES));
        if (!"".equals(variables.get(EXCHANGE.name()))) {
            target = target.with("exchange", settings.get(EXCHANGE))
                    .with("exchange_type", settings.get(EXCHANGE_TYPE))
                    .with("routing_key", literal(settings.get(ROUTING_KEY)));
        }
        return withPassword(target, RABBITMQ_PASSWORD);
    }

    private Step step(String command, String... arguments) {
        String prefix = ConfigSources.variable(command, "");
        Step step = Step.of(command, arguments)
                .with("logging_level", settings.get(LOG_LEVEL).name());
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            if (variable.getKey().startsWith(prefix)) {
                step = step.withVariable(variable.getKey(), variable.getValue());
            }
        }
        return step;
    }

    private Step withPassword(Step step, Setting<Secret> password) {
        return settings.find(password)
                .map(secret -> step.with("password", secret.reveal()))
                .orElse(step);
    }

    /** target-rabbitmq would read a name in braces as a field. */
    private static String literal(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
