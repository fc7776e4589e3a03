package io.singerpipes.common.settings;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The checked values of a list of settings. */
public final class Settings {
    private static final Logger LOG = LoggerFactory.getLogger(Settings.class);

    private final Map<String, Object> values;

    private Settings(Map<String, Object> values) {
        this.values = values;
    }

    /**
     * Reads {@code layers}, of which a later one wins.
     *
     * @throws UsageException naming every problem
     */
    public static Settings read(List<Setting<?>> declared, List<ObjectNode> layers) {
        List<String> problems = new ArrayList<>();
        Settings settings = read(declared, layers, new SettingType.Place("", problems));
        if (!problems.isEmpty()) {
            throw UsageException.wrongSettings(String.join("; ", problems));
        }
        return settings;
    }

    static Settings read(List<Setting<?>> declared, List<ObjectNode> layers, SettingType.Place place) {
        layers.forEach(layer -> warnOfUnknownNames(declared, layer, place));
        Map<String, Object> values = new HashMap<>();
        for (Setting<?> setting : declared) {
            SettingType.Place own = place.child(setting.name());
            JsonNode value = given(setting, layers);
            if (value != null) {
                setting.type().read(value, own).ifPresent(read -> values.put(setting.name(), read));
            } else if (setting.isRequired()) {
                own.report("is missing");
            }
        }
        return new Settings(values);
    }

    /** The value of a setting that is required or has a default. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseGet(() -> fallback(setting));
    }

    /** The value that the user gave, if any. */
    @SuppressWarnings("unchecked") // The value under a setting's name was made by that setting's type.
    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable((T) values.get(setting.name()));
    }

    /** A copy with one value set, as a command-line flag does. */
    public <T> Settings with(Setting<T> setting, T value) {
        Map<String, Object> changed = new HashMap<>(values);
        changed.put(setting.name(), value);
        return new Settings(changed);
    }

    /** Settings of which the user gave none. */
    public static Settings none() {
        return new Settings(Map.of());
    }

    private static <T> T fallback(Setting<T> setting) {
        String text = requireNonNull(setting.fallback(), setting.name());
        return setting.type().reader().read(Json.NODES.stringNode(text), new SettingType.Place("", List.of()));
    }

    /** Null counts as not given, and so does empty text, except for a secret. */
    private static @Nullable JsonNode given(Setting<?> setting, List<ObjectNode> layers) {
        for (int index = layers.size() - 1; index >= 0; index--) {
            for (String name : setting.spellings()) {
                JsonNode value = layers.get(index).get(name);
                boolean blank = value == null
                        || value.isNull()
                        || (value.isString()
                                && value.asString().isEmpty()
                                && !setting.type().equals(SettingTypes.SECRET));
                if (!blank) {
                    return value;
                }
            }
        }
        return null;
    }

    private static void warnOfUnknownNames(List<Setting<?>> declared, ObjectNode layer, SettingType.Place place) {
        List<String> known = new ArrayList<>();
        declared.forEach(setting -> known.addAll(setting.spellings()));
        for (String name : layer.propertyNames()) {
            if (!known.contains(name)) {
                String nearest = Collections.min(
                        known,
                        Comparator.comparing(other ->
                                LevenshteinDistance.getDefaultInstance().apply(name.toLowerCase(Locale.ROOT), other)));
                LOG.warn(
                        "unknown setting {} is ignored. The nearest known one is {}.",
                        place.child(name).path(),
                        nearest);
            }
        }
    }
}
