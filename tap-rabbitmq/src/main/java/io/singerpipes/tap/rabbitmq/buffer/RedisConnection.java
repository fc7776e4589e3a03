package io.singerpipes.tap.rabbitmq.buffer;

import io.singerpipes.common.concurrent.Deadline;
import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.common.store.Tls;
import io.singerpipes.rabbitmq.TcpConnection;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;

/** A connection to Redis that is made anew after a failure, and whose commands all have a deadline. */
public final class RedisConnection implements AutoCloseable {
    /** With {@code appendfsync everysec}, waiting for the disk alone can take this long. */
    private static final Duration SYNC_INTERVAL = Duration.ofSeconds(2);

    private static final Pattern PASSING_ERROR = Pattern.compile("LOADING|BUSY|TRYAGAIN|MASTERDOWN|READONLY");

    private final Settings settings;
    private final Retries retries;
    private final HostAndPort address;
    private final @Nullable SSLContext tls;
    private final Duration timeout;
    private @Nullable Session session;

    private record Session(TcpConnection socket, Jedis client) {}

    /** {@code settings} are those under {@code buffer}. */
    public RedisConnection(Settings settings, Retries retries) {
        this.settings = settings;
        this.retries = retries;
        this.address = settings.get(BufferSettings.ADDRESS);
        this.tls = settings.find(BufferSettings.SECURE)
                        .orElse(settings.find(Tls.CA_FILE).isPresent())
                ? Tls.context(settings)
                : null;
        this.timeout = settings.get(BufferSettings.TIMEOUT).plus(SYNC_INTERVAL);
    }

    /** Runs commands that are safe to repeat. A failure that outlasts the retries ends the run. */
    <T> T call(Function<Jedis, T> commands) {
        try {
            return retries.get(() -> attempt(commands));
        } catch (StoreException failure) {
            throw new RunException(Objects.toString(failure.getMessage()), failure);
        }
    }

    @Override
    public String toString() {
        return "Redis at " + address;
    }

    @Override
    public void close() {
        if (session != null) {
            session.socket().cut();
            session = null;
        }
    }

    private <T> T attempt(Function<Jedis, T> commands) {
        try {
            Session open = session == null ? connect() : session;
            session = open;
            Deadline deadline = new Deadline(timeout.multipliedBy(2), open.socket()::cut);
            try (deadline) {
                return commands.apply(open.client());
            }
        } catch (IOException | JedisException failure) {
            close();
            String reason = Objects.toString(failure.getMessage(), "no answer came");
            String message = "cannot use the buffer in " + this + ": " + reason;
            boolean network = failure instanceof IOException || failure instanceof JedisConnectionException;
            throw (network && !Causes.include(failure, CertificateException.class))
                            || PASSING_ERROR.matcher(reason).lookingAt()
                    ? StoreException.passing(message, failure)
                    : StoreException.lasting(message, failure);
        }
    }

    private Session connect() throws IOException {
        TcpConnection socket = new TcpConnection(address.getHost(), address.getPort(), tls, timeout);
        // Without HELLO, which a Redis that does not know it would quote, password and all.
        DefaultJedisClientConfig login = DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .timeoutMillis(Math.toIntExact(timeout.toMillis()))
                .user(settings.find(BufferSettings.USERNAME).orElse(null))
                .password(settings.find(BufferSettings.PASSWORD)
                        .map(Secret::reveal)
                        .filter(password -> !password.isEmpty())
                        .orElse(null))
                .database(settings.get(BufferSettings.DATABASE))
                .build();
        return new Session(socket, new Jedis(socket::socket, login));
    }
}
