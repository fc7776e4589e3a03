package io.singerpipes.target.mongodb.write;

import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.protocol.Line;
import io.singerpipes.common.protocol.RecordMessage;
import io.singerpipes.common.target.SinkContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a change came from, for the case that the server refuses it.
 *
 * @param number its place among the stream's changes
 * @param record the whole message, if bad records are set aside
 */
public record Origin(
        long number, long line, String file, @Nullable RecordMessage record) {
    public static Origin of(long number, RecordMessage record, boolean whole) {
        return new Origin(number, record.line().number(), record.line().file(), whole ? record.copy() : null);
    }

    void reject(SinkContext context, String reason) {
        if (record == null) {
            throw BadRecords.notSetAside(BadRecords.fault(
                    Line.place(line, file), context.definition().name(), reason));
        }
        context.reject(record, new BadRecordException(reason));
    }

    int bytes() {
        return record == null ? 0 : record.line().length();
    }
}
