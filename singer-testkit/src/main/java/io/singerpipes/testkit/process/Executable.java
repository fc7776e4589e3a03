package io.singerpipes.testkit.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.stream.Messages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One of the executables in {@code target/dist/bin}, with its settings, arguments and variables. */
public record Executable(String name, ObjectNode config, List<String> arguments, Map<String, String> variables) {
    /** The checkout, which the build names in a system property. */
    public static final Path ROOT = Path.of(System.getProperty("singerpipes.root", "."))
            .toAbsolutePath()
            .normalize();

    /** A zone and a locale that show up any reliance on the JVM's defaults, and a quick start. */
    private static final String JAVA_OPTS =
            "-Duser.timezone=Asia/Kathmandu -Duser.language=tr -Duser.country=TR -XX:TieredStopAtLevel=1";

    /** An empty {@code config} is not passed. */
    public static Executable of(String name, ObjectNode config) {
        return new Executable(
                name, config, List.of(), Map.of("JAVA_OPTS", JAVA_OPTS, "JAVA_HOME", System.getProperty("java.home")));
    }

    public static Path path(String name) {
        return ROOT.resolve("target/dist/bin").resolve(name);
    }

    /** A copy with more settings, given as JSON in which {@code '} may stand for {@code "}. */
    public Executable with(String settings) {
        return new Executable(
                name, config.deepCopy().setAll((ObjectNode) Messages.json(settings)), arguments, variables);
    }

    /** A copy with one setting, as text. */
    public Executable with(String setting, Object value) {
        return new Executable(name, config.deepCopy().put(setting, value.toString()), arguments, variables);
    }

    public Executable withArguments(Object... more) {
        return new Executable(
                name,
                config,
                Stream.concat(arguments.stream(), Arrays.stream(more).map(Object::toString))
                        .toList(),
                variables);
    }

    /** A copy whose JVM has one more option, such as {@code -Xmx128m}. */
    public Executable withJavaOption(String option) {
        return withVariable("JAVA_OPTS", variables.get("JAVA_OPTS") + " " + option);
    }

    public Executable withVariable(String variable, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(variable, value);
        return new Executable(name, config, arguments, more);
    }

    /** The command, with its config written into {@code folder}. */
    public ProcessBuilder command(Folder folder) {
        List<String> command = new ArrayList<>(List.of(path(name).toString()));
        if (!config.isEmpty()) {
            command.addAll(List.of(
                    "--config",
                    folder.write(name + "-" + UUID.randomUUID() + ".json", Json.text(config))
                            .toString()));
        }
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(variables);
        return builder;
    }

    public Running start() {
        Folder folder = Folder.temporary();
        return new Running(command(folder), folder);
    }

    /** Feeds it {@code lines}, and waits for its end. */
    public Outcome run(String... lines) {
        return run(List.of(lines));
    }

    public Outcome run(List<String> lines) {
        try (Running running = start()) {
            return running.send(lines).finish();
        }
    }

    /** As {@link #run}, with nobody to read what it prints. Its input stays open. */
    public Outcome runWithClosedOutput(String... lines) {
        try (Folder folder = Folder.temporary()) {
            return Unchecked.get(() -> {
                Process process = command(folder)
                        .redirectError(folder.resolve("err").toFile())
                        .start();
                try {
                    process.getInputStream().close();
                    process.getOutputStream().write((String.join("\n", lines) + "\n").getBytes(UTF_8));
                    process.getOutputStream().flush();
                    assertThat(process.waitFor(Running.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                            .as("it has ended")
                            .isTrue();
                    return new Outcome(process.exitValue(), "", folder.read("err"));
                } finally {
                    process.destroyForcibly();
                }
            });
        }
    }
}
