package io.singerpipes.tap.kafka.record;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.JsonBuffer;
import io.singerpipes.common.json.Utf8;
import io.singerpipes.common.value.MisfitException;
import io.singerpipes.common.value.Numbers;
import io.singerpipes.common.value.Scalars;
import io.singerpipes.tap.kafka.config.FieldType;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** A declared field's value in the current message. One that is already spelled as its type stays where it is. */
final class FieldValue implements FieldFinder.Slot {
    private final FieldType type;
    private final boolean translate;
    private byte @Nullable [] json;
    private int from;
    private int to;

    FieldValue(FieldType type, boolean translate) {
        this.type = type;
        this.translate = translate;
    }

    /** The current token as one of the integer types. */
    static long integer(JsonParser parser, FieldType type) {
        long value = Numbers.int64(parser);
        boolean fits = switch (type) {
            case INT8 -> value == (byte) value;
            case INT16 -> value == (short) value;
            case INT32 -> value == (int) value;
            default -> true;
        };
        if (!fits) {
            throw new MisfitException("does not fit in an " + type.name().toLowerCase(Locale.ROOT));
        }
        return value;
    }

    FieldType type() {
        return type;
    }

    @Override
    public void clear() {
        json = null;
    }

    @Override
    public void fill(JsonParser parser, byte[] message) {
        if (translate && !type.isText() && Scalars.standsForNull(parser)) {
            return;
        }
        JsonNode respelled = check(parser);
        if (respelled == null) {
            int start = Utf8.start(message, 0, message.length);
            json = message;
            from = start + (int) parser.currentTokenLocation().getByteOffset();
            to = parser.hasToken(JsonToken.VALUE_STRING) ? endOfString(message, from) : from + parser.getStringLength();
        } else {
            json = Json.compact(respelled);
            from = 0;
            to = json.length;
        }
    }

    void writeTo(JsonBuffer out) {
        if (json == null) {
            out.put("null");
        } else {
            out.put(json, from, to);
        }
    }

    /** The value in its type's spelling, or null if it has that. */
    private @Nullable JsonNode check(JsonParser parser) {
        JsonToken token = parser.currentToken();
        return switch (type) {
            case STRING, BYTES -> token == JsonToken.VALUE_STRING ? null : Json.NODES.stringNode(Scalars.text(parser));
            case INT8, INT16, INT32, INT64 -> {
                long value = integer(parser, type);
                yield token == JsonToken.VALUE_NUMBER_INT ? null : Json.NODES.numberNode(value);
            }
            case FLOAT32, FLOAT64 -> {
                double value = type == FieldType.FLOAT32 ? Numbers.float32(parser) : Numbers.float64(parser);
                if (!Double.isFinite(value)) {
                    yield Json.NODES.numberNode(value);
                }
                yield token.isNumeric() ? null : Json.NODES.numberNode(Numbers.decimal(parser));
            }
            case BOOL -> token.isBoolean() ? null : Json.NODES.booleanNode(Scalars.bool(parser, translate));
        };
    }

    /** The parser would decode the string to find its end. It checks it anyway, as it skips to the next token. */
    private static int endOfString(byte[] json, int quote) {
        int at = quote + 1;
        while (at < json.length && json[at] != '"') {
            at += json[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }
}
