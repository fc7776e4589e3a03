package io.singerpipes.tap.rabbitmq.queue;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.MessageProperties;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.rabbitmq.BrokerErrors;
import io.singerpipes.rabbitmq.QueueType;
import io.singerpipes.rabbitmq.Topology;
import io.singerpipes.tap.rabbitmq.message.QueueMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A quorum queue drops a message that it has taken back more often than its delivery limit, and every failed run gives
 * back all that it had prefetched. Before that can happen, such messages move in order to a classic queue, which has no
 * such limit and is read first.
 */
public final class HoldingQueue {
    private static final Logger LOG = LoggerFactory.getLogger(HoldingQueue.class);
    /** One crash moves nothing, and any delivery limit from this number up is safe. */
    private static final int WORN_AFTER_RETURNS = 2;

    private static final int ROUND = 1000;
    private static final Duration QUIET = Duration.ofMillis(200);

    private final String name;

    public HoldingQueue(String source) {
        this.name = source + ".held";
        if (!Topology.fits(name)) {
            throw UsageException.wrongSettings("queue is too long a name to have .held added (hold_redelivered)");
        }
    }

    public static boolean isWorn(Received message) {
        return message.returns() >= WORN_AFTER_RETURNS;
    }

    public String name() {
        return name;
    }

    /** Makes sure that messages can be moved, before any is at risk. Gives the number that are held now. */
    public int prepare(Topology topology) {
        try {
            topology.ensureQueue(name, Optional.of(QueueType.CLASSIC));
            // No queue has an empty name, so this only tries the permission.
            topology.ask("publish to queue " + name, channel -> publish(channel, "", List.of(new byte[0])));
        } catch (StoreException refusal) {
            if (!BrokerErrors.hasCode(refusal, AMQP.ACCESS_REFUSED)) {
                throw refusal;
            }
            throw StoreException.lasting(
                    refusal.getMessage() + ". A quorum queue drops messages that keep coming back, and " + name
                            + " is where the tap saves them. Allow that, or see hold_redelivered.",
                    refusal);
        }
        return topology.readyMessages(name).orElse(0);
    }

    /** Moves {@code round} and all that the subscription has prefetched after it, and cancels the subscription. */
    public void takeOver(Subscription subscription, List<Received> round) {
        int moved = moveUntilQuiet(subscription, round);
        subscription.cancel();
        moved += moveUntilQuiet(subscription, subscription.take(ROUND, QUIET));
        subscription.acknowledgeFrom(round.get(0).tag());
        LOG.warn(
                "queue {} keeps getting messages back from failed runs. {} were moved to {}, and are read from there.",
                subscription.queue(),
                moved,
                name);
    }

    private int moveUntilQuiet(Subscription subscription, List<Received> first) {
        int moved = 0;
        for (List<Received> round = first; !round.isEmpty(); round = subscription.take(ROUND, QUIET)) {
            List<byte[]> entries = QueueMessage.encode(Received.messagesOf(round));
            if (!subscription.request(
                    topology -> topology.ask("publish to queue " + name, channel -> publish(channel, name, entries)))) {
                throw StoreException.passing("queue " + name + " did not take the messages", null);
            }
            moved += entries.size();
        }
        return moved;
    }

    /** True if a queue has taken every one of {@code bodies}. */
    private static boolean publish(Channel channel, String queue, List<byte[]> bodies)
            throws IOException, InterruptedException {
        AtomicBoolean returned = new AtomicBoolean();
        channel.addReturnListener(message -> returned.set(true));
        channel.confirmSelect();
        for (byte[] body : bodies) {
            channel.basicPublish("", queue, true, MessageProperties.MINIMAL_PERSISTENT_BASIC, body);
        }
        return channel.waitForConfirms() && !returned.get();
    }
}
