package io.singerpipes.clickhouse;

import com.clickhouse.client.api.ServerException;
import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.store.StoreException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.HttpHostConnectException;

/** Says in one line what went wrong with a request, and whether it may go away. */
public final class ServerErrors {
    /** An earlier try of the same request, or another holder of its id, is still running. */
    public static final int QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING = 216;

    /** The server turned the request away before it stored anything: too many queries, or too many parts. */
    private static final Set<Integer> TURNED_AWAY = Set.of(202, 252);
    /** Cut or timed-out connections, a lock that was not got, a lack of memory or threads, an overload, a shutdown, and trouble with replicas or Keeper. */
    private static final Set<Integer> PASSING = Set.of(
            3, 32, 33, 159, 203, 209, 210, 216, 225, 236, 241, 242, 244, 279, 285, 286, 289, 319, 394, 425, 439, 473,
            517, 745, 999, 1000);

    /** The client has only these words for a load balancer that has timed out or asks for fewer requests. */
    private static final Pattern BUSY_GATEWAY = Pattern.compile("Unexpected result status (408|429|5\\d\\d)");

    private static final Set<Integer> LOGIN_REFUSED = Set.of(192, 193, 194, 516);
    private static final int SHOWN_CHARACTERS = 400;

    private ServerErrors() {}

    /** ClickHouse's error code, or 0 if the failure is not the server's own. */
    public static int code(Throwable failure) {
        return Causes.find(failure, ServerException.class)
                .map(ServerException::getCode)
                .orElse(0);
    }

    /** Whether it is certain that the failed request changed nothing. */
    public static boolean changedNothing(Throwable failure) {
        return TURNED_AWAY.contains(code(failure))
                || Causes.include(failure, HttpHostConnectException.class)
                || Causes.include(failure, ConnectTimeoutException.class)
                || Causes.include(failure, UnknownHostException.class);
    }

    static StoreException classify(Exception failure, String address) {
        int code = code(failure);
        if (LOGIN_REFUSED.contains(code)) {
            return StoreException.lasting(
                    "ClickHouse at " + address + " refused the login: check username and password", failure);
        }
        Optional<ServerException> server = Causes.find(failure, ServerException.class);
        if (server.isPresent()) {
            String message = "ClickHouse at " + address + " says: " + brief(server.get());
            return PASSING.contains(code) || TURNED_AWAY.contains(code)
                    ? StoreException.passing(message, failure)
                    : StoreException.lasting(message, failure);
        }
        if (Causes.include(failure, CertificateException.class)
                || Causes.include(failure, SSLPeerUnverifiedException.class)) {
            return StoreException.lasting(
                    "the certificate of " + address + " is refused: " + brief(Causes.innermost(failure))
                            + ". Check host, or set ca_file.",
                    failure);
        }
        if (!Causes.include(failure, IOException.class)
                && !BUSY_GATEWAY
                        .matcher(Causes.reason(Causes.innermost(failure)))
                        .find()) {
            return StoreException.lasting(
                    "ClickHouse at " + address + " gave an unexpected answer: " + brief(Causes.innermost(failure))
                            + ". Is port its HTTP port, and secure right for it?",
                    failure);
        }
        String reason =
                Causes.include(failure, UnknownHostException.class) ? "no such host" : brief(Causes.innermost(failure));
        return StoreException.passing(
                (changedNothing(failure) ? "cannot reach" : "lost the connection to") + " ClickHouse at " + address
                        + ": " + reason,
                failure);
    }

    private static String brief(Throwable failure) {
        String message = Causes.reason(failure)
                .replaceAll("(?s)DB::Exception: | \\((version |queryId=).*|^Connect to \\S+ (\\[.*] )?failed: ", "")
                .replaceAll("\\s+", " ");
        return StringUtils.abbreviate(message, SHOWN_CHARACTERS);
    }
}
