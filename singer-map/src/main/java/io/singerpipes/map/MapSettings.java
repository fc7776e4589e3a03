package io.singerpipes.map;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.value.Scalars;
import io.singerpipes.map.fields.FieldMapping;
import io.singerpipes.map.fields.MappingFile;
import io.singerpipes.map.jsonpath.JsonPathMapping;
import io.singerpipes.map.path.PathSyntax;
import io.singerpipes.map.plan.Mapping;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** What the config asks for each stream. Every mapping is read and checked when this is made. */
final class MapSettings {
    private static final Setting<Path> MAPPING_FILE = Setting.path("field_mapping_config_path")
            .help("A field_mapping.json, which names, converts and checks each column.");
    private static final Setting<ObjectNode> FIELDS = Setting.of("fields", SettingTypes.OBJECT)
            .help("The new name for each dotted source path, or null to leave it out.");
    private static final Setting<List<String>> JSONPATH = Setting.of("jsonpath", PathSyntax.EXPRESSIONS)
            .help("JSONPath expressions that pick what is kept, in its place.");
    private static final Setting<Boolean> KEEP_UNMAPPED = Setting.flag("keep_unmapped")
            .help("Also keep the top-level properties that `fields` or the mapping file does not name.");
    private static final Setting<List<String>> KEY_PROPERTIES = Setting.names("key_properties")
            .help("The key of the mapped records, by their new names. `[]` leaves the stream without one.");
    private static final Setting<String> RENAME = Setting.text("rename").help("The stream's new name.");
    private static final List<Setting<?>> KINDS = List.of(MAPPING_FILE, FIELDS, JSONPATH);
    private static final List<Setting<?>> OF_A_STREAM =
            List.of(MAPPING_FILE, FIELDS, JSONPATH, KEEP_UNMAPPED, KEY_PROPERTIES, RENAME);
    private static final Setting<Map<String, Settings>> STREAMS = Setting.of(
                    "streams", SettingTypes.mapOf(SettingTypes.group(OF_A_STREAM)))
            .withDefault("{}")
            .help("Settings for single streams, by the name that they arrive with. They win over those above.");

    static final List<Setting<?>> ALL = Stream.concat(
                    OF_A_STREAM.stream(), Stream.<Setting<?>>of(STREAMS, Scalars.TRANSLATE_VALUES))
            .toList();

    private final Settings settings;
    private final Optional<Mapping> forEveryStream;
    private final Map<String, Optional<Mapping>> byStream = new LinkedHashMap<>();

    MapSettings(Settings settings) {
        this.settings = settings;
        this.forEveryStream = read(settings, "");
        settings.get(STREAMS).forEach((stream, own) -> byStream.put(stream, read(own, "streams." + stream + ".")));
        if (OF_A_STREAM.stream().noneMatch(setting -> settings.find(setting).isPresent()) && byStream.isEmpty()) {
            LoggerFactory.getLogger(MapSettings.class).warn("no mapping is configured, so everything passes unchanged");
        }
    }

    /** The streams that have settings of their own. */
    Set<String> namedStreams() {
        return byStream.keySet();
    }

    Optional<Mapping> mapping(String stream) {
        return byStream.getOrDefault(stream, Optional.empty()).or(() -> forEveryStream);
    }

    Optional<List<String>> keys(String stream) {
        return find(KEY_PROPERTIES, stream);
    }

    String newName(String stream) {
        return find(RENAME, stream).orElse(stream);
    }

    private <T> Optional<T> find(Setting<T> setting, String stream) {
        Settings own = settings.get(STREAMS).getOrDefault(stream, Settings.none());
        return own.find(setting).or(() -> settings.find(setting));
    }

    private Optional<Mapping> read(Settings own, String place) {
        List<String> given = KINDS.stream()
                .filter(kind -> own.find(kind).isPresent())
                .map(kind -> place + kind.name())
                .toList();
        if (given.size() > 1) {
            throw UsageException.wrongSettings(String.join(" and ", given)
                    + " cannot be combined. To apply one after the other, pipe through singer-map twice.");
        }
        boolean keepUnmapped = own.find(KEEP_UNMAPPED).orElseGet(() -> settings.get(KEEP_UNMAPPED));
        boolean translate = settings.get(Scalars.TRANSLATE_VALUES);
        try {
            return own.find(MAPPING_FILE)
                    .<Mapping>map(file -> MappingFile.read(file, keepUnmapped, translate))
                    .or(() -> own.find(FIELDS).map(fields -> FieldMapping.ofPaths(fields, keepUnmapped)))
                    .or(() -> own.find(JSONPATH).map(JsonPathMapping::new));
        } catch (IllegalArgumentException wrong) {
            throw UsageException.wrongSettings(given.get(0) + ": " + wrong.getMessage());
        }
    }
}
