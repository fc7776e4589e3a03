package io.singerpipes.target.rabbitmq;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.rabbitmq.BrokerSettings;
import io.singerpipes.rabbitmq.ExchangeType;
import io.singerpipes.rabbitmq.QueueType;
import io.singerpipes.rabbitmq.Topology;
import java.util.List;
import java.util.Optional;

/** The settings that say where messages go, checked against each other. */
final class Routing {
    private static final Setting<String> EXCHANGE = Setting.of("exchange", BrokerSettings.NAME)
            .help("The exchange to publish to. Without one, messages go straight to `queue`.");
    private static final Setting<ExchangeType> EXCHANGE_TYPE = Setting.choice("exchange_type", ExchangeType.class)
            .help(
                    "The type to declare a missing exchange with: `topic` if `routing_key` has fields, and otherwise `direct`.");
    private static final Setting<Template> ROUTING_KEY = Setting.of("routing_key", Template.TYPE)
            .help(
                    "The routing key: `{stream}` by default. `{name}` and `{outer.inner}` stand for fields of the record.");
    private static final Setting<Template> QUEUE = Setting.of("queue", Template.TYPE)
            .help(
                    "The queue to declare and bind: `{stream}` by default, but none if `exchange` comes with a `routing_key`"
                            + " or is a `fanout`.");
    private static final Setting<QueueType> QUEUE_TYPE = Setting.choice("queue_type", QueueType.class)
            .help("The type to declare a missing queue with. The virtual host has a default.");

    static final List<Setting<?>> SETTINGS = List.of(EXCHANGE, EXCHANGE_TYPE, ROUTING_KEY, QUEUE, QUEUE_TYPE);

    private static final Template BY_STREAM = Template.parse("{stream}");

    private final String exchange;
    private final ExchangeType exchangeType;
    private final Template key;
    private final Optional<Template> queue;
    private final Optional<QueueType> queueType;

    Routing(Settings settings) {
        Optional<Template> givenKey = settings.find(ROUTING_KEY);
        Optional<Template> givenQueue = settings.find(QUEUE);
        exchange = settings.find(EXCHANGE).orElse("");
        // The default exchange routes by the name of the queue.
        key = (exchange.isEmpty() ? givenKey.or(() -> givenQueue) : givenKey).orElse(BY_STREAM);
        exchangeType = settings.find(EXCHANGE_TYPE).orElse(key.hasFields() ? ExchangeType.TOPIC : ExchangeType.DIRECT);
        queueType = settings.find(QUEUE_TYPE);
        if (exchange.isEmpty()) {
            queue = givenQueue.or(() -> Optional.of(key));
        } else if (givenKey.isPresent() || exchangeType == ExchangeType.FANOUT) {
            queue = givenQueue;
        } else {
            queue = givenQueue.or(() -> Optional.of(BY_STREAM));
        }
        refuseIf(givenQueue.filter(Template::hasFields).isPresent(), "queue can have no placeholder but {stream}");
        refuseIf(exchange.isEmpty() && key.hasFields(), "a routing_key with fields needs an exchange");
        refuseIf(
                exchange.isEmpty() && !queue.equals(Optional.of(key)),
                "a routing_key that is not the name of the queue needs an exchange");
        refuseIf(
                key.hasFields() && queue.isPresent() && exchangeType == ExchangeType.DIRECT,
                "a direct exchange cannot bind queue to every value of the fields in routing_key."
                        + " Use exchange_type: topic, or leave queue out and bind the queues yourself");
    }

    Route of(String stream) {
        Route route = new Route(
                stream,
                exchange,
                exchangeType,
                key.forStream(stream),
                queue.map(name -> name.forStream(stream).pattern()),
                queueType);
        if (!Topology.fits(route.key().pattern())
                || !Topology.fits(route.queue().orElse(""))) {
            throw new RunException("its queue or routing key would be longer than " + Topology.MAX_NAME_BYTES
                    + " bytes. Rename the stream, or set queue and routing_key.");
        }
        return route;
    }

    private static void refuseIf(boolean wrong, String problem) {
        if (wrong) {
            throw UsageException.wrongSettings(problem);
        }
    }
}
