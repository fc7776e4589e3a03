package io.singerpipes.map.plan;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.Shape;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a {@link Shape} as a JSON Schema that stands by itself, so that it can move to another place. */
public final class Schemas {
    private static final List<String> REWRITTEN =
            List.of("properties", "items", "definitions", "$defs", "$id", "nullable");

    private Schemas() {}

    public static ObjectNode of(Shape shape) {
        ObjectNode schema = withoutParts(shape);
        if (shape.isStructured()) {
            ObjectNode properties = schema.putObject("properties");
            shape.properties().forEach((name, property) -> properties.set(name, of(property)));
        }
        if (shape.itemShape() != null) {
            schema.set("items", of(shape.items()));
        }
        return schema;
    }

    /** A schema with nothing but the shape's type. */
    public static ObjectNode typeOnly(Shape shape) {
        ObjectNode schema = Json.NODES.objectNode();
        String type = shape.kind().name().toLowerCase(Locale.ROOT);
        if (shape.kind() == Shape.Kind.ANY) {
            return schema;
        }
        return shape.nullable()
                ? schema.set("type", Json.NODES.arrayNode().add("null").add(type))
                : schema.put("type", type);
    }

    /** Whether a value of this shape may have properties that it does not declare, and that a target would load. */
    public static boolean isOpen(Shape shape) {
        return shape.kind() == Shape.Kind.ANY
                || (shape.kind() == Shape.Kind.OBJECT && (!shape.isStructured() || shape.promisesMore() != null));
    }

    private static ObjectNode withoutParts(Shape shape) {
        ObjectNode schema = typeOnly(shape);
        shape.keywords().forEachEntry((keyword, value) -> {
            if (!REWRITTEN.contains(keyword) && !schema.has(keyword) && value.findValue("$ref") == null) {
                schema.set(keyword, value.deepCopy());
            }
        });
        if (shape.promisesMore() != null && !schema.has("patternProperties")) {
            if (!schema.path("additionalProperties").isObject()) {
                schema.put("additionalProperties", true);
            }
        }
        if (shape.format().isEmpty()) {
            schema.remove("format");
        }
        if (shape.nullable()) {
            allowNull(schema);
        }
        return schema;
    }

    private static void allowNull(ObjectNode schema) {
        schema.remove("const");
        if (schema.path("enum") instanceof ArrayNode values
                && values.valueStream().noneMatch(JsonNode::isNull)) {
            values.addNull();
        }
        if (schema.path("type") instanceof ArrayNode types
                && types.valueStream().noneMatch(type -> type.asString("").equals("null"))) {
            types.add("null");
        }
    }
}
