package io.singerpipes.common.protocol;

import io.singerpipes.common.failure.RunException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One Singer message. Its {@link Line} is good until the reader reads on. */
public sealed interface Message
        permits RecordMessage,
                Message.Schema,
                Message.State,
                Message.ActivateVersion,
                Message.ActiveStreams,
                Message.Unknown {

    Line line();

    /**
     * Describes the records that follow.
     *
     * @param members the whole message, for the members that only some targets read
     */
    record Schema(Line line, String stream, ObjectNode members) implements Message {
        /** Set by a tap that will mark its last STATE with {@link State#END_OF_INPUT}. */
        public static final String END_PROMISED = "end_promised";

        /** Set in a dead-letter file, whose records never clean, overwrite or activate. */
        public static final String REPLAY = "replay";

        /** Set by a mapper that has rejected records of the stream, so that it does not pass for an empty one. */
        public static final String RECORDS_REJECTED = "records_rejected";

        public JsonNode schema() {
            return members.path("schema");
        }

        public List<String> keys() {
            JsonNode keys = members.path("key_properties");
            return keys.isString()
                    ? List.of(keys.asString())
                    : keys.valueStream().map(key -> key.asString("")).distinct().toList();
        }

        /** The same failure, with this message's line and stream in front. */
        public RunException refusal(RunException reason) {
            return new RunException(line.place() + ", stream " + stream + ": " + reason.getMessage(), reason);
        }

        /** Whether a member is true, or is text that says so. */
        public boolean isSet(String member) {
            return members.path(member).asString("").equalsIgnoreCase("true");
        }
    }

    /**
     * A bookmark.
     *
     * @param value the bare value as JSON, which only an end mark may lack
     * @param endOfInput the tap has succeeded, and this is its last message
     * @param flush the tap is waiting for this STATE to be confirmed, so write now
     */
    record State(Line line, byte @Nullable [] value, boolean endOfInput, boolean flush) implements Message {
        public static final String END_OF_INPUT = "end_of_input";
        public static final String FLUSH = "flush";
    }

    /** Rows of a lower version are to go. */
    record ActivateVersion(Line line, String stream, long version) implements Message {}

    /** The streams that the tap still has. */
    record ActiveStreams(Line line, List<String> streams) implements Message {}

    /** A message of a type that this product does not know. */
    record Unknown(Line line, String type) implements Message {}
}
