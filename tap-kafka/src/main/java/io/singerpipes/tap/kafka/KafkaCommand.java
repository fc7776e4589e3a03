package io.singerpipes.tap.kafka;

import io.singerpipes.common.cli.Flags;
import io.singerpipes.common.cli.TapCommand;
import io.singerpipes.common.cli.Usage;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.tap.kafka.pipeline.Reset;

/** A tap's command line, with {@code --reset}. */
final class KafkaCommand extends TapCommand {
    KafkaCommand() {
        super(new TapKafka());
    }

    @Override
    protected void declare(Usage usage) {
        super.declare(usage);
        usage.flag("--reset", "Remove the topics, groups and local state of pipeline_id, and read no records.");
    }

    @Override
    protected void run(Settings settings, Flags flags) {
        if (flags.has("--reset")) {
            Reset.run(settings);
        } else {
            super.run(settings, flags);
        }
    }
}
