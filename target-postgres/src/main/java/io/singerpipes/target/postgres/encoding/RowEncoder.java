package io.singerpipes.target.postgres.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.json.Members;
import io.singerpipes.common.log.Notices;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.common.target.RecordMetadata;
import io.singerpipes.common.value.MisfitException;
import io.singerpipes.target.postgres.table.ColumnType;
import io.singerpipes.target.postgres.table.Field;
import io.singerpipes.target.postgres.table.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * Encodes the records of one {@link Layout}. Properties come in any order, so their values go to a scratch buffer first,
 * and a row is written only once the whole record is known to be good.
 */
public final class RowEncoder {
    private static final int SCRATCH_BYTES = 1 << 10;
    private static final int MOST_SCRATCH_KEPT = 1 << 18;

    private final Layout layout;
    private final Options options;
    private final Notices notices;
    private final Long runId;
    private final Cell[] cells;
    private final Cell[] supplied;
    private final @Nullable Cell extra;
    private final boolean lacksVersion;
    private final int[] withDefaults;
    private final Members properties;

    /** For each of the {@link #properties}, the cells that take it or something inside it. */
    private final Cell[][] readers;

    private Bytes scratch = new Bytes(SCRATCH_BYTES);

    public RowEncoder(Layout layout, Options options, Notices notices) {
        this.layout = layout;
        this.options = options;
        this.notices = notices;
        this.runId = options.runId();
        this.cells = layout.fields().stream().map(this::cellOf).toArray(Cell[]::new);
        this.supplied = Arrays.stream(cells)
                .filter(cell -> cell.field.metadata() != null || cell.field.isOwn(Layout.RUN))
                .toArray(Cell[]::new);
        this.extra = Arrays.stream(cells)
                .filter(cell -> cell.field.isOwn(Layout.EXTRA))
                .findAny()
                .orElse(null);
        this.lacksVersion = layout.stream().isManaged() && !layout.table().has(Layout.VERSION);
        this.withDefaults = IntStream.range(0, cells.length)
                .filter(place -> layout.fallsBack(cells[place].field))
                .toArray();
        Map<String, List<Cell>> byProperty = new LinkedHashMap<>();
        for (Cell cell : cells) {
            if (!cell.field.path().isEmpty()) {
                byProperty
                        .computeIfAbsent(cell.field.path().get(0), property -> new ArrayList<>())
                        .add(cell);
            }
        }
        this.properties = new Members(byProperty.keySet());
        this.readers = byProperty.values().stream()
                .map(list -> list.toArray(Cell[]::new))
                .toArray(Cell[][]::new);
    }

    /**
     * Writes a record as a row. Of a deletion only the keys are read.
     *
     * @throws Misfit or {@link MissingColumn} if the table would have to change
     */
    void encode(RecordMessage record, boolean deletion, Bytes row) {
        scratch.endAt(0);
        for (Cell cell : cells) {
            cell.clear();
        }
        read(record.body(), deletion);
        record.finish();
        if (!deletion) {
            supply(record);
        }
        for (Cell cell : cells) {
            if (cell.isKey && cell.isNull()) {
                throw new BadRecordException("the key " + Json.quote(cell.field.property()) + " is missing or null");
            }
        }
        row.room(Short.BYTES + scratch.size() + Integer.BYTES * cells.length);
        row.putShort(cells.length);
        for (Cell cell : cells) {
            cell.writeTo(row, scratch);
        }
        if (scratch.size() > MOST_SCRATCH_KEPT) {
            scratch = new Bytes(SCRATCH_BYTES);
        }
    }

    /** Whether the row last written has a value in the field at this place. */
    public boolean hadValue(int field) {
        return !cells[field].isNull();
    }

    /** A bit for each field, set where the row last written leaves it to its default. Null if there is no such field. */
    byte @Nullable [] defaulted() {
        byte[] bits = null;
        for (int place : withDefaults) {
            if (cells[place].isAbsent()) {
                bits = bits == null ? new byte[cells.length / Byte.SIZE + 1] : bits;
                bits[place / Byte.SIZE] |= (byte) (1 << (place % Byte.SIZE));
            }
        }
        return bits;
    }

