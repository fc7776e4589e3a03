package io.singerpipes.tap.kafka.stage;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.JsonBuffer;
import io.singerpipes.common.log.Counter;
import io.singerpipes.tap.kafka.config.Deduplication;
import io.singerpipes.tap.kafka.config.Join;
import io.singerpipes.tap.kafka.config.Side;
import io.singerpipes.tap.kafka.config.StreamPlan;
import io.singerpipes.tap.kafka.config.Topic;
import io.singerpipes.tap.kafka.frame.Frame;
import io.singerpipes.tap.kafka.frame.FrameReader;
import io.singerpipes.tap.kafka.frame.Sender;
import io.singerpipes.tap.kafka.record.JoinFormat;
import io.singerpipes.tap.kafka.record.KafkaMessage;
import io.singerpipes.tap.kafka.record.KeyField;
import io.singerpipes.tap.kafka.record.MessageFormat;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition of a source topic. It turns bad messages away here, as one that got further would use up its id,
 * or spoil every record that it is joined to.
 */
@SuppressWarnings("NullAway.Init") // Kafka Streams calls init first.
public final class Intake implements Processor<byte @Nullable [], byte[], TopicPartition, byte[]> {
    private static final byte[] NONE = {};

    private final Side side;
    private final Destination stageTopic;
    private final Destination outputTopic;
    private final Counter tombstones;
    private final MessageFormat format;
    private final @Nullable KeyField id;
    private final @Nullable KeyField joinKey;
    private final boolean mayLackJoinKey;
    private final JsonBuffer scratch = new JsonBuffer();
    private ProcessorContext<TopicPartition, byte[]> context;
    private Outlet stage;
    private Outlet output;
    private long newest;

    public Intake(
            StreamPlan plan, Side side, boolean translate, Destination stage, Destination output, Counter tombstones) {
        Topic topic = plan.topic(side);
        Deduplication deduplication = topic.deduplication();
        Join join = plan.join();
        this.side = side;
        this.stageTopic = stage;
        this.outputTopic = output;
        this.tombstones = tombstones;
        this.format = new MessageFormat(topic, Json.NODES.missingNode(), topic.optionalFields(), translate);
        this.id = deduplication == null ? null : new KeyField(deduplication.idField(), deduplication.idType());
        this.joinKey = join == null ? null : new KeyField(join.input(side).key(), null);
        this.mayLackJoinKey = join != null && join.keepUnmatched() && side == Side.LEFT;
    }

    @Override
    public void init(ProcessorContext<TopicPartition, byte[]> given) {
        context = given;
        newest = Math.max(0, given.currentStreamTimeMs());
        stage = new Outlet(given, stageTopic);
        output = new Outlet(given, outputTopic);
    }

    @Override
    public void process(Record<byte @Nullable [], byte[]> bundle) {
        long readAt = context.currentSystemTimeMs();
        for (Frame frame : FrameReader.frames(bundle.value())) {
            KafkaMessage message = ((Frame.Raw) frame).message();
            newest = Math.max(newest, message.timestamp());
            try {
                admit(message.timestamp() < 0 ? message.at(newest) : message, readAt);
            } catch (BadRecordException reason) {
                // In a bundle of its own, so that a run that it ends resumes exactly there.
                output.send(new Frame.Rejected(side, message, reason.getMessage()));
                output.flush();
            }
        }
        stage.flush();
    }

    private void admit(KafkaMessage message, long readAt) {
        byte[] value = message.value();
        if (value == null) {
            tombstones.increment();
            return;
        }
        scratch.truncate(0);
        format.write(message, null, scratch);
        if (joinKey != null) {
            JoinFormat.requireRoomFor(scratch);
        }
        Frame.Entry entry = new Frame.Entry(
                new Sender(side, false, message.partition()),
                newest,
                readAt,
                id == null ? NONE : id.require(value, "id_field"),
                joinKey(value),
                message);
        stage.pass(entry, id == null ? entry.joinKey() : entry.id());
    }

    private byte[] joinKey(byte[] value) {
        if (joinKey == null) {
            return NONE;
        }
        return mayLackJoinKey ? joinKey.find(value).orElse(NONE) : joinKey.require(value, "join_key");
    }
}
