package io.singerpipes.common.tap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Documents;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.Utf8;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads {@code --state}: one JSON document, or the lines that a target has added over many runs. */
public final class StateFile {
    private static final Logger LOG = LoggerFactory.getLogger(StateFile.class);

    private StateFile() {}

    public static ObjectNode read(Path file) {
        if (Files.notExists(file) && Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            LOG.warn("{} does not exist, so the tap starts from the beginning", file);
            return Json.NODES.objectNode();
        }
        // A crash can cut a line inside a character, so the lines stay bytes until each is parsed.
        try (BufferedReader lines = Files.newBufferedReader(file, ISO_8859_1)) {
            return unwrap(lastState(lines, file));
        } catch (IOException failure) {
            throw UsageException.cannot("read " + file, failure);
        }
    }

    /** A file whose first line opens a document and does not close it is read whole; in any other, the last state counts. */
    private static ObjectNode lastState(BufferedReader lines, Path file) throws IOException {
        StringBuilder document = new StringBuilder();
        ObjectNode last = null;
        boolean lineByLine = false;
        for (String read = lines.readLine(); read != null; read = lines.readLine()) {
            String line = read.substring(Utf8.start(read.getBytes(ISO_8859_1), 0, read.length()));
            Optional<ObjectNode> state = line.startsWith("{") || document.isEmpty()
                    ? Json.object(line.getBytes(ISO_8859_1))
                    : Optional.empty();
            lineByLine |= state.isPresent() && document.isEmpty();
            last = state.orElse(last);
            if (!lineByLine && !line.isBlank()) {
                document.append(line).append('\n');
            }
        }
        ObjectNode state =
                Documents.parse(document.toString().getBytes(ISO_8859_1)).orElse(last);
        if (state == null && !document.isEmpty()) {
            throw new UsageException(
                    file + " holds no state: neither it nor any of its lines is a whole JSON object in UTF-8");
        }
        return state == null ? Json.NODES.objectNode() : state;
    }

    /** People also save a whole STATE message, or the output of {@code meltano state get}. */
    private static ObjectNode unwrap(ObjectNode state) {
        JsonNode inner =
                state.path("type").asString("").equals("STATE") ? state.path("value") : state.path("singer_state");
        return inner instanceof ObjectNode value ? value : state;
    }
}
