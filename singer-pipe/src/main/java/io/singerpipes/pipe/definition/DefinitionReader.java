package io.singerpipes.pipe.definition;

import static io.singerpipes.pipe.definition.PipelineSettings.ALL;
import static io.singerpipes.pipe.definition.PipelineSettings.ARGUMENTS;
import static io.singerpipes.pipe.definition.PipelineSettings.CATALOG;
import static io.singerpipes.pipe.definition.PipelineSettings.COMMAND;
import static io.singerpipes.pipe.definition.PipelineSettings.CONFIG;
import static io.singerpipes.pipe.definition.PipelineSettings.CONFIG_FILE;
import static io.singerpipes.pipe.definition.PipelineSettings.DIRECTORY;
import static io.singerpipes.pipe.definition.PipelineSettings.ENDLESS;
import static io.singerpipes.pipe.definition.PipelineSettings.ENV_FILE;
import static io.singerpipes.pipe.definition.PipelineSettings.MAPS;
import static io.singerpipes.pipe.definition.PipelineSettings.MAP_COMMAND;
import static io.singerpipes.pipe.definition.PipelineSettings.NAME;
import static io.singerpipes.pipe.definition.PipelineSettings.STATE_FILE;
import static io.singerpipes.pipe.definition.PipelineSettings.STEP_NAME;
import static io.singerpipes.pipe.definition.PipelineSettings.TAP;
import static io.singerpipes.pipe.definition.PipelineSettings.TARGETS;
import static io.singerpipes.pipe.definition.PipelineSettings.VARIABLES;
import static io.singerpipes.pipe.definition.PipelineSettings.nameFrom;
import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Documents;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.EnvFile;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Makes a {@link Definition} of a file or a document, or throws a {@link UsageException}. */
public final class DefinitionReader {
    private final Path directory;
    private final Set<String> names = new HashSet<>();

    private DefinitionReader(Path directory) {
        this.directory = directory;
    }

    /** Reads a file, with its {@code ${NAME}}s filled in from its env_file or else from {@code environment}. */
    public static Definition read(Path file, Map<String, String> environment) {
        ObjectNode written = Documents.read(file);
        Path folder = requireNonNull(file.toAbsolutePath().normalize().getParent());
        Map<String, String> variables = new HashMap<>(environment);
        text(Variables.fill(written.deepCopy().retain(ENV_FILE.name()), environment), ENV_FILE)
                .ifPresent(name -> variables.putAll(EnvFile.read(folder.resolve(name))));

        ObjectNode document = Variables.fill(written, variables);
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
        String name = nameFrom(stem.equals("pipeline") ? Objects.toString(folder.getFileName(), stem) : stem);
        document.put(NAME.name(), text(document, NAME).orElse(name));
        document.put(STATE_FILE.name(), text(document, STATE_FILE).orElse(stem + ".state.json"));
        document.put(
                DIRECTORY.name(),
                folder.resolve(text(document, DIRECTORY).orElse("")).toString());
        return read(document);
    }

    /** Reads a document that has a name and an absolute directory. Without a state_file it keeps no state. */
    public static Definition read(ObjectNode document) {
        Settings settings = Settings.read(ALL, List.of(document));
        Path directory = settings.get(DIRECTORY);
        if (!Files.isDirectory(directory)) {
            throw new UsageException("directory " + directory + " does not exist");
        }
        if (settings.get(TARGETS).isEmpty()) {
            throw UsageException.wrongSettings("targets is empty");
        }
        DefinitionReader reader = new DefinitionReader(directory);
        Settings tapSettings = settings.get(TAP);
        StepDefinition tap = reader.step(tapSettings, COMMAND);
        List<StepDefinition> trunk =
                Stream.concat(Stream.of(tap), reader.maps(settings).stream()).toList();
        List<List<StepDefinition>> branches =
                settings.get(TARGETS).stream().map(reader::branch).toList();
        boolean endless = tapSettings.get(ENDLESS) || HeldState.follows(tap);
        if (endless) {
            branches.forEach(branch -> HeldState.refuse(branch.get(branch.size() - 1)));
        }
        return new Definition(document, settings, trunk, branches, endless);
    }

    private List<StepDefinition> branch(Settings target) {
        return Stream.concat(maps(target).stream(), Stream.of(step(target, COMMAND)))
                .toList();
    }

    private List<StepDefinition> maps(Settings owner) {
        return owner.get(MAPS).stream().map(map -> step(map, MAP_COMMAND)).toList();
    }

    private StepDefinition step(Settings step, Setting<String> command) {
        Program program = Program.find(step.get(command), directory);
        List<String> arguments = new ArrayList<>(step.get(ARGUMENTS));
        step.find(CATALOG).ifPresent(catalog -> arguments.addAll(List.of("--catalog", catalog)));
        ObjectNode config = step.find(CONFIG_FILE)
                .map(file -> Documents.read(directory.resolve(file))
                        .setAll(step.find(CONFIG).orElseGet(Json.NODES::objectNode)))
                .or(() -> step.find(CONFIG))
                .orElse(null);
        return new StepDefinition(
                unique(step.find(STEP_NAME).orElse(program.name())), program, arguments, config, step.get(VARIABLES));
    }

    private String unique(String wanted) {
        String name = wanted;
        for (int number = 2; !names.add(name); number++) {
            name = wanted + "-" + number;
        }
        return name;
    }

    private static Optional<String> text(ObjectNode document, Setting<?> setting) {
        return Optional.of(document.path(setting.name()).asString("")).filter(text -> !text.isEmpty());
    }
}