    /** Whether a column of {@code type} could hold a value of the field. */
    public boolean fits(Field field, ColumnType type, byte[] value) {
        try (JsonParser parser = Json.open(value)) {
            new Encoders(options, true, remark -> {})
                    .framed(type, field.shape())
                    .encode(parser, new Bytes(0));
            return true;
        } catch (MisfitException misfit) {
            return false;
        }
    }

    /** Moves a parser down to the value at {@code path}, if there is one. */
    static boolean descend(JsonParser parser, List<String> path) {
        for (String step : path) {
            if (!parser.isExpectedStartObjectToken()) {
                return false;
            }
            for (String name = parser.nextName(); !step.equals(name); name = parser.nextName()) {
                if (name == null) {
                    return false;
                }
                parser.nextToken();
                parser.skipChildren();
            }
            parser.nextToken();
        }
        return true;
    }

    private Cell cellOf(Field field) {
        String property = field.property();
        Encoders encoders =
                new Encoders(options, layout.stream().isManaged(), remark -> notices.once(property, remark));
        boolean isKey = layout.stream().keys().contains(property);
        return new Cell(field, isKey, encoders.framed(field.column().type(), field.shape()));
    }

    private void read(JsonParser body, boolean keysOnly) {
        StringJoiner undeclared = null;
        for (int match = properties.first(body); match != Members.END; match = properties.next(body)) {
            if (keysOnly && (match < 0 || !readers[match][0].isKey)) {
                body.skipChildren();
            } else if (match >= 0) {
                read(body, readers[match]);
            } else if (keeps(body.currentName())) {
                undeclared = undeclared == null ? new StringJoiner(",", "{", "}") : undeclared;
                undeclared.add(Json.text(Json.NODES.stringNode(body.currentName())) + ":" + Json.text(body));
            } else {
                body.skipChildren();
            }
        }
        if (undeclared != null) {
            readExtra(undeclared.toString());
        }
    }

    private void read(JsonParser value, Cell[] takers) {
        if (takers.length == 1 && takers[0].field.path().size() == 1) {
            takers[0].read(value, scratch);
            return;
        }
        byte[] json = Json.compact(value);
        for (Cell cell : takers) {
            List<String> path = cell.field.path();
            try (JsonParser inner = Json.open(json)) {
                if (descend(inner, path.subList(1, path.size()))) {
                    cell.read(inner, scratch);
                }
            }
        }
    }

    /** Whether a property without a column goes to {@link Layout#EXTRA}. If not, the log says so once. */
    private boolean keeps(String property) {
        Shape shape = layout.stream().shape();
        boolean declared = shape.properties().containsKey(property);
        if (!declared && !shape.keepsUndeclared(property)) {
            notices.once(property, "is not in the schema, and is not loaded");
        } else if (!layout.stream().isManaged()) {
            notices.once(property, "has no column, and is not loaded");
        } else {
            return !declared;
        }
        return false;
    }

    private void readExtra(String json) {
        if (extra == null) {
            throw new MissingColumn(Layout.EXTRA);
        }
        byte[] value = json.getBytes(UTF_8);
        try (JsonParser parser = Json.open(value)) {
            extra.read(parser, scratch);
        } catch (Misfit misfit) {
            throw misfit.asBadRecord(value);
        }
    }

    private void supply(RecordMessage record) {
        if (lacksVersion && record.version() != null) {
            throw new MissingColumn(Layout.VERSION);
        }
        long now = supplied.length == 0 ? 0 : System.currentTimeMillis();
        for (Cell cell : supplied) {
            RecordMetadata metadata = cell.field.metadata();
            Object value = metadata == null ? runId : metadata.value(record, now);
            if (value != null && cell.isNull()) {
                cell.fill(value, scratch);
            }
        }
    }
}
