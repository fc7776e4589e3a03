package io.singerpipes.tap.kafka.config;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingType;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A topic's {@code deduplication}. */
public record Deduplication(String idField, FieldType idType, Duration window) {
    static final SettingType<Duration> WINDOW = SettingTypes.duration("1s", "7d");
    static final Setting<Boolean> ENABLED =
            Setting.flag("enabled").withDefault(true).help("Whether the rest of this group applies.");

    private static final Setting<String> ID_FIELD =
            Setting.of("id_field", Names.FIELD).help("The field that identifies an event.");
    private static final Setting<FieldType> ID_FIELD_TYPE = Setting.choice("id_field_type", FieldType.class)
            .withDefault("string")
            .help("The type that ids are read as.");
    private static final Setting<Duration> TIME_WINDOW = Setting.of("time_window", WINDOW)
            .help("How long after an id's first record it is a duplicate: `1s` to `7d`.");

    static final List<Setting<?>> SETTINGS = List.of(ENABLED, ID_FIELD, ID_FIELD_TYPE, TIME_WINDOW);

    static Optional<Deduplication> of(String topic, Settings settings) {
        if (!settings.get(ENABLED)) {
            return Optional.empty();
        }
        if (settings.find(ID_FIELD).isEmpty() || settings.find(TIME_WINDOW).isEmpty()) {
            throw new UsageException("topic " + topic + ": deduplication needs id_field and time_window");
        }
        return Optional.of(
                new Deduplication(settings.get(ID_FIELD), settings.get(ID_FIELD_TYPE), settings.get(TIME_WINDOW)));
    }
}
