package io.singerpipes.target.postgres.connection;

import io.singerpipes.common.concurrent.Deadline;
import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.store.StoreException;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** One connection, inside a transaction. Each failure is a {@link StoreException}. */
public final class Session {
    private static final byte[] COPY_HEADER =
            "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
    private static final int COPY_TRAILER = -1;

    /** The server reads each message whole before it works on any of it. */
    private static final int COPY_MESSAGE_BYTES = 64 << 10;

    private static final Duration TRUSTED_IDLE = Duration.ofSeconds(1);
    private static final int CHECK_SECONDS = 10;

    private final Connection connection;
    private final Duration timeout;
    private final Stopwatch sinceCommit = new Stopwatch();

    /** Rows in COPY's binary format. */
    @FunctionalInterface
    public interface CopyRows {
        void writeTo(DataOutputStream out) throws IOException;
    }

    @FunctionalInterface
    private interface Call<T> {
        T make() throws SQLException;
    }

    Session(Connection connection, Duration timeout) {
        this.connection = connection;
        this.timeout = timeout;
    }

    /** Runs statements without parameters, in one round trip. */
    public void execute(String... statements) {
        call(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                return statement.execute(String.join("; ", statements));
            }
        });
    }

    /** Runs statements, and gives each row of the first result as text, with "" for a null. */
    public List<List<String>> query(String sql, Object... parameters) {
        return call(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int index = 0; index < parameters.length; index++) {
                    statement.setObject(index + 1, parameters[index]);
                }
                boolean hasRows = statement.execute();
                while (!hasRows && statement.getUpdateCount() >= 0) {
                    hasRows = statement.getMoreResults();
                }
                return hasRows ? rowsOf(statement.getResultSet()) : List.of();
            }
        });
    }

    /** The first column of each row. */
    public List<String> column(String sql, Object... parameters) {
        return query(sql, parameters).stream().map(row -> row.get(0)).toList();
    }

    /** Whether a query has any row. */
    public boolean exists(String sql, Object... parameters) {
        return !query(sql + " LIMIT 1", parameters).isEmpty();
    }

    /** Copies rows into a table, which is given with any list of columns. */
    public void copy(String table, CopyRows rows) {
        call(() -> send("COPY " + table + " FROM STDIN (FORMAT binary)", rows));
    }

    void commit() {
        call(() -> {
            connection.commit();
            return true;
        });
        sinceCommit.restart();
    }

    /** Servers and firewalls end connections that lie idle, and some do not say so. */
    boolean isUsable() {
        return !sinceCommit.hasPassed(TRUSTED_IDLE) || call(() -> connection.isValid(CHECK_SECONDS));
    }

    /** Closes the socket at once, which rolls back any transaction. */
    void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException failure) {
            throw ServerErrors.classify("PostgreSQL", failure);
        }
    }

    void close() {
        call(() -> {
            connection.close();
            return true;
        });
    }

    private long send(String sql, CopyRows rows) throws SQLException {
        PGCopyOutputStream copy =
                new PGCopyOutputStream(connection.unwrap(PGConnection.class), sql, COPY_MESSAGE_BYTES);
        try {
            DataOutputStream out = new DataOutputStream(copy);
            out.write(COPY_HEADER);
            rows.writeTo(out);
            out.writeShort(COPY_TRAILER);
        } catch (IOException wrapped) {
            throw wrapped.getCause() instanceof SQLException failure ? failure : new SQLException(wrapped);
        }
        return copy.endCopy();
    }

    private static List<List<String>> rowsOf(ResultSet result) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(Objects.requireNonNullElse(result.getString(column), ""));
            }
            rows.add(row);
        }
        return rows;
    }

    private <T> T call(Call<T> call) {
        Deadline deadline = new Deadline(timeout, this::abort);
        try (deadline) {
            return call.make();
        } catch (SQLException failure) {
            throw deadline.hasPassed()
                    ? StoreException.passing(
                            "PostgreSQL did not answer for " + timeout.toSeconds() + " s (query_timeout)", failure)
                    : ServerErrors.classify("PostgreSQL", failure);
        }
    }
}
