package io.singerpipes.common.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.sym.PropertyNameMatcher;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.core.util.Named;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Parsers, generators and trees. No number passes through a double here, and no mapper slows the start. */
public final class Json {
    /** The deepest nesting inside a message's member. */
    public static final int MAX_NESTING = 200;

    /** The most digits in a number, and its largest exponent. */
    public static final int MAX_DIGITS = 1000;

    public static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** For messages, whose members lie one level down. */
    public static final JsonFactory FACTORY = factory(MAX_NESTING + 1);

    private Json() {}

    static JsonFactory factory(int maxNesting) {
        return new BytesParser.Factory(JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .recyclerPool(JsonRecyclerPools.threadLocalPool())
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxNesting)
                        .maxNumberLength(MAX_DIGITS)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build()));
    }

    public static BytesParser parser(byte[] utf8, int offset, int length) {
        return (BytesParser) FACTORY.createParser(ObjectReadContext.empty(), utf8, offset, length);
    }

    /** A parser that stands on the first token of {@code utf8}. */
    public static JsonParser open(byte[] utf8) {
        JsonParser parser = parser(utf8, 0, utf8.length);
        parser.nextToken();
        return parser;
    }

    public static JsonGenerator generator(OutputStream out) {
        return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
    }

    /** Gives a property's place in {@code names} without making a string of its name. */
    public static PropertyNameMatcher matcher(Collection<String> names) {
        if (names.contains("")) {
            return new PlainNameMatcher(names.toArray(String[]::new));
        }
        List<Named> named = new ArrayList<>();
        for (String name : names) {
            named.add(Named.fromString(name));
        }
        return FACTORY.constructNameMatcher(named, false);
    }

    /** Reads a whole document, and refuses anything after it. */
    public static JsonNode tree(byte[] utf8) {
        try (JsonParser parser = open(utf8)) {
            JsonNode tree = tree(parser);
            requireEnd(parser);
            return tree;
        }
    }

    public static JsonNode tree(String json) {
        return tree(json.getBytes(UTF_8));
    }

    /** The object that {@code utf8} is. Empty for any other JSON, and for what is not JSON at all. */
    public static Optional<ObjectNode> object(byte[] utf8) {
        try {
            return tree(utf8) instanceof ObjectNode object ? Optional.of(object) : Optional.empty();
        } catch (JacksonException malformed) {
            return Optional.empty();
        }
    }

    /** Reads the value that {@code parser} stands on. */
    public static JsonNode tree(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == null) {
            throw malformed(parser, "a value is missing");
        }
        return switch (token) {
            case START_OBJECT -> {
                ObjectNode object = NODES.objectNode();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    object.set(name, tree(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(tree(parser));
                }
                yield array;
            }
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> NODES.numberNode(parser.getIntValue());
                    case LONG -> NODES.numberNode(parser.getLongValue());
                    default -> NODES.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> fraction(parser);
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> NODES.nullNode();
            default -> NODES.stringNode(parser.getString());
        };
    }

    private static JsonNode fraction(JsonParser parser) {
        if (parser.isNaN()) {
            return NODES.numberNode(parser.getDoubleValue());
        }
        return NODES.numberNode(decimal(parser.getString()).orElseThrow(ExponentException::new));
    }

    /** The exact value of a JSON number, unless it is past the limit on digits or exponent. */
    public static Optional<BigDecimal> decimal(String number) {
        try {
            return Optional.of(number)
                    .filter(text -> text.length() <= 2 * MAX_DIGITS)
                    .map(BigDecimal::new)
                    .filter(value -> value.precision() <= MAX_DIGITS
                            && Math.abs(value.precision() - 1L - value.scale()) <= MAX_DIGITS);
        } catch (NumberFormatException exponentBeyondAnInt) {
            return Optional.empty();
        }
    }

    public static void requireEnd(JsonParser parser) {
        if (parser.nextToken() != null) {
            throw malformed(parser, "more text follows the JSON value");
        }
    }

    public static JacksonException malformed(JsonParser parser, String reason) {
        return new StreamReadException(parser, reason);
    }

    /** Copies the value that {@code parser} stands on. Numbers keep their spelling; NaN and Infinity become strings. */
    public static void copy(JsonParser parser, JsonGenerator generator) {
        int depth = 0;
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            if (!token.isNumeric()) {
                generator.copyCurrentEvent(parser);
            } else if (parser.isNaN()) {
                generator.writeString(parser.getString());
            } else {
                generator.writeNumber(parser.getStringCharacters(), parser.getStringOffset(), parser.getStringLength());
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return;
            }
        }
    }

    /** The value that {@code parser} stands on, as {@link #copy} writes it. */
    public static byte[] compact(JsonParser parser) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator generator = generator(out)) {
            copy(parser, generator);
        }
        return out.toByteArray();
    }

    public static byte[] compact(JsonNode tree) {
        try (JsonParser parser = tree.traverse(ObjectReadContext.empty())) {
            parser.nextToken();
            return compact(parser);
        }
    }

    public static String text(JsonParser parser) {
        return new String(compact(parser), UTF_8);
    }

    public static String text(JsonNode tree) {
        return new String(compact(tree), UTF_8);
    }

    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder().append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }

    /** What is wrong with a document, to follow its name: "is not valid JSON: ...". */
    public static String fault(JacksonException failure) {
        String reason = failure.getOriginalMessage().replaceAll("(?s), from `[^`]*`| \\([^()]*\\[Source:.*|\\n.*", "");
        if (!(failure instanceof StreamConstraintsException)) {
            return "is not valid JSON: " + reason;
        }
        return reason.contains("nesting")
                ? "is past the limit of " + MAX_NESTING + " levels of nesting"
                : "is past the limit of " + MAX_DIGITS + " digits or exponent in a number";
    }
}
