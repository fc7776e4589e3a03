package io.singerpipes.target.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.target.Batch;
import io.singerpipes.common.target.Sink;
import io.singerpipes.common.target.SinkContext;
import io.singerpipes.common.target.StreamDefinition;
import io.singerpipes.rabbitmq.MessageType;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Turns one stream's records and deletes into messages. */
final class MessageSink implements Sink {
    private static final int ID_BYTES = 16;
    /** About what the objects around a waiting message take. */
    private static final int OVERHEAD_BYTES = 300;

    private final RabbitMqStore store;
    private final SinkContext context;
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private @Nullable Plan plan;
    private List<OutgoingMessage> messages = new ArrayList<>();
    private long bytes;

    private record Plan(Route route, Function<byte[], String> routingKeys, BodyEncoder bodies, byte[] streamName) {}

    MessageSink(RabbitMqStore store, SinkContext context) {
        this.store = store;
        this.context = context;
    }

    @Override
    public void define(StreamDefinition stream) {
        Route route = store.routeOf(stream.name());
        plan = new Plan(
                route,
                route.routingKeys(),
                new BodyEncoder(stream, context.notices()),
                stream.name().getBytes(UTF_8));
    }

    @Override
    public void add(RecordMessage record) {
        append(record, MessageType.RECORD);
    }

    @Override
    public void delete(RecordMessage record) {
        append(record, MessageType.DELETED_RECORD);
    }

    @Override
    public long bufferedBytes() {
        return bytes;
    }

    @Override
    public Batch takeBatch() {
        Publication publication = new Publication(requireNonNull(plan).route(), messages, context);
        messages = new ArrayList<>();
        bytes = 0;
        return () -> store.publish(publication);
    }

    private void append(RecordMessage record, MessageType type) {
        Plan current = requireNonNull(plan);
        byte[] body = current.bodies().encode(record);
        RecordMessage origin = record.copy();
        messages.add(new OutgoingMessage(
                current.routingKeys().apply(body), idOf(current.streamName(), type, body), body, origin, type));
        bytes += (long) body.length + record.line().length() + OVERHEAD_BYTES;
    }

    /** A body has no control character, so the byte before it says where the stream's name ends. */
    private String idOf(byte[] streamName, MessageType type, byte[] body) {
        digest.update(streamName);
        digest.update((byte) (type == MessageType.RECORD ? 0 : 1));
        return HexFormat.of().formatHex(digest.digest(body), 0, ID_BYTES);
    }
}
