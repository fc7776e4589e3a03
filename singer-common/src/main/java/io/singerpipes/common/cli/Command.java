package io.singerpipes.common.cli;

import io.singerpipes.common.log.Console;
import io.singerpipes.common.settings.ConfigSources;
import io.singerpipes.common.settings.Connector;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** A kind of executable: its flags, its settings and what it does with them. */
public abstract class Command {
    private final Connector connector;

    protected Command(Connector connector) {
        this.connector = connector;
    }

    /** Adds the flags beyond those that every executable has. */
    protected abstract void declare(Usage usage);

    /** The settings that all executables of this kind have. */
    protected abstract List<Setting<?>> sharedSettings();

    /** The names that Meltano has for what this executable can do. */
    protected abstract List<String> capabilities();

    /** For {@code --validate-only}. */
    protected abstract void validate(Settings settings, Flags flags);

    protected abstract void run(Settings settings, Flags flags);

    /** Reads the arguments, and does what they ask. */
    final void execute(String[] arguments) {
        Usage usage = new Usage(connector.name(), connector.description())
                .list(
                        "-c, --config",
                        "FILE",
                        "1",
                        "Settings, as JSON, YAML or .env. Repeatable: a later one wins. ENV stands for the environment.");
        declare(usage);
        usage.flag("--validate-only", "Check the settings and any connection, and change nothing.");
        About.declare(usage);
        usage.parse(arguments).ifPresent(this::execute);
    }

    private void execute(Flags flags) {
        if (flags.has("--about")) {
            new About(connector.name(), connector.description(), capabilities(), settings()).print(flags);
            return;
        }
        Settings settings =
                new ConfigSources(connector.name(), settings()).read(flags.list("--config"), System.getenv());
        Console.setVerbosity(settings.get(Console.LOGGING_LEVEL));
        if (flags.has("--validate-only")) {
            validate(settings, flags);
            LoggerFactory.getLogger(Command.class).info("the settings are valid");
        } else {
            run(settings, flags);
        }
    }

    private List<Setting<?>> settings() {
        List<Setting<?>> all = new ArrayList<>(connector.settings());
        all.addAll(sharedSettings());
        all.add(Console.LOGGING_LEVEL);
        return all;
    }
}
