package io.singerpipes.clickhouse;

import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.Tls;
import java.util.List;

/** How to reach a ClickHouse server over HTTP. */
public final class ConnectionSettings {
    public static final Setting<Integer> PORT =
            Setting.integer("port", 1, 65_535).help("The HTTP port: 8123 by default, and 8443 with `secure`.");
    public static final Setting<String> USERNAME =
            Setting.text("username").withDefault("default").alias("user").help("The user to log in as.");
    public static final Setting<Secret> PASSWORD =
            Setting.secret("password").withDefault("").help("The user's password.");
    public static final Setting<String> DATABASE =
            Setting.text("database").required().help("The database of the tables.");
    public static final Setting<Boolean> SECURE = Setting.of("secure", SettingTypes.BOOLEAN)
            .help("Use HTTPS. It is the default with `ca_file`, and on ports 443 and 8443.");

    public static final List<Setting<?>> ALL = List.of(
            ServerSettings.HOST, PORT, USERNAME, PASSWORD, DATABASE, SECURE, Tls.CA_FILE, ServerSettings.QUERY_TIMEOUT);

    private ConnectionSettings() {}

    static boolean isSecure(Settings settings) {
        return settings.find(SECURE)
                .orElseGet(() -> settings.find(Tls.CA_FILE).isPresent()
                        || settings.find(PORT)
                                .filter(port -> port == 443 || port == 8443)
                                .isPresent());
    }

    static int port(Settings settings) {
        return settings.find(PORT).orElse(isSecure(settings) ? 8443 : 8123);
    }
}
