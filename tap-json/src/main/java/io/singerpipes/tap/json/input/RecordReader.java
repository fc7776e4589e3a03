package io.singerpipes.tap.json.input;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Bodies;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;

/**
 * Cuts an input into records: the objects at its top level, and the items of the arrays there. That covers an array, one
 * object and JSON lines. Each is parsed once, and is passed on as the bytes that it came as.
 */
public final class RecordReader implements AutoCloseable {
    public static final Setting<Integer> MAX_RECORD_BYTES = Setting.integer("max_record_bytes", 1, 1 << 30)
            .withDefault(127 << 20)
            .help("The longest record that is read. A longer one stops the run.");

    private final Input input;
    private final int maxRecordBytes;
    private final InputStream in;
    private final Window window;
    private final CRC32C checksum = new CRC32C();
    private JsonParser parser;
    private @Nullable RawRecord record;
    private long records;

    /** A parser cannot go on after an error, so a new one may count from a later byte and line. */
    private long parserOffset;

    private long linesBeforeParser;

    /** Where the last record ended. */
    private long offset;

    private long line = 1;

    /** Only in JSON lines is it known where the next record starts after a malformed one. */
    private boolean inLines;

    private boolean inArray;

    /** {@code whileSilent} runs when a pipe has nothing to give. */
    public RecordReader(Input input, Settings settings, Runnable whileSilent) {
        this.input = input;
        maxRecordBytes = settings.get(MAX_RECORD_BYTES);
        try {
            in = input.open(whileSilent);
        } catch (IOException failure) {
            throw unreadable(failure);
        }
        window = new Window(in, maxRecordBytes);
        parser = Bodies.FACTORY.createParser(ObjectReadContext.empty(), window);
        inLines = input.isNamedAsLines();
    }

    /**
     * Moves to the next record. False after the last.
     *
     * @param observer is given a parser on the opening brace of an object, and reads to the closing one
     */
    public boolean next(Consumer<JsonParser> observer) {
        try {
            record = read(observer);
        } catch (IOException failure) {
            throw unreadable(failure);
        } catch (Window.OverflowException overflow) {
            throw new RunException("a record at or after line " + line + " of " + input.name()
                    + " is longer than max_record_bytes, which is " + maxRecordBytes);
        }
        if (record == null) {
            return false;
        }
        records++;
        checksum.update(
                record.bytes().array(),
                record.bytes().position(),
                record.bytes().remaining());
        return true;
    }

    public RawRecord record() {
        return requireNonNull(record);
    }

    public Progress progress() {
        return new Progress(records, checksum.getValue());
    }

    /** Passes over the records of an earlier read. False if the input no longer starts with them. */
    public boolean skip(Progress earlier) {
        while (records < earlier.records()) {
            if (!next(JsonParser::skipChildren)) {
                return false;
            }
        }
        return progress().equals(earlier);
    }

    @Override
    public void close() {
        parser.close();
        try {
            in.close();
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    private @Nullable RawRecord read(Consumer<JsonParser> observer) throws IOException {
        window.keepFrom(offset);
        try {
            return nextValue() ? value(observer) : null;
        } catch (JacksonIOException failure) {
            throw failure.getCause();
        } catch (JacksonException malformed) {
            if (inLines && !inArray) {
                return malformedLine("the line " + Json.fault(malformed));
            }
            TokenStreamLocation place = parser.currentLocation();
            throw new RunException(input.name() + ", at line " + lineOf(place) + ", column " + place.getColumnNr()
                    + ", " + Json.fault(malformed));
        }
    }

    private boolean nextValue() {
        JsonToken token = parser.nextToken();
        while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
            inArray = !inArray;
            passed(parser.currentLocation());
            token = parser.nextToken();
        }
        return token != null;
    }

    private RawRecord value(Consumer<JsonParser> observer) {
        TokenStreamLocation start = parser.currentTokenLocation();
        boolean isObject = parser.hasToken(JsonToken.START_OBJECT);
        if (isObject) {
            observer.accept(parser);
        } else {
            parser.skipChildren().finishToken();
        }
        passed(parser.currentLocation());
        boolean spansLines = line > lineOf(start);
        if (isObject) {
            inLines = !inArray && !spansLines;
        }
        return new RawRecord(
                window.slice(parserOffset + start.getByteOffset(), offset),
                input.name(),
                lineOf(start),
                spansLines,
                isObject ? null : "the record is not a JSON object");
    }

    private RawRecord malformedLine(String fault) throws IOException {
        long start = offset;
        for (int next = window.byteAt(start); " \t\r\n".indexOf(next) >= 0; next = window.byteAt(++start)) {
            line += next == '\n' ? 1 : 0;
        }
        offset = start;
        while (window.byteAt(offset) >= 0 && window.byteAt(offset) != '\n') {
            offset++;
        }
        window.seek(offset);
        parser.close();
        parser = Bodies.FACTORY.createParser(ObjectReadContext.empty(), window);
        parserOffset = offset;
        linesBeforeParser = line - 1;
        return new RawRecord(window.slice(start, offset), input.name(), line, false, fault);
    }

    private void passed(TokenStreamLocation place) {
        offset = parserOffset + place.getByteOffset();
        line = lineOf(place);
    }

    private long lineOf(TokenStreamLocation place) {
        return linesBeforeParser + Integer.toUnsignedLong(place.getLineNr());
    }

    private RunException unreadable(IOException failure) {
        return RunException.cannot("read " + input.name(), failure);
    }
}
