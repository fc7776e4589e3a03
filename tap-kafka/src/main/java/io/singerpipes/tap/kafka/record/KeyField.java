package io.singerpipes.tap.kafka.record;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.value.Numbers;
import io.singerpipes.common.value.Scalars;
import io.singerpipes.tap.kafka.config.FieldType;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** Reads an id or a join key, as bytes that are equal for equal values however they are spelled, and never hold a 0. */
public final class KeyField {
    private final String name;
    private final @Nullable FieldType type;
    private final FieldFinder finder;
    private @Nullable String found;

    /** Without a {@code type}, a number equals the string of its shortest plain spelling. */
    public KeyField(String name, @Nullable FieldType type) {
        this.name = name;
        this.type = type;
        this.finder = new FieldFinder(Map.of(name, new FieldFinder.Slot() {
            @Override
            public void clear() {
                found = null;
            }

            @Override
            public void fill(JsonParser parser, byte[] message) {
                found = spelling(parser);
            }
        }));
    }

    /** The key, unless the field is absent or null. */
    public Optional<byte[]> find(byte[] message) {
        finder.find(message);
        return Optional.ofNullable(found).map(text -> Json.compact(Json.NODES.stringNode(text)));
    }

    /** The key. {@code role} names it in the bad record of a message without one. */
    public byte[] require(byte[] message, String role) {
        return find(message)
                .orElseThrow(
                        () -> new BadRecordException("the " + role + " " + Json.quote(name) + " is missing or null"));
    }

    private String spelling(JsonParser parser) {
        if (type == null) {
            return parser.currentToken().isNumeric() ? number(parser) : Scalars.text(parser);
        }
        return switch (type) {
            case STRING, BYTES -> Scalars.text(parser);
            case INT8, INT16, INT32, INT64 -> Long.toString(FieldValue.integer(parser, type));
            case FLOAT32, FLOAT64 -> number(parser);
            case BOOL -> String.valueOf(Scalars.bool(parser, false));
        };
    }

    private static String number(JsonParser parser) {
        return Numbers.decimal(parser).stripTrailingZeros().toPlainString();
    }
}
