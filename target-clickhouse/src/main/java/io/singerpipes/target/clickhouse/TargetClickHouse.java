package io.singerpipes.target.clickhouse;

import io.singerpipes.clickhouse.ConnectionSettings;
import io.singerpipes.common.cli.Main;
import io.singerpipes.common.cli.TargetCommand;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.target.Store;
import io.singerpipes.common.target.TableSettings;
import io.singerpipes.common.target.Target;
import io.singerpipes.common.value.Scalars;
import io.singerpipes.target.clickhouse.layout.LayoutSettings;
import io.singerpipes.target.clickhouse.replacement.Retirement;
import io.singerpipes.target.clickhouse.table.Database;
import io.singerpipes.target.clickhouse.table.Evolution;
import io.singerpipes.target.clickhouse.table.Insert;
import java.util.ArrayList;
import java.util.List;

/** Loads a Singer stream into ClickHouse. */
public final class TargetClickHouse implements Target {
    static final Setting<Integer> CONCURRENCY = Setting.integer("finalize_concurrency", 1, 64)
            .withDefault(3)
            .help("How many streams are written, or finished, at the same time.");

    private static final String NAME = "target-clickhouse";

    public static void main(String[] arguments) {
        Main.run(NAME, () -> new TargetCommand(new TargetClickHouse()), arguments);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Loads a Singer stream into ClickHouse, with a child table for each array.";
    }

    @Override
    public List<Setting<?>> settings() {
        List<Setting<?>> settings = new ArrayList<>(ConnectionSettings.ALL);
        settings.addAll(TableSettings.declare(List.of(
                LayoutSettings.ALL_KEY_PROPERTIES,
                TableSettings.COLUMN_TYPES,
                LayoutSettings.PARTITION_BY,
                LayoutSettings.ORDER_BY,
                TableSettings.MANAGED,
                TableSettings.COLUMNS)));
        settings.addAll(List.of(
                LayoutSettings.SUBTABLE_SEPARATOR,
                Scalars.TRANSLATE_VALUES,
                Evolution.DROP_REMOVED_COLUMNS,
                Retirement.EXTRA_ACTIVE_TABLES,
                Retirement.IGNORE_ACTIVE_STREAMS,
                CONCURRENCY,
                Insert.COMPRESS,
                Insert.INSERT_TIMEOUT,
                // The Node target's configs have these two. They do not mean rows in a batch, so they change nothing.
                Setting.text("batch_size"),
                Setting.text("deletion_batch_size")));
        return settings;
    }

    @Override
    public Store connect(Settings settings) {
        return new ClickHouseStore(settings, Database.connect(settings));
    }
}
