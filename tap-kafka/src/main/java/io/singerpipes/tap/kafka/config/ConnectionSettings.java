package io.singerpipes.tap.kafka.config;

import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.Tls;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How to reach the cluster. */
public final class ConnectionSettings {
    public static final Setting<List<String>> BROKERS =
            Setting.names("brokers").required().help("Some of the cluster's brokers, each as `host:port`.");
    public static final Setting<Duration> TIMEOUT = Setting.of("timeout", ServerSettings.TIMEOUT)
            .withDefault("30s")
            .help(
                    "The longest wait for an answer. A run fails after ten times as long without progress, and at least a minute.");

    static final Setting<Protocol> PROTOCOL = Setting.choice("protocol", Protocol.class)
            .withDefault("plaintext")
            .help("The security protocol. `SASL_SSL` is as good as `sasl-ssl`.");
    static final Setting<Mechanism> MECHANISM =
            Setting.choice("mechanism", Mechanism.class).withDefault("plain").help("The SASL mechanism.");
    static final Setting<String> USERNAME = Setting.text("username").help("The SASL user.");
    static final Setting<Secret> PASSWORD =
            Setting.secret("password").help("The SASL password as it is, not in base64.");
    static final Setting<Boolean> SKIP_AUTH =
            Setting.flag("skip_auth").help("Do not log in, whatever `protocol` and `username` say. TLS stays on.");
    static final Setting<String> ROOT_CA =
            Setting.text("root_ca").help("The certificates to trust for TLS, as PEM text or the base64 of it.");
    static final Setting<Map<String, Secret>> CLIENT_PROPERTIES = Setting.of(
                    "client_properties", DottedProperties.of(SettingTypes.SECRET))
            .withDefault("{}")
            .help("More properties for Kafka's clients and for Kafka Streams, such as `ssl.keystore.location`.");

    public static final List<Setting<?>> ALL = List.of(
            BROKERS,
            PROTOCOL,
            MECHANISM,
            USERNAME,
            PASSWORD,
            SKIP_AUTH,
            ROOT_CA,
            Tls.CA_FILE,
            CLIENT_PROPERTIES,
            TIMEOUT,
            Retries.MAX_RETRIES);

    enum Protocol {
        PLAINTEXT,
        SSL,
        SASL_PLAINTEXT,
        SASL_SSL
    }

    enum Mechanism {
        PLAIN,
        SCRAM_SHA_256,
        SCRAM_SHA_512
    }

    private ConnectionSettings() {}
}
