package io.singerpipes.tap.rabbitmq;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.StopSignal;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.tap.rabbitmq.acknowledgement.Acknowledger;
import io.singerpipes.tap.rabbitmq.acknowledgement.Acknowledgers;
import io.singerpipes.tap.rabbitmq.message.Printer;
import io.singerpipes.tap.rabbitmq.queue.Received;
import io.singerpipes.tap.rabbitmq.queue.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the queue, over as many connections as it takes, until the run is complete. */
final class QueueReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(QueueReader.class);
    /** How often the state file is looked at while a confirmation is due. */
    private static final Duration BRISK_TICK = Duration.ofMillis(3);

    private static final Duration TICK = Duration.ofMillis(50);
    /** A failure after this long is a new outage, and gets all of {@code max_retries} again. */
    private static final Duration RECOVERED = Duration.ofSeconds(10);
    /** How long a run that has failed or was told to stop waits for the target's last word. */
    private static final Duration LAST_CALL = Duration.ofSeconds(10);

    private final Settings settings;
    private final Subscriptions subscriptions;
    private final Printer printer;
    private final Acknowledger acknowledger;
    private final long maxRecords;
    private @Nullable Subscription current;
    private boolean idle;
    private boolean failedWithOutputOpen;

    QueueReader(Settings settings, Subscriptions subscriptions, Printer printer, Acknowledger acknowledger) {
        this.settings = settings;
        this.subscriptions = subscriptions;
        this.printer = printer;
        this.acknowledger = acknowledger;
        this.maxRecords = settings.find(ReadSettings.MAX_RECORDS).orElse(Long.MAX_VALUE);
    }

    void read() {
        try {
            acknowledger.resume(maxRecords);
            Retries retries = new Retries(settings);
            while (!isComplete()) {
                retries.run(this::readOneSubscription);
            }
            if (!settings.get(ReadSettings.FOLLOW)) {
                StopSignal.check();
            }
        } catch (RunException failure) {
            // Unless the output is what failed, the messages before the failure can still be confirmed.
            failedWithOutputOpen = quietly(printer::checkpointNow);
            throw failure;
        }
    }

    /** Once the output is closed, waits for the target to confirm the last messages. */
    void finish() {
        awaitTarget(StopSignal::isRaised, () -> {});
    }

    @Override
    public void close() {
        boolean connected = current == null || quietly(current::cancel);
        quietly(failedWithOutputOpen && connected ? () -> awaitTarget(() -> true, () -> {}) : acknowledger::tend);
        unsubscribe();
        acknowledger.close();
    }

    private boolean isComplete() {
        return idle || remaining() <= 0 || StopSignal.isRaised();
    }

    private long remaining() {
        return maxRecords - printer.messages();
    }

    private void readOneSubscription() {
        unsubscribe();
        if (isComplete()) {
            return;
        }
        Subscription subscription = subscriptions.open(remaining(), acknowledger.consumerArguments());
        current = subscription;
        Stopwatch connected = new Stopwatch();
        try {
            acknowledger.begin(subscription);
            consume(subscription);
        } catch (StoreException failure) {
            if (!failure.isPassing() || isComplete() || !connected.hasPassed(RECOVERED)) {
                throw failure;
            }
            LOG.warn("{} (reconnecting)", failure.getMessage());
        }
    }

    private void consume(Subscription subscription) {
        boolean held = subscriptions.isOfHeldMessages(subscription);
        Silence silence = new Silence(settings, subscription, printer, acknowledger, held);
        boolean drained = false;
        while (!drained && !isComplete() && !subscription.hasDeliveredAll()) {
            List<Received> round = subscription.take(
                    (int) Math.min(acknowledger.roundSize(subscription.window()), remaining()),
                    acknowledger.awaitsTarget() ? BRISK_TICK : TICK);
            if (round.isEmpty()) {
                acknowledger.tend();
                drained = silence.meansDrained();
            } else if (subscriptions.holdIfWorn(subscription, round)) {
                return;
            } else {
                acknowledger.accept(round);
                acknowledger.tend();
                silence.broken();
            }
            if (acknowledger.awaitsTarget()) {
                printer.checkpointNowIfWaiting(
                        settings.get(Acknowledgers.CONFIRM_TIMEOUT).dividedBy(4));
            }
        }
        subscription.cancel();
        idle = drained && !held;
        if (held && !isComplete()) {
            // Closing this subscription would put back what is unconfirmed, after newer messages.
            printer.checkpointNow();
            awaitTarget(StopSignal::isRaised, printer::pulse);
        }
    }

    private void awaitTarget(BooleanSupplier hurried, Runnable meanwhile) {
        Stopwatch sinceHurried = new Stopwatch();
        for (acknowledger.tend(); acknowledger.awaitsTarget(); acknowledger.tend()) {
            if (!hurried.getAsBoolean()) {
                sinceHurried.restart();
            } else if (sinceHurried.hasPassed(LAST_CALL)) {
                throw new RunException("stopped before the target confirmed the last messages, which will come again");
            }
            meanwhile.run();
            try {
                Thread.sleep(BRISK_TICK.toMillis());
            } catch (InterruptedException interruption) {
                throw RunException.interrupted(interruption);
            }
        }
    }

    private void unsubscribe() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    /** Tries a step while the run is ending, without hiding why it ends. */
    private static boolean quietly(Runnable step) {
        try {
            step.run();
            return true;
        } catch (RunException further) {
            LOG.debug("while stopping: {}", further.getMessage());
            return false;
        }
    }
}
