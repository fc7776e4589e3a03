package io.singerpipes.target.mongodb.document;

import io.singerpipes.common.log.Notices;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.common.value.MisfitException;
import io.singerpipes.common.value.Scalars;
import io.singerpipes.common.value.TimestampReader;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.core.JsonToken;

/**
 * The BSON type for each JSON Schema type.
 *
 * @param exact the properties of which two values must never become one
 */
record Encoders(Set<String> exact, boolean translate, Notices notices) {
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** The encoder of the property at a dotted {@code path}. */
    Encoder of(Shape shape, String path) {
        return switch (shape.kind()) {
            case STRING -> ofString(shape, path);
            case INTEGER -> translated(NumberEncoders::integer);
            case NUMBER -> translated(ofNumber(shape));
            case BOOLEAN -> translated((parser, out) -> out.writeBoolean(Scalars.bool(parser, translate)));
            case OBJECT -> new ObjectEncoder(shape, path + ".", this);
            case ARRAY -> arrayOf(of(shape.items(), path));
            case ANY -> AnyEncoder::write;
        };
    }

    /** Logs once that MongoDB cannot hold a value of a property as it is, or refuses it if the property is exact. */
    void approximate(String path, String trait, String outcome) {
        if (exact.contains(path)) {
            throw new MisfitException(trait + ", and must stay exact to be searched by");
        }
        notices.once(path, trait + ", which is " + outcome);
    }

    private Encoder ofString(Shape shape, String path) {
        return switch (shape.format()) {
            case "date", "x-excel-date" -> translated(date());
            case "date-time", "date-time64" -> translated(instant(path));
            case "singer.decimal" -> translated(NumberEncoders::decimal);
            default -> (parser, out) -> out.text(Scalars.text(parser));
        };
    }

    private static Encoder ofNumber(Shape shape) {
        boolean decimal = shape.format().equals("singer.decimal")
                || Stream.of("multipleOf", "precision", "decimals").anyMatch(shape.keywords()::has);
        if (shape.format().equals("float32") || shape.format().equals("float64")) {
            return NumberEncoders::float64;
        }
        return decimal ? NumberEncoders::decimal : NumberEncoders::number;
    }

    private static Encoder date() {
        TimestampReader reader = new TimestampReader();
        return (parser, out) -> out.writeDateTime(TimeUnit.DAYS.toMillis(reader.epochDay(parser)));
    }

    private Encoder instant(String path) {
        TimestampReader reader = new TimestampReader();
        return (parser, out) -> {
            long second = reader.epochSecond(parser, ZoneOffset.UTC);
            if (reader.nano() % NANOS_PER_MILLI != 0 || reader.isFinerThanNanos()) {
                approximate(path, "has a time finer than milliseconds", "cut to them");
            }
            out.writeDateTime(second * 1000 + reader.nano() / NANOS_PER_MILLI);
        };
    }

    /** A lone value in place of an array is one item. */
    private static Encoder arrayOf(Encoder item) {
        return (parser, out) -> {
            out.writeStartArray();
            if (parser.hasToken(JsonToken.START_ARRAY)) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    item.writeNullable(parser, out);
                }
            } else {
                item.write(parser, out);
            }
            out.writeEndArray();
        };
    }

    private Encoder translated(Encoder encoder) {
        return !translate
                ? encoder
                : (parser, out) -> {
                    if (Scalars.standsForNull(parser)) {
                        out.writeNull();
                    } else {
                        encoder.write(parser, out);
                    }
                };
    }
}
