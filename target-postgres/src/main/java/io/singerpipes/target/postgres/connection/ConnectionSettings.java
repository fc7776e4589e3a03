package io.singerpipes.target.postgres.connection;

import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.Tls;
import java.util.List;

/** How to reach a PostgreSQL server. The names are those of Meltano's target-postgres. */
public final class ConnectionSettings {
    /** libpq's modes. */
    enum SslMode {
        DISABLE,
        ALLOW,
        PREFER,
        REQUIRE,
        VERIFY_CA,
        VERIFY_FULL
    }

    static final Setting<Integer> PORT =
            Setting.integer("port", 1, 65_535).withDefault(5432).help("The server's port.");
    static final Setting<String> USER =
            Setting.text("user").required().alias("username").help("The user to log in as.");
    static final Setting<Secret> PASSWORD = Setting.secret("password").help("The user's password.");
    static final Setting<String> DATABASE =
            Setting.text("database").required().alias("dbname").help("The database of the tables.");
    static final Setting<SslMode> SSL_MODE = Setting.choice("ssl_mode", SslMode.class)
            .help(
                    "As libpq's `sslmode`. The default is `verify-full`, or `prefer` for a loopback host without `ca_file`.");
    static final Setting<Boolean> SSL_ENABLE = Setting.of("ssl_enable", SettingTypes.BOOLEAN)
            .help("Without `ssl_mode`, `true` stands for `verify-full` and `false` for `prefer`.");

    public static final List<Setting<?>> ALL = List.of(
            ServerSettings.HOST,
            PORT,
            USER,
            PASSWORD,
            DATABASE,
            SSL_MODE,
            SSL_ENABLE,
            Tls.CA_FILE,
            ServerSettings.QUERY_TIMEOUT);

    private ConnectionSettings() {}

    static SslMode sslMode(Settings settings) {
        boolean hasAuthority = settings.find(Tls.CA_FILE).isPresent();
        boolean verifies = settings.find(SSL_ENABLE).orElse(hasAuthority || !ServerSettings.isLoopback(settings));
        SslMode mode = settings.find(SSL_MODE).orElse(verifies ? SslMode.VERIFY_FULL : SslMode.PREFER);
        // libpq does this, and the driver does not.
        return mode == SslMode.REQUIRE && hasAuthority ? SslMode.VERIFY_CA : mode;
    }
}
