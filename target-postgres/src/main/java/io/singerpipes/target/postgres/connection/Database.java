package io.singerpipes.target.postgres.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.Tls;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** The connections of one run. Any thread may use it. */
public final class Database implements AutoCloseable {
    /** With the run's id after it, the {@code application_name} by which other runs see that this one is alive. */
    public static final String APPLICATION = "target-postgres ";

    private static final int CONNECT_SECONDS = 10;

    private final long runId = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
    private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
    private final Properties properties = new Properties();
    private final String address;
    private final String name;
    private final Duration timeout;
    private final Retries retries;
    private final ConnectionSettings.SslMode sslMode;

    /** Connects once, so that a wrong address or login shows before any input is read. */
    public Database(Settings settings) {
        address = settings.get(ServerSettings.HOST) + ":" + settings.get(ConnectionSettings.PORT);
        name = settings.get(ConnectionSettings.DATABASE);
        timeout = settings.get(ServerSettings.QUERY_TIMEOUT);
        retries = new Retries(settings);
        sslMode = ConnectionSettings.sslMode(settings);
        PGProperty.USER.set(properties, settings.get(ConnectionSettings.USER));
        settings.find(ConnectionSettings.PASSWORD)
                .ifPresent(password -> PGProperty.PASSWORD.set(properties, password.reveal()));
        PGProperty.APPLICATION_NAME.set(properties, APPLICATION + runId);
        PGProperty.ASSUME_MIN_SERVER_VERSION.set(properties, "12");
        PGProperty.CONNECT_TIMEOUT.set(properties, CONNECT_SECONDS);
        PGProperty.LOGIN_TIMEOUT.set(properties, 3 * CONNECT_SECONDS);
        PGProperty.SOCKET_FACTORY.set(properties, CuttableSockets.class.getName());
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        // A statement that is prepared on the server does not survive a pooler such as PgBouncer.
        PGProperty.PREPARE_THRESHOLD.set(properties, 0);
        PGProperty.SSL_MODE.set(
                properties, sslMode.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        if (verifiesServer()) {
            SSLContext.setDefault(Tls.context(settings));
            PGProperty.SSL_FACTORY.set(properties, DefaultJavaSSLFactory.class.getName());
        }
        idle.push(retries.atFirstContact().get(this::connect));
    }

    /** A number that no other run has. */
    public long runId() {
        return runId;
    }

    /** Does work that is safe to repeat in a transaction, with retries. */
    public <T> T get(Function<Session, T> work) {
        Transaction transaction = new Transaction(this, true);
        return retries.get(() -> transaction.attempt(work));
    }

    public void run(Consumer<Session> work) {
        run(new Transaction(this, true), work);
    }

    /** As {@link #run}, for work that must not take effect twice. */
    public void runOnce(Consumer<Session> work) {
        run(new Transaction(this, false), work);
    }

    @Override
    public void close() {
        for (Session session = idle.poll(); session != null; session = idle.poll()) {
            session.close();
        }
    }

    Session take() {
        for (Session session = idle.poll(); session != null; session = idle.poll()) {
            if (session.isUsable()) {
                return session;
            }
            session.abort();
        }
        return connect();
    }

    void giveBack(Session session) {
        idle.push(session);
    }

    private void run(Transaction transaction, Consumer<Session> work) {
        retries.run(() -> transaction.attempt(session -> {
            work.accept(session);
            return true;
        }));
    }

    private boolean verifiesServer() {
        return sslMode == ConnectionSettings.SslMode.VERIFY_CA || sslMode == ConnectionSettings.SslMode.VERIFY_FULL;
    }

    private Session connect() {
        try {
            String url = "jdbc:postgresql://" + address + "/" + URLEncoder.encode(name, UTF_8);
            Connection connection = requireNonNull(new Driver().connect(url, properties));
            connection.setAutoCommit(false);
            return new Session(connection, timeout);
        } catch (SQLException failure) {
            String how = verifiesServer() ? " with verified TLS (see ssl_mode and ca_file)" : "";
            throw ServerErrors.classify("cannot connect to PostgreSQL at " + address + how, failure);
        }
    }
}
