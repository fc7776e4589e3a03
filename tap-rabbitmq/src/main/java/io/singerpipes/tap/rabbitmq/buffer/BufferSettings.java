package io.singerpipes.tap.rabbitmq.buffer;

import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.Tls;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.HostAndPort;

/** The settings under {@code buffer}. */
public final class BufferSettings {
    private static final int DEFAULT_PORT = 6379;

    static final Setting<HostAndPort> ADDRESS = Setting.of("addr", SettingTypes.TEXT.map(BufferSettings::address))
            .required()
            .help("Redis, as `host:port`.");
    static final Setting<String> KEY = Setting.text("key")
            .help("The list of messages: `tap-rabbitmq:<vhost>:<queue>` by default. `<key>:position` goes with it.");
    public static final Setting<Integer> SIZE = Setting.integer("size", 1, Integer.MAX_VALUE)
            .withDefault(100_000)
            .help("After this many messages, the target is asked to write them.");
    static final Setting<Duration> TIMEOUT = Setting.of("timeout", ServerSettings.TIMEOUT)
            .withDefault("30s")
            .help("The longest that Redis may take to connect or to answer.");
    static final Setting<String> USERNAME = Setting.text("username").help("The user to log in as.");
    static final Setting<Secret> PASSWORD = Setting.secret("password").help("The password.");
    static final Setting<Integer> DATABASE = Setting.integer("database", 0, Integer.MAX_VALUE)
            .withDefault(0)
            .alias("db")
            .help("The number of the database.");
    static final Setting<Boolean> SECURE = Setting.of("secure", SettingTypes.BOOLEAN)
            .alias("tls", "ssl")
            .help("Use TLS. It is the default with `ca_file`.");
    static final Setting<Boolean> ALLOW_LOSS =
            Setting.flag("allow_loss").help("Accept a Redis that would lose the buffer on a restart or by eviction.");

    public static final Setting<Settings> BUFFER = Setting.of(
                    "buffer",
                    SettingTypes.group(List.of(
                            ADDRESS,
                            KEY,
                            SIZE,
                            TIMEOUT,
                            USERNAME,
                            PASSWORD,
                            DATABASE,
                            SECURE,
                            Tls.CA_FILE,
                            ALLOW_LOSS)))
            .help("A Redis that keeps each message from its acknowledgement until a state confirms it.");

    private BufferSettings() {}

    /** A URL may hold a password, so the refusal does not repeat it. */
    private static HostAndPort address(String text) {
        Matcher parts = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?")
                .matcher(text.strip());
        int port = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : DEFAULT_PORT;
        if (!parts.matches() || port > 65_535) {
            throw new IllegalArgumentException("must read host:port, and nothing else");
        }
        return new HostAndPort(parts.group(1), port);
    }
}
