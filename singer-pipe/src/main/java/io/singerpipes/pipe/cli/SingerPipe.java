package io.singerpipes.pipe.cli;

import io.singerpipes.common.cli.About;
import io.singerpipes.common.cli.Flags;
import io.singerpipes.common.cli.Main;
import io.singerpipes.common.cli.StandardStreams;
import io.singerpipes.common.cli.Usage;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.log.Console;
import io.singerpipes.pipe.background.BackgroundPipelines;
import io.singerpipes.pipe.background.Status;
import io.singerpipes.pipe.background.Supervisor;
import io.singerpipes.pipe.definition.PipelineSettings;
import io.singerpipes.pipe.imports.Import;
import java.nio.file.Path;
import java.util.List;

/** Runs and manages whole pipelines. */
public final class SingerPipe {
    private static final String NAME = "singer-pipe";
    private static final String DESCRIPTION =
            "Runs and manages whole pipelines: one tap, any maps, and one or more targets.";
    private static final String FILE = "The pipeline, as YAML or JSON.";
    private static final String PIPELINE = "The pipeline's name.";

    private final Flags flags;

    private SingerPipe(Flags flags) {
        this.flags = flags;
    }

    public static void main(String[] arguments) {
        Console.install(NAME);
        Main.run(() -> {
            // Every step waits for this process to start, and picocli is the slowest part of that.
            if (arguments.length == 2 && arguments[0].equals("run") && !arguments[1].startsWith("-")) {
                RunCommand.run(arguments[1], false, false);
            } else {
                usage().parse(arguments).map(SingerPipe::new).ifPresent(SingerPipe::execute);
            }
        });
    }

    private static Usage usage() {
        Usage usage = new Usage(NAME, DESCRIPTION);
        About.declare(usage);
        return usage.command(withFormat(new Usage("run", "Run a pipeline to its end."))
                        .parameter("FILE", FILE)
                        .flag("--validate-only", "Check every step, and change nothing."))
                .command(new Usage("create", "Check a pipeline, and start it in the background.")
                        .parameter("FILE", FILE))
                .command(withFormat(new Usage("list", "List the background pipelines.")))
                .command(withFormat(new Usage("status", "Show how a background pipeline is doing."))
                        .parameter("NAME", PIPELINE))
                .command(new Usage("delete", "Stop a background pipeline and forget it. Its state file stays.")
                        .parameter("NAME", PIPELINE))
                .command(new Usage("import", "Make a pipeline file of a GlassFlow or Braineous config.")
                        .parameter("FILE", "The other tool's JSON.")
                        .option("--output", "FILE", "The file to make: pipeline.yaml by default."))
                .command(new Usage(Supervisor.COMMAND, "Be the process that create starts.")
                        .parameter("FOLDER", "The pipeline's folder in the registry.")
                        .hidden());
    }

    private static Usage withFormat(Usage command) {
        return command.option("--format", "text|json", "The format of the output.");
    }

    private void execute() {
        switch (flags.command()) {
            case "run" -> RunCommand.run(flags.parameter(), flags.has("--validate-only"), flags.asksForJson("text"));
            case "create" -> StandardStreams.print(Reports.text(registry().create(RunCommand.load(flags.parameter()))));
            case "list" -> list();
            case "status" -> status();
            case "delete" -> registry().delete(flags.parameter());
            case "import" ->
                Import.run(Path.of(flags.parameter()), flags.file("--output").orElse(Path.of("pipeline.yaml")));
            case Supervisor.COMMAND -> Supervisor.run(Path.of(flags.parameter()), System.in);
            default -> about();
        }
    }

    private void list() {
        List<Status> all = registry().list();
        if (flags.asksForJson("text")) {
            Reports.print(Json.NODES
                    .arrayNode()
                    .addAll(all.stream().map(Status::toJson).toList()));
        } else {
            StandardStreams.print(Reports.table(all));
        }
    }

    private void status() {
        Status status = registry().status(flags.parameter());
        if (flags.asksForJson("text")) {
            Reports.print(status.toJson());
        } else {
            StandardStreams.print(Reports.text(status));
        }
    }

    private void about() {
        if (!flags.has("--about")) {
            throw new UsageException("expected run, create, list, status, delete or import. See " + NAME + " --help.");
        }
        new About(NAME, DESCRIPTION, List.of("about"), PipelineSettings.ALL).print(flags);
    }

    private static BackgroundPipelines registry() {
        return BackgroundPipelines.ofUser();
    }
}
