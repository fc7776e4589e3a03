package io.singerpipes.map.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.common.value.Numbers;
import io.singerpipes.common.value.Scalars;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Applies a {@link Rule} to the values of one property. It serves one thread. */
public final class Converter {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final Rule rule;
    private final boolean validates;
    private final boolean keepsTime;
    private final IsoDates dates = new IsoDates();

    public Converter(Rule rule, Shape source) {
        this.rule = rule;
        this.validates = !rule.validation().equals(Validation.NONE);
        this.keepsTime = IsoDates.hasTime(source);
    }

    /**
     * The JSON that takes the place of the current value, which is not null, or null if that stays as it is spelled.
     *
     * @throws MisfitException if the value breaks the rule. The parser has not moved then.
     */
    public byte @Nullable [] convert(JsonParser parser) {
        if (rule.makesNullOfEmptyText() && Scalars.standsForNull(parser)) {
            return NULL;
        }
        if (Scalars.isEmptyString(parser)) {
            return rule.type() == ValueType.ANY ? null : typed(parser);
        }
        if (validates) {
            rule.validation().check(parser);
        }
        if (rule.type() == ValueType.DATE || rule.transformation() == Transformation.NONE) {
            return typed(parser);
        }
        if (!rule.transformation().changesCase()) {
            return quoted(dates.dateOrTime(parser));
        }
        if (rule.type() == ValueType.ANY && !parser.hasToken(JsonToken.VALUE_STRING)) {
            return null;
        }
        String text = Scalars.text(parser);
        String changed = rule.transformation().withCase(text);
        return parser.hasToken(JsonToken.VALUE_STRING) && changed.equals(text) ? null : quoted(changed);
    }

    private byte @Nullable [] typed(JsonParser parser) {
        JsonToken token = parser.currentToken();
        return switch (rule.type()) {
            case ANY -> null;
            case STRING -> token == JsonToken.VALUE_STRING ? null : quoted(Scalars.text(parser));
            case INTEGER -> token == JsonToken.VALUE_NUMBER_INT ? null : bare(Numbers.integer(parser));
            case FLOAT -> token.isNumeric() ? null : number(parser);
            case BOOLEAN -> token.isBoolean() ? null : bare(Scalars.bool(parser, rule.translate()));
            case DATE -> quoted(keepsTime ? dates.dateOrTime(parser) : dates.date(parser));
        };
    }

    /** A number in quotes loses them, and keeps every digit. NaN and the infinities need theirs. */
    private static byte @Nullable [] number(JsonParser parser) {
        return Numbers.notFinite(parser).isPresent() ? null : bare(Numbers.decimal(parser));
    }

    private static byte[] bare(Object value) {
        return value.toString().getBytes(UTF_8);
    }

    private static byte @Nullable [] quoted(@Nullable String text) {
        if (text == null) {
            return null;
        }
        // Half of a surrogate pair has no UTF-8. The generator keeps it as an escape.
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                return Json.compact(Json.NODES.stringNode(text));
            }
        }
        return Json.quote(text).getBytes(UTF_8);
    }
}
