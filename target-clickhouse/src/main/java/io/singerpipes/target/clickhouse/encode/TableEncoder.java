package io.singerpipes.target.clickhouse.encode;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.target.clickhouse.column.Block;
import io.singerpipes.target.clickhouse.column.Column;
import io.singerpipes.target.clickhouse.column.Columns;
import io.singerpipes.target.clickhouse.column.Reading;
import io.singerpipes.target.clickhouse.column.ScalarColumn;
import io.singerpipes.target.clickhouse.layout.Field;
import io.singerpipes.target.clickhouse.layout.TableLayout;
import io.singerpipes.target.clickhouse.table.Evolution;
import io.singerpipes.target.clickhouse.table.Insert;
import io.singerpipes.target.clickhouse.table.StoredColumn;
import io.singerpipes.target.clickhouse.table.StoredTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The open block of one table. A record's rows count only once they are committed. */
final class TableEncoder {
    private final TableLayout layout;
    private final StoredTable stored;
    private final Binding binding;
    /** The root first, and this one last. */
    private final List<TableEncoder> ancestry;

    private final List<TableEncoder> children = new ArrayList<>();
    private final Map<String, Cell> cells = new LinkedHashMap<>();
    private final List<Heir> heirs = new ArrayList<>();
    private final Extras extras = new Extras();
    private final @Nullable Field extraField;
    private final Cell[] required;
    private final ScalarColumn[] levels;
    private final ValueReader row;
    private final long rowWidth;
    private int rows;
    private int committed;
    /** The place of the current row in its array. */
    private int index;

    /** A column of a descendant that repeats one of this table's. */
    private record Heir(ScalarColumn from, ScalarColumn to, TableEncoder table) {}

    TableEncoder(TableLayout layout, Binding binding, List<TableEncoder> ancestors) {
        this.layout = layout;
        this.stored = binding.table(layout.name());
        this.binding = binding;
        this.ancestry = new ArrayList<>(ancestors);
        ancestry.add(this);
        layout.fields().stream().filter(field -> stored.has(field.column())).forEach(this::bind);
        if (binding.isManaged()) {
            Evolution.removedColumns(layout, stored).forEach(this::requireNullable);
        }
        this.extraField = layout.fields().stream()
                .filter(field -> field.role() == Field.Role.EXTRA)
                .findFirst()
                .orElse(null);
        this.required = cells.values().stream().filter(TableEncoder::isRequired).toArray(Cell[]::new);
        this.levels = cells.values().stream()
                .filter(cell -> cell.field().role() == Field.Role.LEVEL)
                .map(Cell::scalar)
                .toArray(ScalarColumn[]::new);
        this.rowWidth = bytes(1);
        this.row = new SlotReaders(this, binding).reader(layout.row(), extras);
    }

    String name() {
        return layout.name();
    }

    int rows() {
        return rows;
    }

    /** This table and all below it, each before its children. */
    List<TableEncoder> family() {
        List<TableEncoder> family = new ArrayList<>(List.of(this));
        children.forEach(child -> family.addAll(child.family()));
        return family;
    }

    @Nullable
    Cell cell(String column) {
        return cells.get(column);
    }

    /** Whether the table has a place for undeclared members. */
    boolean keepsExtras() {
        return extraField != null;
    }

    TableEncoder addChild(TableLayout items) {
        TableEncoder child = new TableEncoder(items, binding, ancestry);
        children.add(child);
        return child;
    }

    /** Reads the value of one row. {@link #endRow} follows. */
    void readRow(JsonParser parser) {
        row.read(parser);
    }

    void endRow() {
        for (Cell cell : required) {
            if (cell.column().rows() <= rows
                    || (cell.column().isOptional() && cell.scalar().value(rows) == null)) {
                throw new Misfit(name(), cell.field(), null, "");
            }
        }
        if (extraField != null) {
            storeExtras(extraField);
        }
        for (int heir = 0; heir < heirs.size(); heir++) {
            Heir next = heirs.get(heir);
            next.to().repeatLast(next.from(), next.table().rows);
        }
        rows++;
    }

    /** Keeps the rows since the last call, and gives the least memory that they take. */
    long commit() {
        long bytes = (rows - committed) * rowWidth;
        committed = rows;
        return bytes;
    }

    /** The memory that the block takes. */
    long bytes() {
        return bytes(rows);
    }

    void rollBack() {
        rows = committed;
        cells.values().forEach(cell -> cell.column().truncate(committed));
        extras.take();
    }

    /** Closes the block, unless it is empty. */
    Optional<Insert> drain() {
        if (rows == 0) {
            return Optional.empty();
        }
        Map<String, Column> columns = new LinkedHashMap<>();
        cells.forEach((name, cell) -> columns.put(name, cell.column()));
        Block block = Block.drain(columns, rows);
        rows = 0;
        committed = 0;
        return Optional.of(new Insert(stored, block));
    }

    private long bytes(int count) {
        return cells.values().stream()
                .mapToLong(cell -> cell.column().bytes(count))
                .sum();
    }

    private static boolean isRequired(Cell cell) {
        Field.Role role = cell.field().role();
        return role == Field.Role.KEY
                || (role == Field.Role.PROPERTY && !cell.column().isOptional());
    }

    private void bind(Field field) {
        StoredColumn column = stored.column(field.column());
        Reading reading = binding.reading(name(), field, column.type());
        Optional<Column> encoder = binding.isManaged() || column.defaultKind().isEmpty()
                ? Columns.of(column.type(), reading)
                : Columns.withDefault(column.type(), reading);
        Cell cell = new Cell(
                this,
                field,
                encoder.orElseThrow(() -> new RunException("column " + field.column() + " of table " + name() + " is "
                        + column.type() + ", which this target cannot write")));
        cells.put(field.column(), cell);
        Field.Source source = field.source();
        if (source != null) {
            TableEncoder ancestor = ancestry.get(source.depth());
            ScalarColumn from = requireNonNull(ancestor.cell(source.column())).scalar();
            if (!from.baseType().equals(cell.scalar().baseType())) {
                throw new RunException("column " + field.column() + " of table " + name() + " is " + column.type()
                        + ", but repeats a column of table " + ancestor.name() + " that is " + from.baseType());
            }
            ancestor.heirs.add(new Heir(from, cell.scalar(), this));
        }
    }

    /** The server would put a zero into the column of a property that is gone, so the first row asks for a null. */
    private void requireNullable(StoredColumn removed) {
        Field field = new Field(
                removed.name(), removed.name(), Shape.ANY, removed.type().text(), true, Field.Role.PROPERTY, null);
        Columns.of(removed.type(), binding.reading(name(), field, removed.type()))
                .filter(column -> column instanceof ScalarColumn && !column.isOptional())
                .ifPresent(column -> cells.put(removed.name(), new Cell(this, field, column)));
    }

    private void storeExtras(Field field) {
        byte[] object = extras.take();
        if (object != null) {
            Cell cell = cell(field.column());
            if (cell == null) {
                throw new Misfit(name(), field, null, "");
            }
            try (JsonParser parser = Json.open(object)) {
                cell.read(parser);
            }
        }
    }

    /** A lone value in place of an array is one item. */
    void readItems(JsonParser parser) {
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            for (index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                readItem(parser);
            }
        } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            index = 0;
            readItem(parser);
        }
    }

    private void readItem(JsonParser parser) {
        for (int level = 0; level < levels.length; level++) {
            levels[level].set(rows, ancestry.get(level + 1).index);
        }
        readRow(parser);
        endRow();
    }
}
