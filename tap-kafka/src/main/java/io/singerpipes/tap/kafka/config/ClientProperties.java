package io.singerpipes.tap.kafka.config;

import static io.singerpipes.tap.kafka.config.ConnectionSettings.BROKERS;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.CLIENT_PROPERTIES;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.MECHANISM;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.PASSWORD;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.PROTOCOL;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.ROOT_CA;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.SKIP_AUTH;
import static io.singerpipes.tap.kafka.config.ConnectionSettings.USERNAME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Tls;
import io.singerpipes.tap.kafka.config.ConnectionSettings.Mechanism;
import io.singerpipes.tap.kafka.config.ConnectionSettings.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The properties that every client gets, from the {@link ConnectionSettings}. */
public final class ClientProperties {
    /** The properties that the delivery guarantee rests on, also with a prefix that Kafka Streams allows. */
    private static final Pattern RESERVED = Pattern.compile("(.*(consumer|producer)\\.)?(isolation\\.level"
            + "|enable\\.auto\\.commit|auto\\.offset\\.reset|group\\.(id|protocol)|application\\.id|transactional\\.id"
            + "|processing\\.guarantee|state\\.dir|.*\\.exception\\.handler)");

    private static final String PEM_START = "-----BEGIN CERTIFICATE-----";

    private static final String NOT_PEM =
            "root_ca is neither PEM certificates nor the base64 of them. A path goes in ca_file.";

    private ClientProperties() {}

    public static Map<String, Object> of(Settings settings) {
        Protocol protocol = settings.get(PROTOCOL);
        boolean tls = protocol == Protocol.SSL || protocol == Protocol.SASL_SSL;
        if (settings.get(BROKERS).stream().anyMatch(broker -> broker.contains("@"))) {
            // Errors name the brokers, so a password must not get further.
            throw new UsageException("brokers must each be host:port. A login goes in username and password.");
        }
        Map<String, Object> properties = new HashMap<>();
        properties.put("bootstrap.servers", settings.get(BROKERS));
        properties.put("security.protocol", tls ? "SSL" : "PLAINTEXT");
        if (!settings.get(SKIP_AUTH)) {
            addLogin(settings, properties);
        }
        trustedCertificates(settings).ifPresent(pem -> {
            if (!tls) {
                throw new UsageException("root_ca and ca_file are for TLS: set protocol to SSL or SASL_SSL");
            }
            properties.put("ssl.truststore.type", "PEM");
            properties.put("ssl.truststore.certificates", pem);
        });
        settings.get(CLIENT_PROPERTIES).forEach((name, value) -> {
            if (RESERVED.matcher(name).matches()) {
                throw new UsageException(
                        "client_properties cannot set " + name + ", as the tap's guarantees rest on it");
            }
            properties.put(name, value.reveal());
        });
        return properties;
    }

    private static void addLogin(Settings settings, Map<String, Object> properties) {
        Protocol protocol = settings.get(PROTOCOL);
        Optional<String> username = settings.find(USERNAME);
        if (protocol == Protocol.PLAINTEXT || protocol == Protocol.SSL) {
            if (username.isPresent()) {
                throw new UsageException("username needs the protocol SASL_SSL or SASL_PLAINTEXT, or else skip_auth");
            }
            return;
        }
        Mechanism mechanism = settings.get(MECHANISM);
        properties.put("security.protocol", protocol.name());
        properties.put("sasl.mechanism", mechanism.name().replace('_', '-'));
        if (settings.get(CLIENT_PROPERTIES).containsKey("sasl.jaas.config")) {
            return;
        }
        if (username.isEmpty() || settings.find(PASSWORD).isEmpty()) {
            throw new UsageException("the protocol " + protocol + " needs username and password");
        }
        String module = mechanism == Mechanism.PLAIN ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
        properties.put(
                "sasl.jaas.config",
                "org.apache.kafka.common.security.%s required username=%s password=%s;"
                        .formatted(
                                module,
                                quote(username.get()),
                                quote(settings.get(PASSWORD).reveal())));
    }

    private static String quote(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    private static Optional<String> trustedCertificates(Settings settings) {
        Optional<String> text = settings.find(ROOT_CA);
        Optional<Path> file = settings.find(Tls.CA_FILE);
        if (text.isEmpty() && file.isEmpty()) {
            return Optional.empty();
        }
        if (text.isPresent() && file.isPresent()) {
            throw new UsageException("give root_ca or ca_file, not both");
        }
        String pem = file.map(ClientProperties::read).orElseGet(() -> decode(text.orElseThrow()));
        if (!pem.contains(PEM_START)) {
            throw new UsageException(file.isPresent() ? "ca_file does not hold PEM certificates" : NOT_PEM);
        }
        return Optional.of(pem);
    }

    private static String read(Path caFile) {
        try {
            return Files.readString(caFile, ISO_8859_1);
        } catch (IOException failure) {
            throw UsageException.cannot("read ca_file " + caFile, failure);
        }
    }

    private static String decode(String rootCa) {
        try {
            return rootCa.contains(PEM_START)
                    ? rootCa
                    : new String(Base64.getMimeDecoder().decode(rootCa), ISO_8859_1);
        } catch (IllegalArgumentException notBase64) {
            throw new UsageException(NOT_PEM);
        }
    }
}
