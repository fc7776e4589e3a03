package io.singerpipes.common.cli;

import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.target.Load;
import io.singerpipes.common.target.Store;
import io.singerpipes.common.target.TableSettings;
import io.singerpipes.common.target.Target;
import io.singerpipes.common.target.TargetSettings;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Makes an executable of a {@link Target}. */
public final class TargetCommand extends Command {
    private final Target target;

    public TargetCommand(Target target) {
        super(target);
        this.target = target;
    }

    @Override
    protected void declare(Usage usage) {
        StandardStreams.declare(usage);
        if (keepsTables()) {
            usage.list(
                    "-u, --update-streams",
                    "STREAM",
                    "1..*",
                    "Make these streams' tables anew, which erases their rows.");
        }
    }

    @Override
    protected List<Setting<?>> sharedSettings() {
        return TargetSettings.COMMON;
    }

    @Override
    protected List<String> capabilities() {
        return keepsTables()
                ? List.of("about", "batch", "validate-records", "activate-version", "hard-delete")
                : List.of("about", "batch", "validate-records");
    }

    @Override
    protected void validate(Settings settings, Flags flags) {
        try (Store store = target.connect(settings)) {
            store.validate();
        }
    }

    @Override
    protected void run(Settings configured, Flags flags) {
        List<String> updated = new ArrayList<>(configured.get(TableSettings.UPDATE_STREAMS));
        updated.addAll(flags.list("--update-streams"));
        Settings settings = configured.with(TableSettings.UPDATE_STREAMS, updated);
        InputStream in = StandardStreams.input(flags, settings);
        OutputStream out = StandardStreams.output(flags);
        try (Store store = target.connect(settings)) {
            Load.run(settings, store, in, out);
        }
        ClassArchive.maintain();
    }

    private boolean keepsTables() {
        return target.settings().stream()
                .anyMatch(setting -> setting.name().equals(TableSettings.UPDATE_STREAMS.name()));
    }
}
