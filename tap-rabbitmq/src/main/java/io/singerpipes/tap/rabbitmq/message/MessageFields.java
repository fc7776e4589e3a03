package io.singerpipes.tap.rabbitmq.message;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.Utf8;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.rabbitmq.MessageType;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes from a delivery the routing key and headers that the settings ask for. */
public final class MessageFields {
    /** The header in which a quorum queue counts how often it took a message back. */
    public static final String DELIVERY_COUNT = "x-delivery-count";

    private final Optional<String> routingKeyField;
    private final Optional<String> headersField;

    public MessageFields(Settings settings) {
        this.routingKeyField = settings.find(RecordSettings.ROUTING_KEY_FIELD);
        this.headersField = settings.find(RecordSettings.HEADERS_FIELD);
        if (routingKeyField.isPresent() && routingKeyField.equals(headersField)) {
            throw UsageException.wrongSettings("routing_key_field and headers_field are the same");
        }
    }

    public QueueMessage read(Delivery delivery) {
        boolean deletion = MessageType.DELETED_RECORD
                .name()
                .equals(delivery.getProperties().getType());
        if (routingKeyField.isEmpty() && headersField.isEmpty()) {
            return new QueueMessage(delivery.getBody(), QueueMessage.NO_FIELDS, deletion);
        }
        ObjectNode fields = Json.NODES.objectNode();
        routingKeyField.ifPresent(
                name -> fields.put(name, delivery.getEnvelope().getRoutingKey()));
        // A record is the same however often it was delivered.
        headersField.ifPresent(name -> fields.set(
                name,
                table(Objects.requireNonNullElse(delivery.getProperties().getHeaders(), Map.of()))
                        .without(List.of(DELIVERY_COUNT, "x-acquired-count"))));
        return new QueueMessage(delivery.getBody(), Json.compact(fields), deletion);
    }

    /** Adds the fields to a schema that does not have them. */
    void describe(ObjectNode schema) {
        ObjectNode properties = schema.withObjectProperty("properties");
        routingKeyField.ifPresent(name -> properties.putIfAbsent(name, Json.tree("{\"type\":[\"null\",\"string\"]}")));
        headersField.ifPresent(name -> properties.putIfAbsent(
                name, Json.tree("{\"type\":[\"null\",\"object\"],\"additionalProperties\":true}")));
    }

    private static ObjectNode table(Map<?, ?> entries) {
        Map<String, JsonNode> sorted = new TreeMap<>();
        entries.forEach((name, value) -> sorted.put(name.toString(), json(value)));
        return Json.NODES.objectNode().setAll(sorted);
    }

    @SuppressWarnings("JavaUtilDate") // It is the client's type for a timestamp.
    private static JsonNode json(@Nullable Object value) {
        if (value instanceof Map<?, ?> entries) {
            return table(entries);
        }
        if (value instanceof List<?> items) {
            return Json.NODES
                    .arrayNode()
                    .addAll(items.stream().map(MessageFields::json).toList());
        }
        if (value instanceof LongString text) {
            return json(text.getBytes());
        }
        if (value instanceof byte[] bytes) {
            return Json.NODES.stringNode(
                    Utf8.decode(bytes).orElseGet(() -> Base64.getEncoder().encodeToString(bytes)));
        }
        if (value instanceof Date time) {
            return Json.NODES.stringNode(time.toInstant().toString());
        }
        // What is left is a number, a boolean or null, which Java spells as JSON does.
        return Json.tree(String.valueOf(value));
    }
}
