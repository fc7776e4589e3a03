package io.singerpipes.target.postgres.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.json.BytesParser;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.Utf8;
import io.singerpipes.common.value.MisfitException;
import java.util.HexFormat;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Writes text as UTF-8. PostgreSQL stores neither NUL nor half of a surrogate pair, in text or in JSON. */
final class Text {
    private static final char REPLACEMENT = '\ufffd';
    private static final byte[] REPLACEMENT_DIGITS = "fffd".getBytes(UTF_8);
    private static final int ESCAPE_LENGTH = 6;

    /** Characters between checks for room, so that a long string does not reserve three times its size. */
    private static final int STRIDE = 8 << 10;

    private final boolean sanitizesNul;
    private final Consumer<String> notice;

    Text(boolean sanitizesNul, Consumer<String> notice) {
        this.sanitizesNul = sanitizesNul;
        this.notice = notice;
    }

    /** The number of characters from {@code start} on. */
    static int characters(Bytes utf8, int start) {
        int count = 0;
        for (int at = start; at < utf8.size(); at++) {
            count += (utf8.array()[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    /** Writes a scalar as it is spelled. */
    void put(JsonParser value, Bytes out) {
        if (value instanceof BytesParser parser) {
            int length = parser.plainLength();
            if (length >= 0) {
                parser.copyPlain(out.room(length), out.size());
                out.endAt(out.size() + length);
                return;
            }
        }
        char[] text = value.getStringCharacters();
        int start = value.getStringOffset();
        put(text, start, start + value.getStringLength(), out);
    }

    /** Writes JSON from a generator, which has escaped each character that cannot be stored. */
    void putJson(byte[] json, Bytes out) {
        for (int at = 0; at < json.length; at++) {
            if (json[at] == '\\') {
                char escaped = escapeAt(json, at++);
                if (Character.isSurrogatePair(escaped, escapeAt(json, at - 1 + ESCAPE_LENGTH))) {
                    at += ESCAPE_LENGTH;
                } else if (escaped == 0 || Character.isSurrogate(escaped)) {
                    allowReplacing(escaped);
                    System.arraycopy(REPLACEMENT_DIGITS, 0, json, at + 1, REPLACEMENT_DIGITS.length);
                }
            }
        }
        out.put(json);
    }

    /** Writes an array in the form that a cast to an array type reads, such as <code>{"a",1,NULL}</code>. */
    void putArrayLiteral(JsonParser array, Bytes out) {
        out.putByte('{');
        for (boolean first = true; array.nextToken() != JsonToken.END_ARRAY; first = false) {
            if (!first) {
                out.putByte(',');
            }
            switch (array.currentToken()) {
                case START_ARRAY -> putArrayLiteral(array, out);
                case START_OBJECT -> put(quoted(Json.text(array)), out);
                case VALUE_STRING -> put(quoted(array.getString()), out);
                case VALUE_NULL -> put("NULL", out);
                default -> put(array, out);
            }
        }
        out.putByte('}');
    }

    private static String quoted(String item) {
        return '"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** The character of the four-digit escape at a place, or a space if there is none. */
    private static char escapeAt(byte[] json, int at) {
        if (at + ESCAPE_LENGTH > json.length || json[at] != '\\' || json[at + 1] != 'u') {
            return ' ';
        }
        return (char) HexFormat.fromHexDigits(new String(json, at + 2, ESCAPE_LENGTH - 2, UTF_8));
    }

    private void put(String text, Bytes out) {
        put(text.toCharArray(), 0, text.length(), out);
    }

    private void put(char[] text, int from, int end, Bytes out) {
        for (int at = from; at < end; ) {
            int stop = Math.min(end, at + STRIDE);
            byte[] bytes = out.room(3 * (stop - at) + 1);
            int size = out.size();
            while (at < stop) {
                char next = text[at++];
                if (next < 0x80 && next != 0) {
                    bytes[size++] = (byte) next;
                } else if (at < end && Character.isSurrogatePair(next, text[at])) {
                    size = Utf8.put(Character.toCodePoint(next, text[at++]), bytes, size);
                } else if (next == 0 || Character.isSurrogate(next)) {
                    allowReplacing(next);
                    size = Utf8.put(REPLACEMENT, bytes, size);
                } else {
                    size = Utf8.put(next, bytes, size);
                }
            }
            out.endAt(size);
        }
    }

    private void allowReplacing(char character) {
        if (character != 0) {
            notice.accept("has half of a surrogate pair, which is stored as U+FFFD");
        } else if (!sanitizesNul) {
            throw new MisfitException(
                    "has a NUL that PostgreSQL cannot store (sanitize_null_text_characters replaces it)");
        }
    }
}
