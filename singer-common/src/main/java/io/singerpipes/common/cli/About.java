package io.singerpipes.common.cli;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingsManual;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code --about} prints.
 *
 * @param capabilities the names that Meltano has for what the executable can do
 */
public record About(String name, String description, List<String> capabilities, List<Setting<?>> settings) {
    public static void declare(Usage usage) {
        usage.flag("--about", "Describe the settings.").option("--format", "json|markdown", "The format of --about.");
    }

    static String version() {
        return Objects.requireNonNullElse(About.class.getPackage().getImplementationVersion(), "unreleased");
    }

    public void print(Flags flags) {
        StandardStreams.print(flags.asksForJson("markdown") ? json() : markdown());
    }

    private String markdown() {
        return "# " + name + " " + version() + "\n\n" + description + "\n\n" + SettingsManual.table(settings);
    }

    private String json() {
        ObjectNode about = Json.NODES
                .objectNode()
                .put("name", name)
                .put("description", description)
                .put("version", version());
        capabilities.forEach(about.putArray("capabilities")::add);
        return about.set("settings", SettingsManual.schema(settings)).toPrettyString() + "\n";
    }
}
