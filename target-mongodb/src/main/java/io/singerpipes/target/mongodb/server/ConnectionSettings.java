package io.singerpipes.target.mongodb.server;

import static java.util.Objects.requireNonNull;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCredential;
import com.mongodb.MongoException;
import com.mongodb.MongoNamespace;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Secret;
import io.singerpipes.common.settings.Setting;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.StoreException;
import io.singerpipes.common.store.Tls;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** How to reach a MongoDB deployment. */
public final class ConnectionSettings {
    private static final Setting<Secret> CONNECTION_STRING = Setting.secret("connection_string")
            .required()
            .alias("uri")
            .help("A `mongodb://` or `mongodb+srv://` address, with any of the driver's options.");
    private static final Setting<String> DATABASE =
            Setting.text("database").help("The database of the collections, if the address names none or another.");
    private static final Setting<String> USERNAME =
            Setting.text("username").help("The user to log in as, in place of the address's.");
    private static final Setting<Secret> PASSWORD =
            Setting.secret("password").withDefault("").help("The password of `username`. It needs no escaping.");

    public static final List<Setting<?>> ALL =
            List.of(CONNECTION_STRING, DATABASE, USERNAME, PASSWORD, Tls.CA_FILE, ServerSettings.QUERY_TIMEOUT);

    /** The driver's 30 s are a long wait for a wrong address. An election that takes longer is met by retries. */
    private static final int SERVER_SELECTION_SECONDS = 5;

    private final Settings settings;
    private final ConnectionString address;

    ConnectionSettings(Settings settings) {
        this.settings = settings;
        this.address = parse(settings.get(CONNECTION_STRING).reveal().strip());
    }

    String database() {
        String name = settings.find(DATABASE)
                .or(() -> Optional.ofNullable(address.getDatabase()))
                .orElseThrow(
                        () -> UsageException.wrongSettings("database is missing, and connection_string names none"));
        try {
            MongoNamespace.checkDatabaseNameValidity(name);
            return name;
        } catch (IllegalArgumentException invalid) {
            throw UsageException.wrongSettings("database must not have a space, a dot, a slash or a quote in it");
        }
    }

    /** The servers, for messages. */
    String hosts() {
        return String.join(",", address.getHosts());
    }

    MongoClientSettings forClient() {
        long timeout = settings.get(ServerSettings.QUERY_TIMEOUT).toMillis();
        MongoClientSettings.Builder client = MongoClientSettings.builder()
                .applyToSocketSettings(socket -> socket.readTimeout(timeout, TimeUnit.MILLISECONDS))
                .applyToClusterSettings(
                        cluster -> cluster.serverSelectionTimeout(SERVER_SELECTION_SECONDS, TimeUnit.SECONDS))
                .applicationName("target-mongodb")
                .applyConnectionString(address)
                .readPreference(ReadPreference.primary())
                .writeConcern(writeConcern(timeout));
        if (settings.find(Tls.CA_FILE).isPresent()) {
            client.applyToSslSettings(tls -> tls.enabled(true).context(Tls.context(settings)));
        }
        settings.find(USERNAME).map(this::credential).ifPresent(client::credential);
        return client.build();
    }

    private WriteConcern writeConcern(long timeout) {
        WriteConcern asked = Objects.requireNonNullElse(address.getWriteConcern(), WriteConcern.MAJORITY);
        if (!asked.isAcknowledged() || Boolean.FALSE.equals(asked.getJournal())) {
            throw UsageException.wrongSettings(
                    "connection_string has w=0 or journal=false, with which a STATE could cover lost records");
        }
        WriteConcern concern = (asked.getWObject() == null ? asked.withW("majority") : asked).withJournal(true);
        return asked.getWTimeout(TimeUnit.MILLISECONDS) == null
                ? concern.withWTimeout(timeout, TimeUnit.MILLISECONDS)
                : concern;
    }

    /** The driver keeps an address's {@code authSource} only beside a user, so one is put in for it to read. */
    private MongoCredential credential(String user) {
        MongoCredential template =
                requireNonNull(parse(address.getConnectionString().replaceFirst("://([^/]*@)?", "://user:password@"))
                        .getCredential());
        MongoCredential credential = MongoCredential.createCredential(
                user, template.getSource(), settings.get(PASSWORD).reveal().toCharArray());
        return template.getAuthenticationMechanism() == null
                ? credential
                : credential.withMechanism(template.getAuthenticationMechanism());
    }

    /** The driver's own words may quote the password. */
    private static ConnectionString parse(String text) {
        try {
            return new ConnectionString(text);
        } catch (IllegalArgumentException | UnsupportedOperationException malformed) {
            throw UsageException.wrongSettings(
                    "connection_string must be an address such as mongodb://user:password@host:27017/?authSource=admin,"
                            + " with any of : / ? # [ ] @ % in the password escaped, or the password given in password");
        } catch (MongoException lookup) {
            throw StoreException.lasting("cannot look up connection_string: " + lookup.getMessage(), lookup);
        }
    }
}
