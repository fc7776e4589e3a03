package io.singerpipes.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Tls;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a broker is and who logs in, from {@code uri} and the settings that win over it. */
record Endpoint(String host, int port, boolean secure, String username, Secret password, String vhost) {
    private static final int PLAIN_PORT = 5672;
    private static final int TLS_PORT = 5671;

    /**
     * The client's own parser takes a host with an underscore, as Compose names have, for localhost. It also takes a
     * closing slash for a virtual host with an empty name, which other clients do not and RabbitMQ does not have.
     */
    private static final Pattern AMQP_URI = Pattern.compile(
            "amqp(?<tls>s)?://(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])"
                    + "(?::(?<port>\\d{1,5}))?(?:/(?<vhost>/|[^/?#]+)?)?(?:\\?[^@]*)?",
            Pattern.CASE_INSENSITIVE);

    static Endpoint of(Settings settings) {
        Optional<Matcher> uri = settings.find(BrokerSettings.ADDRESS)
                .map(secret -> secret.reveal().strip())
                .filter(text -> !text.isEmpty())
                .map(Endpoint::parse);
        Function<String, Optional<String>> part =
                name -> uri.map(parts -> parts.group(name)).map(Endpoint::decode);
        Optional<Integer> port =
                settings.find(BrokerSettings.PORT).or(() -> part.apply("port").map(Integer::valueOf));
        boolean secure = part.apply("tls").isPresent()
                || settings.find(BrokerSettings.SECURE)
                        .orElse(settings.find(Tls.CA_FILE).isPresent() || port.equals(Optional.of(TLS_PORT)));
        return new Endpoint(
                settings.find(BrokerSettings.HOST)
                        .or(() -> part.apply("host"))
                        .orElseThrow(() -> UsageException.wrongSettings("host or uri is missing")),
                port.orElse(secure ? TLS_PORT : PLAIN_PORT),
                secure,
                settings.find(BrokerSettings.USERNAME)
                        .or(() -> part.apply("user"))
                        .orElse("guest"),
                settings.find(BrokerSettings.PASSWORD)
                        .or(() -> part.apply("password").map(Secret::new))
                        .orElse(new Secret("guest")),
                settings.find(BrokerSettings.VHOST)
                        .or(() -> part.apply("vhost"))
                        .orElse("/"));
    }

    @Override
    public String toString() {
        return "RabbitMQ at " + host + ":" + port;
    }

    private static Matcher parse(String uri) {
        Matcher parts = AMQP_URI.matcher(uri);
        if (!parts.matches() || (parts.group("port") != null && Integer.parseInt(parts.group("port")) > 65_535)) {
            throw UsageException.wrongSettings("uri must read amqp://user:password@host:port/vhost, or amqps://...");
        }
        return parts;
    }

    private static String decode(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesThePassword) {
            throw UsageException.wrongSettings("uri has a % that starts no escape. Write it as %25.");
        }
    }
}
