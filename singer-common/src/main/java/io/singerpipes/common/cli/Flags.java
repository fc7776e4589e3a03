package io.singerpipes.common.cli;

import io.singerpipes.common.failure.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.ParseResult;

/** The arguments of one call, as a {@link Usage} has read them. */
public final class Flags {
    private final ParseResult parsed;

    Flags(ParseResult parsed) {
        this.parsed = parsed;
    }

    /** The name of the command that was called, or else the executable's. */
    public String command() {
        return parsed.commandSpec().name();
    }

    public String parameter() {
        return parsed.matchedPositionalValue(0, "");
    }

    public boolean has(String flag) {
        return parsed.hasMatchedOption(flag);
    }

    public Optional<String> text(String flag) {
        return Optional.ofNullable(parsed.matchedOption(flag)).map(option -> option.<String>getValue());
    }

    public Optional<Path> file(String flag) {
        return text(flag).map(Path::of);
    }

    public List<String> list(String flag) {
        return parsed.matchedOptionValue(flag, List.of());
    }

    /** Whether {@code --format} asks for JSON, and not for the {@code usual} format. */
    public boolean asksForJson(String usual) {
        String format = text("--format").orElse(usual);
        if (!format.equals("json") && !format.equals(usual)) {
            throw new UsageException("--format must be json or " + usual + ", not " + format);
        }
        return format.equals("json");
    }
}
