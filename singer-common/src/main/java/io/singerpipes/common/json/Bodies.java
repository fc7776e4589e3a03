package io.singerpipes.common.json;

import io.singerpipes.common.failure.BadRecordException;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.node.ObjectNode;

/** What the taps that read JSON documents do to make a record's body of one. */
public final class Bodies {
    /** It refuses what would be too deep inside a message. */
    public static final JsonFactory FACTORY = Json.factory(Json.MAX_NESTING);

    private Bodies() {}

    /**
     * Gives {@code reader} a parser that stands on a message's object, for it to read to the object's end. The parser's
     * offsets count from the {@link Utf8#start}.
     *
     * @throws BadRecordException if the message is anything but one JSON object
     */
    public static <T> T read(byte[] message, Function<JsonParser, T> reader) {
        int start = Utf8.start(message, 0, message.length);
        try (JsonParser parser =
                FACTORY.createParser(ObjectReadContext.empty(), message, start, message.length - start)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadRecordException("the message is not a JSON object");
            }
            T result = reader.apply(parser);
            Json.requireEnd(parser);
            return result;
        } catch (JacksonException malformed) {
            throw new BadRecordException("the message " + Json.fault(malformed));
        }
    }

    /** Removes each line break of valid JSON and the indentation after it, in place, and gives the new end. */
    public static int joinLines(byte[] json, int from, int to) {
        int end = from;
        while (end < to && json[end] != '\n' && json[end] != '\r') {
            end++;
        }
        boolean indenting = false;
        for (int at = end; at < to; at++) {
            byte next = json[at];
            indenting = next == '\n' || next == '\r' || (indenting && (next == ' ' || next == '\t'));
            if (!indenting) {
                json[end++] = next;
            }
        }
        return end;
    }

    /** Copies the members of the object that {@code in} stands on, but for {@code leftOut}, and gives their names. */
    public static Set<String> copyMembers(JsonParser in, JsonGenerator out, Set<String> leftOut) {
        Set<String> copied = new HashSet<>();
        for (String name = in.nextName(); name != null; name = in.nextName()) {
            in.nextToken();
            if (leftOut.contains(name)) {
                in.skipChildren();
            } else {
                Json.copy(in, out.writeName(name));
                copied.add(name);
            }
        }
        return copied;
    }

    /** Whatever bytes a bad document had, as an object for the dead letters. */
    public static ObjectNode salvage(byte[] document) {
        ObjectNode letter = Json.NODES.objectNode();
        return Utf8.decode(document)
                .map(text -> letter.put("body", text))
                .orElseGet(() -> letter.put("body_base64", Base64.getEncoder().encodeToString(document)));
    }
}
