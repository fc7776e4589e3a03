package io.singerpipes.rabbitmq;

import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingType;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.Tls;
import java.time.Duration;
import java.util.List;

/** How to reach a RabbitMQ broker. */
public final class BrokerSettings {
    public static final Setting<Secret> ADDRESS = Setting.secret("uri")
            .alias("dsn")
            .help(
                    "The broker as `amqp://user:password@host:port/vhost` or `amqps://...`. The settings below win over it.");
    public static final Setting<String> HOST =
            Setting.of("host", ServerSettings.HOST_NAME).help("The broker's name or address. It or `uri` is required.");
    public static final Setting<Integer> PORT =
            Setting.integer("port", 1, 65_535).help("The AMQP port: 5672 by default, and 5671 with `secure`.");
    public static final Setting<String> USERNAME =
            Setting.text("username").withDefault("guest").alias("user").help("The user to log in as.");
    public static final Setting<Secret> PASSWORD =
            Setting.secret("password").help("The user's password: `guest` by default.");
    public static final Setting<String> VHOST =
            Setting.text("vhost").withDefault("/").alias("virtual_host").help("The virtual host.");
    public static final Setting<Boolean> SECURE = Setting.of("secure", SettingTypes.BOOLEAN)
            .alias("tls", "ssl")
            .help("Use TLS. It is the default with `ca_file`, with `amqps://` and on port 5671.");
    public static final Setting<Duration> TIMEOUT = Setting.of("timeout", ServerSettings.TIMEOUT)
            .withDefault("60s")
            .help("The longest that the broker may be silent before the connection is made anew.");
    public static final Setting<Duration> BLOCKED_TIMEOUT = Setting.duration("blocked_timeout")
            .withDefault("5m")
            .help("The longest that the broker may block publishing, as it does when it is short of memory or disk.");

    public static final List<Setting<?>> ALL =
            List.of(ADDRESS, HOST, PORT, USERNAME, PASSWORD, VHOST, SECURE, Tls.CA_FILE, TIMEOUT, BLOCKED_TIMEOUT);

    /** A name or key, which AMQP limits to {@link Topology#MAX_NAME_BYTES}. */
    public static final SettingType<String> NAME = SettingTypes.TEXT.map(name -> {
        if (!Topology.fits(name)) {
            throw new IllegalArgumentException("is longer than " + Topology.MAX_NAME_BYTES + " bytes");
        }
        return name;
    });

    private BrokerSettings() {}
}
