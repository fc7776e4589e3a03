package io.singerpipes.common.cli;

import io.singerpipes.common.failure.UsageException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * The words of a command line. They are declared by calls, as reading annotations would slow every start. A flag's
 * names are given as its help shows them, such as {@code "-c, --config"}.
 */
public final class Usage {
    private final CommandSpec spec;

    static {
        // Every flag takes text, and finding the converters for Java's other types would slow each start.
        System.setProperty("picocli.converters.excludes", "java.(sql|time|nio).*");
    }

    public Usage(String name, String description) {
        spec = CommandSpec.create().name(name);
        spec.usageMessage().description(description).sortOptions(false);
    }

    /** A flag that takes no value. */
    public Usage flag(String names, String description) {
        return add(named(names, description));
    }

    /** A flag that takes one value. If it is repeated, the last counts. */
    public Usage option(String names, String label, String description) {
        return add(named(names, description).paramLabel(label).type(String.class));
    }

    /** A flag that may be repeated. {@code arity} is how many values each takes, such as {@code 1..*}. */
    public Usage list(String names, String label, String arity, String description) {
        return add(named(names, description)
                .paramLabel(label)
                .arity(arity)
                .type(List.class)
                .auxiliaryTypes(String.class));
    }

    /** The one argument that is no flag. */
    public Usage parameter(String label, String description) {
        spec.addPositional(PositionalParamSpec.builder()
                .index("0")
                .required(true)
                .paramLabel(label)
                .type(String.class)
                .description(description)
                .build());
        return this;
    }

    public Usage command(Usage command) {
        spec.addSubcommand(command.spec.name(), command.withHelp().spec);
        return this;
    }

    /** Leaves a command out of the help. */
    public Usage hidden() {
        spec.usageMessage().hidden(true);
        return this;
    }

    /** Reads the arguments of the command that they name. Empty if they ask for help or the version, now printed. */
    public Optional<Flags> parse(String[] arguments) {
        add(named("--version", "Print the version.").versionHelp(true)).withHelp();
        ParseResult all;
        try {
            all = new CommandLine(spec)
                    .setOverwrittenOptionsAllowed(true)
                    .setExpandAtFiles(false)
                    .parseArgs(arguments);
        } catch (CommandLine.ParameterException wrong) {
            throw new UsageException(wrong.getMessage() + ". See " + spec.name() + " --help.");
        }
        ParseResult last = all.hasSubcommand() ? all.subcommand() : all;
        if (all.isUsageHelpRequested() || last.isUsageHelpRequested()) {
            StandardStreams.print(last.commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF));
        } else if (all.isVersionHelpRequested()) {
            StandardStreams.print(spec.name() + " " + About.version() + "\n");
        } else {
            return Optional.of(new Flags(last));
        }
        return Optional.empty();
    }

    private Usage withHelp() {
        return add(named("-h, --help", "Print this help.").usageHelp(true));
    }

    private Usage add(OptionSpec.Builder option) {
        spec.addOption(option.build());
        return this;
    }

    private static OptionSpec.Builder named(String names, String description) {
        return OptionSpec.builder(names.replace(" ", "").split(",", -1)).description(description);
    }
}
