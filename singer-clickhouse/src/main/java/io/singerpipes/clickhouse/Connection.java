package io.singerpipes.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.clickhouse.client.api.Client;
import com.clickhouse.client.api.ClientFaultCause;
import com.clickhouse.client.api.DataStreamWriter;
import com.clickhouse.client.api.ServerException;
import com.clickhouse.client.api.enums.Protocol;
import com.clickhouse.client.api.insert.InsertSettings;
import com.clickhouse.client.api.query.QueryResponse;
import com.clickhouse.client.api.query.QuerySettings;
import com.clickhouse.data.ClickHouseFormat;
import io.singerpipes.common.concurrent.Deadline;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.common.store.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** Requests to one server, from any thread. Each is tried once, and fails with a {@link StoreException}. */
public final class Connection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    /** Below the shortest keep-alive of any server version, so that a request never meets a closing connection. */
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(2);

    private static final int MOST_CONNECTIONS = 128;
    private static final int MOST_COLUMN_LIST_BYTES = 64 << 10;

    private static final int LOGGED_CHARACTERS = 2000;

    /**
     * A user's profile can make the server cut a result short without an error, and rows would then be lost or removed.
     * These are the defaults, which even {@code readonly=1} may send as long as they change nothing.
     */
    private static final Map<String, String> WHOLE_RESULTS = Map.ofEntries(
            Map.entry("result_overflow_mode", "throw"),
            Map.entry("read_overflow_mode", "throw"),
            Map.entry("sort_overflow_mode", "throw"),
            Map.entry("timeout_overflow_mode", "throw"),
            Map.entry("set_overflow_mode", "throw"),
            Map.entry("join_overflow_mode", "throw"),
            Map.entry("group_by_overflow_mode", "throw"),
            Map.entry("distinct_overflow_mode", "throw"),
            Map.entry("limit", "0"),
            Map.entry("offset", "0"));

    private final Client client;
    private final String address;
    private final Duration timeout;

    /** Takes in the body of a response. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(InputStream body) throws IOException;
    }

    /**
     * Prepares requests, and sends none.
     *
     * @param database where names without a database are looked up
     * @param serverSettings sent with every request
     */
    public Connection(Settings settings, String database, Map<String, String> serverSettings) {
        String host = settings.get(ServerSettings.HOST);
        int port = ConnectionSettings.port(settings);
        boolean secure = ConnectionSettings.isSecure(settings);
        this.address = host + ":" + port;
        this.timeout = settings.get(ServerSettings.QUERY_TIMEOUT);
        Client.Builder builder = new Client.Builder()
                .addEndpoint(Protocol.HTTP, host, port, secure)
                .setUsername(settings.get(ConnectionSettings.USERNAME))
                .setPassword(settings.get(ConnectionSettings.PASSWORD).reveal())
                .setDefaultDatabase(database)
                .setClientName("singer-pipes")
                .setConnectTimeout(CONNECT_TIMEOUT.toMillis())
                .setSocketTimeout(timeout.toMillis())
                .setKeepAliveTimeout(KEEP_ALIVE.toMillis(), ChronoUnit.MILLIS)
                .setSocketKeepAlive(true)
                .setSocketTcpNodelay(true)
                .setMaxConnections(MOST_CONNECTIONS)
                .setMaxRetries(0)
                .retryOnFailures(ClientFaultCause.None)
                .compressServerResponse(false);
        if (secure) {
            builder.setSSLContext(Tls.context(settings));
        }
        WHOLE_RESULTS.forEach(builder::serverSetting);
        serverSettings.forEach(builder::serverSetting);
        this.client = builder.build();
    }

    /** The rows of a small result, each an object of its columns. A 64-bit integer may come as a string. */
    public List<JsonNode> rows(String select) {
        return readSettled(select, new QuerySettings().setFormat(ClickHouseFormat.JSONEachRow), body -> {
            List<JsonNode> rows = new ArrayList<>();
            byte[] json = body.readAllBytes();
            try (JsonParser parser = Json.parser(json, 0, json.length)) {
                while (parser.nextToken() != null) {
                    rows.add(Json.tree(parser));
                }
            }
            return rows;
        });
    }

    /** Runs a statement to its end. */
    public void execute(String statement) {
        readSettled(statement, new QuerySettings(), InputStream::readAllBytes);
    }

    /** Streams a result through {@code reader}. A failure after the first byte arrives inside the body. */
    public <T> T read(String select, QuerySettings settings, Reader<T> reader) {
        LOG.debug("{}", StringUtils.abbreviate(select, LOGGED_CHARACTERS));
        return request(() -> {
            QueryResponse response = client.query(select, settings).get();
            // Closing a response reads it to its end, so one that the reader gave up on is left for close() to cut.
            T result = reader.read(response.getInputStream());
            response.close();
            return result;
        });
    }

    /** Inserts a Native block into {@code table}, which is quoted already. */
    public void insert(String table, List<String> columns, InsertSettings settings, DataStreamWriter block) {
        request(() -> {
            // The list travels in the URL, where the server takes 128 KiB. Without it, the block's own names count.
            boolean fits = Sql.identifiers(columns).getBytes(UTF_8).length < MOST_COLUMN_LIST_BYTES;
            List<String> quoted = fits ? columns.stream().map(Sql::identifier).toList() : List.of();
            client.insert(table, quoted, block, ClickHouseFormat.Native, settings)
                    .get()
                    .close();
            return true;
        });
    }

    /** Cuts the connection of the request with this query id, from another thread. */
    public void cancel(String queryId) {
        client.cancelTransportRequest(queryId);
    }

    /** The failure for a message that the server put into the body of a response. */
    public StoreException failureInBody(int code, String message) {
        return ServerErrors.classify(new ServerException(code, message, 200, ""), address);
    }

    @Override
    public void close() {
        client.close();
    }

    /** The server answers only once the query has ended, so the status tells the truth. */
    private <T> T readSettled(String statement, QuerySettings settings, Reader<T> reader) {
        String id =
                "singer-pipes-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        Deadline deadline = new Deadline(timeout.multipliedBy(2), () -> cancel(id));
        try (deadline) {
            return read(statement, settings.waitEndOfQuery(true).setQueryId(id), reader);
        }
    }

    private <T> T request(Callable<T> request) {
        try {
            return request.call();
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        } catch (RunException | UsageException ours) {
            throw ours;
        } catch (Exception failure) {
            throw ServerErrors.classify(failure, address);
        }
    }
}
