package io.singerpipes.tap.rabbitmq.queue;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.DefaultConsumer;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.rabbitmq.BrokerErrors;
import io.singerpipes.rabbitmq.BrokerSettings;
import io.singerpipes.rabbitmq.ExchangeType;
import io.singerpipes.rabbitmq.QueueType;
import io.singerpipes.rabbitmq.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The queue that the settings name, or that they imply for an exchange. */
public final class SourceQueue {
    /** The consumer argument, and the header, that give a place in a stream queue. */
    public static final String STREAM_OFFSET = "x-stream-offset";

    private static final Setting<String> QUEUE = Setting.of("queue", BrokerSettings.NAME)
            .help("The queue to read. With `exchange` it is `tap-rabbitmq.<exchange>.<routing_key>` by default.");
    private static final Setting<String> EXCHANGE = Setting.of("exchange", BrokerSettings.NAME)
            .help("An exchange to bind the queue to. Both are declared, as durable, if they are missing.");
    private static final Setting<List<String>> ROUTING_KEY = Setting.of(
                    "routing_key", SettingTypes.listOf(BrokerSettings.NAME))
            .help("The key to bind with, or several. It is required with `exchange`, unless that is a `fanout`.");
    private static final Setting<ExchangeType> EXCHANGE_TYPE = Setting.choice("exchange_type", ExchangeType.class)
            .help(
                    "The type to declare a missing exchange with: `topic` if a key has a wildcard, and otherwise `direct`.");
    private static final Setting<QueueType> QUEUE_TYPE = Setting.choice("queue_type", QueueType.class)
            .help("The type to declare a missing queue with. Without it or `exchange`, the queue must exist.");

    public static final List<Setting<?>> SETTINGS = List.of(QUEUE, EXCHANGE, ROUTING_KEY, EXCHANGE_TYPE, QUEUE_TYPE);

    private final Settings settings;
    private final String name;
    private final List<String> keys;

    public SourceQueue(Settings settings) {
        this.settings = settings;
        Optional<String> exchange = settings.find(EXCHANGE);
        List<String> given = settings.find(ROUTING_KEY).orElse(List.of());
        boolean ignoresKeys = settings.find(EXCHANGE_TYPE)
                .filter(type -> type == ExchangeType.FANOUT || type == ExchangeType.HEADERS)
                .isPresent();
        if (exchange.isPresent() ? given.isEmpty() && !ignoresKeys : !given.isEmpty()) {
            throw UsageException.wrongSettings("exchange and routing_key go together, unless exchange_type is fanout");
        }
        keys = given.isEmpty() ? List.of("") : given;
        name = settings.find(QUEUE)
                .or(() -> exchange.map(
                        source -> "tap-rabbitmq." + source + (given.isEmpty() ? "" : "." + String.join(",", given))))
                .filter(Topology::fits)
                .orElseThrow(() -> UsageException.wrongSettings("queue is missing"));
    }

    public String name() {
        return name;
    }

    /** The default name of the Singer stream. */
    public String streamName() {
        return settings.find(QUEUE).or(() -> settings.find(EXCHANGE)).orElse(name);
    }

    public Optional<QueueType> typeToDeclare() {
        return settings.find(QUEUE_TYPE);
    }

    /**
     * Empty if the queue does not exist. AMQP has no question for the type. But only a stream accepts a consumer that
     * starts at its end, and any other queue names its type in the refusal, so nothing is consumed either way.
     */
    public Optional<QueueType> existingType(Topology topology) {
        if (topology.readyMessages(name).isEmpty()) {
            return Optional.empty();
        }
        try {
            topology.ask("read queue " + name, channel -> {
                channel.basicQos(1);
                return channel.basicConsume(name, false, Map.of(STREAM_OFFSET, "next"), new DefaultConsumer(channel));
            });
            return Optional.of(QueueType.STREAM);
        } catch (StoreException refusal) {
            BrokerErrors.Reply reply = BrokerErrors.reply(refusal)
                    .filter(answer -> answer.code() == AMQP.PRECONDITION_FAILED)
                    .orElseThrow(() -> refusal);
            // A long name cuts the reply short. A quorum queue needs the more care, so that is assumed.
            return Optional.of(reply.text().endsWith("rabbit_classic_queue") ? QueueType.CLASSIC : QueueType.QUORUM);
        }
    }

    /** A missing queue that nothing is known about is most likely a misspelled one. */
    public void requireDeclarable() {
        if (settings.find(EXCHANGE).isEmpty() && typeToDeclare().isEmpty()) {
            throw new RunException(
                    "queue " + name + " does not exist. To have it declared, set exchange or queue_type.");
        }
    }

    /** Declares and binds what is missing. */
    public void declare(Topology topology) {
        if (topology.readyMessages(name).isEmpty()) {
            requireDeclarable();
            topology.ensureQueue(name, typeToDeclare());
        }
        settings.find(EXCHANGE).ifPresent(exchange -> {
            boolean wildcards = keys.stream().anyMatch(key -> key.contains("*") || key.contains("#"));
            topology.ensureExchange(
                    exchange,
                    settings.find(EXCHANGE_TYPE).orElse(wildcards ? ExchangeType.TOPIC : ExchangeType.DIRECT));
            keys.forEach(key -> topology.bind(name, exchange, key, Map.of()));
        });
    }
}
