package io.singerpipes.sync;

import io.singerpipes.common.cli.ClassArchive;
import io.singerpipes.common.cli.Flags;
import io.singerpipes.common.cli.Main;
import io.singerpipes.common.cli.StandardStreams;
import io.singerpipes.common.cli.Usage;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.log.Console;
import io.singerpipes.common.settings.EnvFile;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.pipe.cli.Foreground;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** Sends the rows of a ClickHouse table to RabbitMQ, as rabbitmq-json-sender does. */
public final class RabbitMqSync {
    private static final String NAME = "rabbitmq-sync";

    private RabbitMqSync() {}

    public static void main(String[] arguments) {
        Console.install(NAME);
        Main.run(() -> usage().parse(arguments).ifPresent(RabbitMqSync::execute));
    }

    private static Usage usage() {
        return new Usage(
                        NAME, "Sends the rows of a ClickHouse table to RabbitMQ, as JSON shaped by field_mapping.json.")
                .option("--env-file", "PATH", "The settings: .env by default.")
                .option("--env-preset", "NAME", "Read .env.NAME, or .env for the name default.")
                .option("--offset", "N", "How many rows to pass over.")
                .option("--limit", "N", "The most rows to read, in place of PROCESS_LIMIT. -1 is no limit.")
                .flag("--validate-only", "Check the settings, both connections and the mapping, and print a sample.")
                .flag("--use-legacy", "Has no effect.");
    }

    private static void execute(Flags flags) {
        Logger log = LoggerFactory.getLogger(RabbitMqSync.class);
        Map<String, String> file = envFile(flags).map(EnvFile::read).orElse(Map.of());
        Settings settings = SyncSettings.read(file, System.getenv());
        Console.setVerbosity(settings.get(SyncSettings.LOG_LEVEL));
        if (flags.has("--use-legacy")) {
            log.warn("--use-legacy has no effect");
        }
        long offset = number(flags, "--offset", 0).orElse(0L);
        long limit = number(flags, "--limit", -1).orElse(settings.get(SyncSettings.LIMIT));
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putAll(file);
        SyncPipeline pipelines = new SyncPipeline(settings, variables);

        if (flags.has("--validate-only")) {
            pipelines.publishing(offset, limit).validate().orThrow();
            Sample.message(pipelines, offset)
                    .ifPresentOrElse(
                            message -> StandardStreams.print(message + "\n"),
                            () -> log.warn("there is no sample: the table has no such row, or a rule holds it back"));
            log.info("the settings, both connections and the mapping are valid");
        } else {
            Foreground.await(pipelines.publishing(offset, limit).start()).orThrow();
            ClassArchive.maintain();
        }
    }

    /** Only the default file may be missing, as the environment can take its place. */
    private static Optional<Path> envFile(Flags flags) {
        String preset = flags.text("--env-preset").orElse("default");
        if (flags.has("--env-file")) {
            if (flags.has("--env-preset")) {
                throw new UsageException("give --env-file or --env-preset, not both");
            }
            return flags.file("--env-file");
        }
        return preset.equals("default")
                ? Optional.of(Path.of(".env")).filter(Files::exists)
                : Optional.of(Path.of(".env." + preset));
    }

    private static Optional<Long> number(Flags flags, String flag, long least) {
        Setting<Long> setting = Setting.of(flag, SettingTypes.whole(least, Long.MAX_VALUE));
        ObjectNode given = Json.NODES.objectNode().put(flag, flags.text(flag).orElse(""));
        return Settings.read(List.of(setting), List.of(given)).find(setting);
    }
}
