package io.singerpipes.common.value;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.Setting;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the current token as text, a boolean, a UUID or a null. */
public final class Scalars {
    public static final Setting<Boolean> TRANSLATE_VALUES = Setting.flag("translate_values")
            .help(
                    "Accept `True`, `yes`, `f` and the like for a boolean, and `\"\"` or `0000-00-00` as null for a number, boolean or date.");

    private static final int UUID_LENGTH = 36;
    private static final Pattern ZERO_DATE = Pattern.compile("0000-00-00([T ]00:00:00(\\.0++)?(Z|\\+00:00)?)?");

    private Scalars() {}

    /** Whether {@code translate_values} reads the token as null for all but text: it is empty, or MySQL's zero date. */
    public static boolean standsForNull(JsonParser parser) {
        return isEmptyString(parser)
                || (parser.hasToken(JsonToken.VALUE_STRING)
                        && parser.getStringCharacters()[parser.getStringOffset()] == '0'
                        && ZERO_DATE.matcher(parser.getString()).matches());
    }

    public static boolean isEmptyString(JsonParser parser) {
        return parser.hasToken(JsonToken.VALUE_STRING) && parser.getStringLength() == 0;
    }

    /** A string, or the JSON of any other value. */
    public static String text(JsonParser parser) {
        return parser.currentToken().isScalarValue() ? parser.getString() : Json.text(parser);
    }

    public static boolean bool(JsonParser parser, boolean translate) {
        JsonToken token = parser.currentToken();
        if (token.isBoolean()) {
            return token == JsonToken.VALUE_TRUE;
        }
        String text = token.isScalarValue() ? parser.getString() : "";
        boolean value = switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "true", "t", "yes", "y", "on" -> true;
            case "0", "false", "f", "no", "n", "off" -> false;
            default -> throw new MisfitException("is not a boolean");
        };
        if (!translate && !text.equals(value ? "1" : "0") && !text.equals(String.valueOf(value))) {
            throw new MisfitException("is a boolean only with translate_values");
        }
        return value;
    }

    /** A UUID in either letter case, with its hyphens or with none. */
    public static UUID uuid(JsonParser parser) {
        int length = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getStringLength() : 0;
        if (length != UUID_LENGTH && length != UUID_LENGTH - 4) {
            throw new MisfitException("is not a UUID");
        }
        char[] text = parser.getStringCharacters();
        int offset = parser.getStringOffset();
        long high = 0;
        long low = 0;
        for (int at = 0; at < length; at++) {
            char character = text[offset + at];
            boolean separator = length == UUID_LENGTH && (at == 8 || at == 13 || at == 18 || at == 23);
            if (separator ? character != '-' : !HexFormat.isHexDigit(character)) {
                throw new MisfitException("is not a UUID");
            }
            if (!separator) {
                high = high << 4 | low >>> 60;
                low = low << 4 | HexFormat.fromHexDigit(character);
            }
        }
        return new UUID(high, low);
    }
}
