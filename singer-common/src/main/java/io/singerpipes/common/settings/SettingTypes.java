package io.singerpipes.common.settings;

import io.singerpipes.common.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The types that settings are built from. */
public final class SettingTypes {
    public static final SettingType<String> TEXT = scalar("text", "string", Function.identity());
    public static final SettingType<Boolean> BOOLEAN = scalar("boolean", "boolean", SettingTypes::parseBoolean);
    public static final SettingType<Duration> DURATION = scalar("duration", "string", SettingTypes::parseDuration);
    public static final SettingType<Path> PATH = scalar("path", "string", Path::of);
    public static final SettingType<Secret> SECRET = new SettingType<>(
            "secret", () -> schema("string").put("secret", true), List.of(), (value, place) -> new Secret(text(value)));

    /** Any JSON object, kept as it is. */
    public static final SettingType<ObjectNode> OBJECT =
            new SettingType<>("object", () -> schema("object"), List.of(), (value, place) -> object(value));

    private SettingTypes() {}

    /** A duration between two others, which are spelled as in a config file. */
    public static SettingType<Duration> duration(String least, String most) {
        return DURATION.map(time -> {
            if (time.compareTo(parseDuration(least)) < 0 || time.compareTo(parseDuration(most)) > 0) {
                throw new IllegalArgumentException("must be from " + least + " to " + most);
            }
            return time;
        });
    }

    public static SettingType<Integer> integer(int least, int most) {
        return whole(least, most).map(Long::intValue);
    }

    public static SettingType<Long> whole(long least, long most) {
        return new SettingType<>("integer", () -> schema("integer"), List.of(), (value, place) -> {
            String text =
                    (value.isNumber() ? value.asString() : text(value)).strip().replaceFirst("\\.0+$", "");
            if (!text.matches("-?\\d{1,18}")) {
                throw new IllegalArgumentException("must be a whole number, not " + Json.quote(text));
            }
            long number = Long.parseLong(text);
            if (number < least || number > most) {
                throw new IllegalArgumentException("must be from " + least + " to " + most + ", not " + number);
            }
            return number;
        });
    }

    /** A constant, spelled in any letter case and with a hyphen or an underscore. */
    public static <E extends Enum<E>> SettingType<E> choice(Class<E> type) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            choices.put(plain(constant.name()), constant);
        }
        Supplier<ObjectNode> schema = () -> {
            ObjectNode node = schema("string");
            choices.keySet().forEach(node.putArray("enum")::add);
            return node;
        };
        String label = String.join(", ", choices.keySet());
        return new SettingType<>(label, schema, List.of(), (value, place) -> {
            E choice = choices.get(plain(text(value)));
            if (choice == null) {
                throw new IllegalArgumentException("must be one of " + label + ", not " + Json.text(value));
            }
            return choice;
        });
    }

    /** A list. As text it is a JSON array, or items with commas between them. */
    public static <T> SettingType<List<T>> listOf(SettingType<T> item) {
        Supplier<ObjectNode> schema =
                () -> schema("array").set("items", item.schema().get());
        return new SettingType<>("list", schema, item.members(), (value, place) -> {
            List<T> items = new ArrayList<>();
            int index = 0;
            for (JsonNode element : array(value)) {
                item.read(element, place.child(String.valueOf(index++))).ifPresent(items::add);
            }
            return items;
        });
    }

    /** An object whose names the user chooses, in the user's order. */
    public static <T> SettingType<Map<String, T>> mapOf(SettingType<T> entry) {
        Supplier<ObjectNode> schema = () ->
                schema("object").set("additionalProperties", entry.schema().get());
        return new SettingType<>("object", schema, entry.members(), (value, place) -> {
            Map<String, T> entries = new LinkedHashMap<>();
            object(value)
                    .forEachEntry((name, element) ->
                            entry.read(element, place.child(name)).ifPresent(read -> entries.put(name, read)));
            return entries;
        });
    }

    /** An object of further settings. */
    public static SettingType<Settings> group(List<Setting<?>> members) {
        return new SettingType<>(
                "object",
                () -> SettingsManual.schema(members),
                members,
                (value, place) -> Settings.read(members, List.of(object(value)), place));
    }

    private static <T> SettingType<T> scalar(String label, String jsonType, Function<String, T> parse) {
        return new SettingType<>(label, () -> schema(jsonType), List.of(), (value, place) -> parse.apply(text(value)));
    }

    private static ObjectNode schema(String type) {
        return Json.NODES.objectNode().put("type", type);
    }

    private static String plain(String choice) {
        return choice.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String text(JsonNode value) {
        if (value.isFloatingPointNumber()) {
            throw new IllegalArgumentException("is a fraction: if it is meant as text, put it in quotes");
        }
        if (value.isContainer() || value.isNull()) {
            throw new IllegalArgumentException("must be a single value");
        }
        return value.asString();
    }

    private static ObjectNode object(JsonNode value) {
        if ((value.isString() ? embedded(value.asString()) : value) instanceof ObjectNode object) {
            return object;
        }
        throw new IllegalArgumentException("must be an object");
    }

    private static JsonNode array(JsonNode value) {
        if (value.isContainer()) {
            return value.isArray() ? value : Json.NODES.arrayNode().add(value);
        }
        String text = text(value).strip();
        if (text.startsWith("[")) {
            return embedded(text);
        }
        ArrayNode items = Json.NODES.arrayNode();
        Arrays.stream(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .forEach(items::add);
        return items;
    }

    private static JsonNode embedded(String json) {
        try {
            return Json.tree(json);
        } catch (JacksonException malformed) {
            throw new IllegalArgumentException("is text that is not valid JSON", malformed);
        }
    }

    private static boolean parseBoolean(String text) {
        return switch (plain(text)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new IllegalArgumentException("must be true or false, not " + Json.quote(text));
        };
    }

    private static Duration parseDuration(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)").matcher(plain(text));
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "must be a time with its unit, such as 500ms, 30s, 1m, 12h or 7d, not " + Json.quote(text));
        }
        ChronoUnit unit = switch (parts.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Duration.of(Long.parseLong(parts.group(1)), unit);
    }
}
