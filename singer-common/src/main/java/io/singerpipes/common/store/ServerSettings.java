package io.singerpipes.common.store;

import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.SettingType;
import io.singerpipes.common.settings.SettingTypes;
import io.singerpipes.common.settings.Settings;
import java.time.Duration;

/** What the connection settings of the stores have in common. */
public final class ServerSettings {
    /** A name or an address, which for IPv6 is given in brackets. */
    public static final SettingType<String> HOST_NAME = SettingTypes.TEXT.map(ServerSettings::bareHost);

    /** A socket takes its timeout as milliseconds in an int, where zero means no deadline at all. */
    public static final SettingType<Duration> TIMEOUT = SettingTypes.duration("1s", "24d");

    public static final Setting<String> HOST =
            Setting.of("host", HOST_NAME).required().help("The server's name or address.");
    public static final Setting<Duration> QUERY_TIMEOUT = Setting.of("query_timeout", TIMEOUT)
            .withDefault("15m")
            .help("The longest that the server may be silent during a request.");

    private ServerSettings() {}

    /** Whether {@link #HOST} is this machine. */
    public static boolean isLoopback(Settings settings) {
        return settings.get(HOST).matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
    }

    /** A URL may hold a password, so the refusal does not repeat it. */
    private static String bareHost(String text) {
        String host = text.strip();
        if (host.matches("[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*")) {
            return "[" + host + "]";
        }
        if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
            throw new IllegalArgumentException(
                    "must be a name or address alone: the port goes in port, and a scheme or a login in its own setting");
        }
        return host;
    }
}
