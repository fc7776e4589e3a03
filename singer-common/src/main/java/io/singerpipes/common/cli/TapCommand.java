package io.singerpipes.common.cli;

import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.tap.Catalog;
import io.singerpipes.common.tap.Source;
import io.singerpipes.common.tap.StateFile;
import io.singerpipes.common.tap.Sync;
import io.singerpipes.common.tap.Tap;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Makes an executable of a {@link Tap}. A tap with flags of its own extends it. */
public class TapCommand extends Command {
    private final Tap tap;

    public TapCommand(Tap tap) {
        super(tap);
        this.tap = tap;
    }

    @Override
    protected void declare(Usage usage) {
        usage.flag("-d, --discover", "Print the catalog, and read no records.")
                .option("-p, --catalog, --properties", "FILE", "The catalog that selects streams and properties.")
                .option(
                        "-s, --state",
                        "FILE",
                        "Where to resume: a JSON file, or a state.jsonl whose last whole line counts.");
    }

    @Override
    protected List<Setting<?>> sharedSettings() {
        return BadRecords.SETTINGS;
    }

    @Override
    protected List<String> capabilities() {
        return List.of("about", "catalog", "discover", "state");
    }

    @Override
    protected void validate(Settings settings, Flags flags) {
        Optional<Catalog> catalog = flags.file("--catalog").map(Catalog::read);
        try (Source source = tap.connect(settings, state(flags))) {
            source.validate(Catalog.select(source.discover(), catalog));
        }
    }

    @Override
    protected void run(Settings settings, Flags flags) {
        ObjectNode state = state(flags);
        if (flags.has("--discover")) {
            try (Source source = tap.connect(settings, state)) {
                StandardStreams.print(Catalog.describe(source.discover()).toPrettyString() + "\n");
            }
            return;
        }
        Optional<Catalog> catalog = flags.file("--catalog").map(Catalog::read);
        try (Source source = tap.connect(settings, state)) {
            Sync.run(settings, source, Catalog.select(source.discover(), catalog), state, StandardStreams.output());
        }
        ClassArchive.maintain();
    }

    private static ObjectNode state(Flags flags) {
        return flags.file("--state").map(StateFile::read).orElseGet(Json.NODES::objectNode);
    }
}
