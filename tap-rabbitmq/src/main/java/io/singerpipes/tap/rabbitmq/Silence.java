package io.singerpipes.tap.rabbitmq;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.rabbitmq.BrokerSettings;
import io.singerpipes.tap.rabbitmq.acknowledgement.Acknowledger;
import io.singerpipes.tap.rabbitmq.message.Printer;
import io.singerpipes.tap.rabbitmq.queue.Subscription;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Finds out why no message comes. The queue may be empty, but the prefetch may also be full, the connection dead, or
 * another consumer the active one. Only the broker's own count tells them apart.
 */
final class Silence {
    private static final Duration FIRST_QUESTION = Duration.ofMillis(50);
    private static final Duration LATER_QUESTIONS = Duration.ofSeconds(1);

    private final Subscription subscription;
    private final Printer printer;
    private final Acknowledger acknowledger;
    private final boolean endless;
    private final Duration idleTimeout;
    private final Duration timeout;
    private final Stopwatch sinceMessage = new Stopwatch();
    private final Stopwatch sinceStarved = new Stopwatch();
    private Duration nextQuestion = FIRST_QUESTION;

    /** With {@code held}, the subscription is to the holding queue, which ends even under {@code follow}. */
    Silence(Settings settings, Subscription subscription, Printer printer, Acknowledger acknowledger, boolean held) {
        this.subscription = subscription;
        this.printer = printer;
        this.acknowledger = acknowledger;
        this.endless = settings.get(ReadSettings.FOLLOW) && !held;
        this.idleTimeout = settings.get(ReadSettings.IDLE_TIMEOUT);
        this.timeout = settings.get(BrokerSettings.TIMEOUT);
    }

    void broken() {
        sinceMessage.restart();
        sinceStarved.restart();
        nextQuestion = FIRST_QUESTION;
    }

    /** Call it whenever a wait brought no message. True if the subscription is to end. */
    boolean meansDrained() {
        printer.pulse();
        Duration silent = sinceMessage.elapsed();
        if (silent.compareTo(nextQuestion) < 0) {
            return false;
        }
        boolean longEnough = silent.compareTo(idleTimeout) >= 0;
        nextQuestion = longEnough
                ? silent.plus(LATER_QUESTIONS)
                : Collections.min(List.of(idleTimeout, silent.plus(LATER_QUESTIONS)));
        boolean backlog = acknowledger.expectsMore();
        if (!endless || (backlog && acknowledger.awaitsTarget())) {
            printer.checkpointNowIfWaiting(Duration.ZERO);
        }
        if (!backlog || endless || acknowledger.awaitsTarget()) {
            sinceStarved.restart();
        } else if (sinceStarved.hasPassed(timeout)) {
            throw new RunException("queue " + subscription.queue() + " has messages, but has delivered none for "
                    + timeout.toSeconds() + " s (timeout). Another consumer may be its single active one.");
        }
        return longEnough && !backlog && !endless;
    }
}
