package io.singerpipes.target.clickhouse.encode;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.value.MisfitException;
import io.singerpipes.target.clickhouse.column.Column;
import io.singerpipes.target.clickhouse.column.ScalarColumn;
import io.singerpipes.target.clickhouse.layout.Field;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** One field and its column. */
record Cell(TableEncoder table, Field field, Column column) implements ValueReader {
    @Override
    public void read(JsonParser parser) {
        try {
            column.set(table.rows(), parser);
        } catch (MisfitException misfit) {
            JsonToken token = parser.currentToken();
            String value = token.isScalarValue() || token.isStructStart() ? Json.text(parser) : "{}";
            throw new Misfit(table.name(), field, value, misfit.getMessage());
        }
    }

    /** For a column whose values are copied or compared as bytes. */
    ScalarColumn scalar() {
        if (column instanceof ScalarColumn scalar) {
            return scalar;
        }
        throw new RunException(
                "column " + field.column() + " is a key or a cleaning column, and cannot be " + column.wireType());
    }
}
