package io.singerpipes.tap.rabbitmq.message;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.Bodies;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.node.ObjectNode;

/** Makes the body of a record from a message. Whatever a target could not read is refused here, where it is one record. */
final class MessageBody {
    private MessageBody() {}

    /**
     * One JSON object on one line, with the message's own spelling unless fields come or go.
     *
     * @throws BadRecordException if the message is not one JSON object
     */
    static byte[] toRecord(QueueMessage message, Set<String> leftOut) {
        byte[] body = message.body();
        Bodies.read(body, JsonParser::skipChildren);
        if (message.fields().length > 0 || !leftOut.isEmpty()) {
            return rewrite(message, leftOut);
        }
        byte[] json = Arrays.copyOfRange(body, Utf8.start(body, 0, body.length), body.length);
        int end = Bodies.joinLines(json, 0, json.length);
        return end == json.length ? json : Arrays.copyOf(json, end);
    }

    /** The whole of a bad message, for the dead letters. */
    static ObjectNode toDeadLetter(QueueMessage message) {
        ObjectNode letter =
                message.fields().length > 0 ? (ObjectNode) Json.tree(message.fields()) : Json.NODES.objectNode();
        return letter.setAll(Bodies.salvage(message.body()));
    }

    private static byte[] rewrite(QueueMessage message, Set<String> leftOut) {
        ByteArrayOutputStream record = new ByteArrayOutputStream(message.body().length + message.fields().length);
        try (JsonGenerator out = Json.generator(record)) {
            out.writeStartObject();
            Function<JsonParser, Set<String>> copy = in -> Bodies.copyMembers(in, out, leftOut);
            Set<String> own = Bodies.read(message.body(), copy);
            if (message.fields().length > 0) {
                Bodies.read(message.fields(), copy).stream()
                        .filter(own::contains)
                        .forEach(name -> {
                            throw new BadRecordException("the message has a field " + Json.quote(name)
                                    + " of its own. Give routing_key_field or headers_field another name");
                        });
            }
            out.writeEndObject();
        }
        return record.toByteArray();
    }
}
