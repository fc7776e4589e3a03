package io.singerpipes.common.log;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** The live count and rate of records, for a terminal. */
public final class Progress {
    private static final int WIDTH = 79;

    private final ProgressBar bar = new ProgressBarBuilder()
            .setTaskName("records")
            .setInitialMax(-1)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(250)
            .showSpeed()
            .hideEta()
            .setConsumer(new DelegatingProgressBarConsumer(Console::showProgress, WIDTH))
            .build();

    private Progress() {}

    /** Null unless the launcher has found standard error to be a terminal. */
    public static @Nullable Progress ifOnTerminal() {
        return Boolean.getBoolean("singerpipes.terminal") ? new Progress() : null;
    }

    public void show(long records) {
        bar.stepTo(records);
    }

    public void close() {
        bar.close();
        Console.showProgress("");
    }
}
