package io.singerpipes.tap.kafka.record;

import io.singerpipes.common.json.Bodies;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.JsonBuffer;
import io.singerpipes.tap.kafka.config.KafkaField;
import io.singerpipes.tap.kafka.config.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The records of a join: each side's record under its topic's name, and the position of the left message. */
public final class JoinFormat implements RecordFormat {
    private final List<Part> parts = new ArrayList<>();
    private final KafkaFields position;

    private record Part(boolean isLeft, String topic, byte[] label, MessageFormat format) {}

    /** {@code sides} has the left topic and then the right. */
    public JoinFormat(Map<String, MessageFormat> sides, Set<String> omitted) {
        sides.forEach((topic, format) -> parts.add(new Part(parts.isEmpty(), topic, JsonBuffer.label(topic), format)));
        parts.removeIf(part -> omitted.contains(part.topic));
        position = new KafkaFields(EnumSet.of(KafkaField.PARTITION, KafkaField.OFFSET), omitted, Topic.KeyFormat.TEXT);
    }

    /** Refuses a side's record that would nest too deeply for a target, once it lies under its topic's name. */
    public static void requireRoomFor(JsonBuffer side) {
        if (side.size() >= 2 * Json.MAX_NESTING) {
            JsonBuffer joined = new JsonBuffer()
                    .put("{\"side\":")
                    .put(side.bytes(), 0, side.size())
                    .put('}');
            Bodies.read(Arrays.copyOf(joined.bytes(), joined.size()), JsonParser::skipChildren);
        }
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = Json.NODES.objectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (Part part : parts) {
            ObjectNode side = part.format.schema();
            side.putArray("type").add("null").add("object");
            properties.set(part.topic, moved(side, "#/properties/" + part.topic));
        }
        return position.describe(schema);
    }

    @Override
    public boolean write(KafkaMessage message, @Nullable KafkaMessage match, JsonBuffer out) {
        boolean grown = false;
        out.put('{');
        for (Part part : parts) {
            KafkaMessage own = part.isLeft ? message : match;
            out.separate().put(part.label);
            if (own == null) {
                out.put("null");
            } else {
                grown |= part.format.write(own, null, out);
            }
        }
        position.write(message, out);
        out.put('}');
        return grown;
    }

    /** A user's schema refers to its own root, which now lies at {@code root}. */
    private static ObjectNode moved(ObjectNode schema, String root) {
        moveReferences(schema, root);
        return schema.remove(List.of("$id", "$schema"));
    }

    private static void moveReferences(JsonNode node, String root) {
        String reference = node.path("$ref").stringValueOpt().orElse("");
        if (node instanceof ObjectNode object && (reference.equals("#") || reference.startsWith("#/"))) {
            object.put("$ref", root + reference.substring(1));
        }
        node.forEach(child -> moveReferences(child, root));
    }
}
