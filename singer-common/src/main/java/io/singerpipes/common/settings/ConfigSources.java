package io.singerpipes.common.settings;

import io.singerpipes.common.json.Documents;
import io.singerpipes.common.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Gathers an executable's settings from its {@code --config} files and from variables. */
public final class ConfigSources {
    /** The {@code --config} argument that stands for the environment. */
    private static final String ENVIRONMENT = "ENV";

    private final String prefix;
    private final List<Setting<?>> declared;

    public ConfigSources(String executable, List<Setting<?>> declared) {
        this.prefix = variable(executable, "");
        this.declared = declared;
    }

    /** The name of the variable for an executable's setting, such as {@code TARGET_CLICKHOUSE_PASSWORD}. */
    public static String variable(String executable, String setting) {
        return (executable + "_" + setting).toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** A later config wins. The environment comes first, unless {@code ENV} gives it another place. */
    public Settings read(List<String> configs, Map<String, String> environment) {
        List<ObjectNode> layers = new ArrayList<>();
        layers.add(fromVariables(environment, prefix));
        for (String config : configs) {
            if (config.equals(ENVIRONMENT)) {
                layers.add(layers.get(0));
            } else if (EnvFile.isNamedAsOne(Path.of(config))) {
                Map<String, String> variables = EnvFile.read(Path.of(config));
                layers.add(fromVariables(variables, ""));
                layers.add(fromVariables(variables, prefix));
            } else {
                layers.add(Documents.read(Path.of(config)));
            }
        }
        return Settings.read(declared, layers);
    }

    /** Other variables are ignored in silence: Meltano sets many, and one .env file often serves several programs. */
    private ObjectNode fromVariables(Map<String, String> variables, String start) {
        ObjectNode layer = Json.NODES.objectNode();
        for (Setting<?> setting : declared) {
            for (String name : setting.spellings()) {
                String value =
                        variables.getOrDefault(start + name.toUpperCase(Locale.ROOT), variables.get(start + name));
                if (value != null) {
                    layer.put(name, value);
                }
            }
        }
        return layer;
    }
}
