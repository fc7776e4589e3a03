package io.singerpipes.target.postgres.connection;

import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.store.StoreException;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Classifies failures by their SQLSTATE. */
public final class ServerErrors {
    /**
     * A broken connection, a serialization failure, a deadlock, too many connections, a lock timeout, a server that is
     * stopping or starting, and one that has become a standby or ended an idle transaction.
     */
    private static final Pattern PASSING =
            Pattern.compile("0800[01367]|40001|40P01|53300|55P03|57P0[1235]|25006|25P03");

    /** PgBouncer has this one state for all its failures, and only their words tell a wrong login from an outage. */
    private static final String PROTOCOL_VIOLATION = "08P01";

    private static final Pattern OUTAGE_BEHIND_A_POOLER = Pattern.compile(
            "server conn crashed|server login has been failing|cannot connect to server|no more connections"
                    + "|_timeout|shutting down|database removed");

    /** A bad value, a broken constraint or CHECK OPTION, a row too large for a page or index, and a trigger's RAISE. */
    private static final Pattern CAUSED_BY_A_ROW = Pattern.compile("22...|23...|44000|54000|P0001");

    private static final int SHOWN_CHARACTERS = 300;

    private ServerErrors() {}

    public static boolean isCausedByARow(StoreException failure) {
        return CAUSED_BY_A_ROW.matcher(stateOf(failure)).matches();
    }

    public static boolean isUniqueViolation(StoreException failure) {
        return stateOf(failure).equals("23505");
    }

    static StoreException classify(String context, SQLException failure) {
        String message = context + ": " + describe(failure);
        return isPassing(failure) ? StoreException.passing(message, failure) : StoreException.lasting(message, failure);
    }

    private static boolean isPassing(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return state.equals(PROTOCOL_VIOLATION)
                ? OUTAGE_BEHIND_A_POOLER.matcher(Causes.reason(failure)).find()
                : PASSING.matcher(state).matches() && !Causes.include(failure, CertificateException.class);
    }

    private static String stateOf(StoreException failure) {
        return failure.getCause() instanceof SQLException cause ? String.valueOf(cause.getSQLState()) : "";
    }

    private static String describe(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException own ? own.getServerErrorMessage() : null;
        String text;
        if (server != null) {
            text = server.getMessage() + (server.getDetail() == null ? "" : ". " + server.getDetail());
        } else {
            text = failure.getMessage() + (failure.getCause() instanceof IOException cause ? " (" + cause + ")" : "");
        }
        return StringUtils.abbreviate(text.replaceAll("\\s+", " ").replaceFirst("\\.$", ""), SHOWN_CHARACTERS);
    }
}
