package io.singerpipes.common.schema;

import io.singerpipes.common.json.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a JSON Schema says of one value, with its references and unions resolved.
 *
 * @param keywords the schema's other keywords, such as {@code format} and {@code minimum}
 * @param properties an object's declared properties, in the schema's order
 * @param promisesMore whether the schema explicitly allows an undeclared property of a name; null if it allows none
 */
public record Shape(
        Kind kind,
        boolean nullable,
        ObjectNode keywords,
        Map<String, Shape> properties,
        @Nullable Predicate<String> promisesMore,
        @Nullable Shape itemShape) {

    /** Any value at all. */
    public static final Shape ANY = scalar(Kind.ANY, "");

    /** A value's JSON type. {@code ANY} also stands for a union of unlike types. */
    public enum Kind {
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        OBJECT,
        ARRAY,
        ANY
    }

    /** A nullable value with no keyword but {@code format}. */
    public static Shape scalar(Kind kind, String format) {
        return new Shape(kind, true, Json.NODES.objectNode().put("format", format), Map.of(), null, null);
    }

    /** The {@code format} keyword, or "". */
    public String format() {
        return keywords.path("format").asString("");
    }

    public Optional<BigDecimal> number(String keyword) {
        JsonNode value = keywords.path(keyword);
        return value.isNumber() ? value.decimalValueOpt() : Optional.empty();
    }

    /** The shape of an array's items. */
    public Shape items() {
        return itemShape == null ? ANY : itemShape;
    }

    /** Whether this is an object that declares properties, as opposed to one that may hold anything. */
    public boolean isStructured() {
        return kind == Kind.OBJECT && !properties.isEmpty();
    }

    /** Whether an undeclared property is kept. */
    public boolean keepsUndeclared(String name) {
        return promisesMore != null && promisesMore.test(name);
    }

    /** The same values, and null if and only if {@code isNullable}. */
    public Shape withNullable(boolean isNullable) {
        return new Shape(kind, isNullable, keywords, properties, promisesMore, itemShape);
    }

    /** The narrowest shape that holds the values of both. */
    Shape union(Shape other) {
        boolean eitherNullable = nullable || other.nullable;
        ObjectNode shared = Json.NODES.objectNode();
        keywords.forEachEntry((keyword, value) -> {
            if (value.equals(other.keywords.get(keyword))) {
                shared.set(keyword, value);
            }
        });
        if (kind != other.kind) {
            boolean numeric = isNumeric() && other.isNumeric();
            boolean decimal = shared.path("format").asString("").equals("singer.decimal")
                    && (isNumeric() || kind == Kind.STRING)
                    && (other.isNumeric() || other.kind == Kind.STRING);
            return new Shape(numeric || decimal ? Kind.NUMBER : Kind.ANY, eitherNullable, shared, Map.of(), null, null);
        }
        Map<String, Shape> merged = new LinkedHashMap<>();
        if (isStructured() && other.isStructured()) {
            properties.forEach((name, shape) ->
                    merged.put(name, other.properties.containsKey(name) ? shape : shape.withNullable(true)));
            other.properties.forEach((name, shape) ->
                    merged.merge(name, properties.containsKey(name) ? shape : shape.withNullable(true), Shape::union));
        }
        Predicate<String> more = promisesMore == null && other.promisesMore == null
                ? null
                : name -> keepsUndeclared(name) || other.keepsUndeclared(name);
        return new Shape(
                kind, eitherNullable, shared, merged, more, kind == Kind.ARRAY ? items().union(other.items()) : null);
    }

    private boolean isNumeric() {
        return kind == Kind.INTEGER || kind == Kind.NUMBER;
    }
}
