package io.singerpipes.pipe.definition;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.ConfigSources;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tap, a map or a target.
 *
 * @param name is unique in its pipeline
 * @param config null if the step is called without {@code --config}
 */
public record StepDefinition(
        String name,
        Program program,
        List<String> arguments,
        @Nullable ObjectNode config,
        Map<String, String> variables) {

    /** Whether this is the executable of Singer Pipes that has this name. */
    public boolean is(String executable) {
        return program.isOwn() && program.name().equals(executable);
    }

    /** The value that the step will have for a setting, from its config or else from a variable. */
    public JsonNode setting(String setting) {
        if (config != null && config.hasNonNull(setting)) {
            return config.path(setting);
        }
        String variable = ConfigSources.variable(program.name(), setting);
        String text = variables.getOrDefault(variable, System.getenv(variable));
        return text == null ? Json.NODES.missingNode() : Json.NODES.stringNode(text);
    }

    /** A copy with more arguments. */
    public StepDefinition withArguments(String... more) {
        return new StepDefinition(
                name,
                program,
                Stream.concat(arguments.stream(), Stream.of(more)).toList(),
                config,
                variables);
    }

    /** A copy with one setting set. */
    public StepDefinition withSetting(String setting, String value) {
        ObjectNode changed = config == null ? Json.NODES.objectNode() : config.deepCopy();
        return new StepDefinition(name, program, arguments, changed.put(setting, value), variables);
    }

    /** The config holds passwords. */
    @Override
    public String toString() {
        return name;
    }
}
