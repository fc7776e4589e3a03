package io.singerpipes.distribution;

import static java.util.stream.Collectors.joining;

import io.singerpipes.common.json.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/** Turns what an executable prints for {@code --about --format json} into a file for {@code meltano add --from-ref}. */
final class PluginDefinition {
    /** Meltano's schema has no word for checking records, nor for a mapper that reads batches. */
    private static final Map<String, List<String>> KNOWN_CAPABILITIES = Map.of(
            "tap", List.of("about", "catalog", "discover", "state"),
            "target", List.of("about", "activate-version", "batch", "hard-delete"),
            "singer", List.of("about"));

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
            .enable(YAMLWriteFeature.MINIMIZE_QUOTES)
            .build();

    private PluginDefinition() {}

    static boolean isPlugin(String executable) {
        return executable.matches("(tap|target)-.*|singer-map");
    }

    static String of(JsonNode about) {
        String name = about.path("name").asString();
        ObjectNode definition = Json.NODES
                .objectNode()
                .put("name", name)
                .put("namespace", name.replace('-', '_'))
                .put("variant", "singer-pipes")
                .put("description", about.path("description").asString())
                .put("pip_url", "${SINGER_PIPES_PIP_URL}")
                .put("executable", name);
        List<String> known = KNOWN_CAPABILITIES.get(name.substring(0, name.indexOf('-')));
        about.path("capabilities")
                .valueStream()
                .filter(capability -> known.contains(capability.asString()))
                .forEach(definition.putArray("capabilities")::add);
        if (about.path("settings").has("required")) {
            definition.putArray("settings_group_validation").add(about.at("/settings/required"));
        }
        addSettings(definition.putArray("settings"), "", about.path("settings"));
        return "# Made from `" + name + " --about --format json`. Do not edit.\n" + YAML.writeValueAsString(definition);
    }

    /** A group's members get dotted names, so that a password among them can be marked. */
    private static void addSettings(ArrayNode settings, String prefix, JsonNode group) {
        group.path("properties").forEachEntry((name, schema) -> {
            if (schema.has("properties")) {
                addSettings(settings, prefix + name + ".", schema);
            } else {
                describe(settings.addObject().put("name", prefix + name), schema);
            }
        });
    }

    /** A default is only described. As a {@code value}, Meltano would pass it as if the user had chosen it. */
    private static void describe(ObjectNode setting, JsonNode schema) {
        setting.put("kind", kind(schema));
        if (schema.path("secret").asBoolean(false)
                || schema.at("/additionalProperties/secret").asBoolean(false)) {
            setting.put("sensitive", true);
        }
        String fallback =
                schema.path("default").isValueNode() ? schema.path("default").asString() : "";
        String choices =
                schema.path("enum").valueStream().map(JsonNode::asString).collect(joining("`, `"));
        setting.put(
                "description",
                schema.path("description").asString()
                        + (choices.isEmpty() ? "" : " One of `" + choices + "`.")
                        + (fallback.isEmpty() ? "" : " Default: `" + fallback + "`."));
    }

    /**
     * An object is declared as text, which still lets it be written as YAML. Meltano would otherwise parse one that is
     * given as JSON text, and drop without a word each member that has a dot in its name. So is a choice, as
     * Meltano would refuse its other spellings, such as {@code SASL_SSL}.
     */
    private static String kind(JsonNode schema) {
        String type = schema.path("type").asString("");
        return List.of("array", "boolean", "integer").contains(type) ? type : "string";
    }
}
