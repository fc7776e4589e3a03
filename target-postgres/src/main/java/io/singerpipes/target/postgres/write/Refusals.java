package io.singerpipes.target.postgres.write;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.deadletter.BadRecords;
import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.common.target.SinkContext;
import io.singerpipes.target.postgres.encoding.Rows;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes bad records of the rows that the server refuses. */
public final class Refusals {
    private final String stream;
    private final SinkContext context;
    private final int mostInARow;

    public Refusals(String stream, SinkContext context, Settings settings) {
        this.stream = stream;
        this.context = context;
        this.mostInARow = settings.get(BadRecords.MAX_BAD_RECORDS);
    }

    /** Ends the run, before the batch is committed, unless {@code row} can be set aside as well. */
    void check(Rows rows, Map<Integer, StoreException> refused, int row) {
        String fault = BadRecords.fault(rows.place(row), stream, Causes.reason(requireNonNull(refused.get(row))));
        if (!context.setsBadRecordsAside()) {
            throw BadRecords.notSetAside(fault);
        }
        if (refused.size() > mostInARow
                && IntStream.rangeClosed(row - mostInARow, row).allMatch(refused::containsKey)) {
            throw BadRecords.tooMany(fault, mostInARow);
        }
    }

    void setAside(Rows rows, Map<Integer, StoreException> refused) {
        refused.forEach((row, failure) -> {
            if (row > 0 && !refused.containsKey(row - 1)) {
                context.endRowOfRejects();
            }
            context.reject(rows.record(row), new BadRecordException(String.valueOf(failure.getMessage())));
        });
    }
}
