package io.singerpipes.map;

import io.singerpipes.common.cli.ClassArchive;
import io.singerpipes.common.cli.Command;
import io.singerpipes.common.cli.Flags;
import io.singerpipes.common.cli.StandardStreams;
import io.singerpipes.common.cli.Usage;
import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.protocol.LineReader;
import io.singerpipes.common.settings.Connector;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import java.io.OutputStream;
import java.util.List;

/** A filter from standard input to standard output. */
final class MapCommand extends Command {
    MapCommand(Connector connector) {
        super(connector);
    }

    @Override
    protected void declare(Usage usage) {
        StandardStreams.declare(usage);
    }

    @Override
    protected List<Setting<?>> sharedSettings() {
        return List.of(BadRecords.DEAD_LETTER_FILE, BadRecords.MAX_BAD_RECORDS, LineReader.MAX_LINE_BYTES);
    }

    @Override
    protected List<String> capabilities() {
        return List.of("about", "batch");
    }

    /** With {@code --input}, the mapping is also tried on that stream, and the result thrown away. */
    @Override
    protected void validate(Settings settings, Flags flags) {
        MapSettings mappings = new MapSettings(settings);
        if (flags.file("--input").isPresent()) {
            // Without its dead-letter file nothing is written, and a bad record fails the check.
            Settings strict = Settings.none().with(LineReader.MAX_LINE_BYTES, settings.get(LineReader.MAX_LINE_BYTES));
            MapRun.run(strict, mappings, StandardStreams.input(flags, strict), OutputStream.nullOutputStream());
        }
    }

    @Override
    protected void run(Settings settings, Flags flags) {
        MapSettings mappings = new MapSettings(settings);
        MapRun.run(settings, mappings, StandardStreams.input(flags, settings), StandardStreams.output(flags));
        ClassArchive.maintain();
    }
}
