package io.singerpipes.target.mongodb.server;

import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.concurrent.Deadline;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.ServerSettings;
import io.singerpipes.common.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.types.ObjectId;

/** One run's client. Work that goes through it fails with a {@link StoreException} that says whether to try again. */
public final class Connection implements AutoCloseable {
    /** MongoDB 5.0, the first to store names with dots and dollar signs. */
    private static final int OLDEST_WIRE_VERSION = 13;

    private final ObjectId run = new ObjectId();
    private final MongoClient client;
    private final MongoDatabase database;
    private final ServerErrors errors;
    private final Retries retries;
    private final Duration longestWrite;
    private final Executor writers = Executors.newCachedThreadPool(Daemons.named("write"));
    /** The sessions of writes whose answer never came. */
    private final Queue<BsonDocument> unanswered = new ConcurrentLinkedQueue<>();

    private Connection(Settings settings) {
        ConnectionSettings address = new ConnectionSettings(settings);
        String name = address.database();
        MongoClientSettings chosen = address.forClient();
        this.client = MongoClients.create(chosen);
        this.longestWrite = settings.get(ServerSettings.QUERY_TIMEOUT)
                .multipliedBy(2)
                .plusMillis(chosen.getClusterSettings().getServerSelectionTimeout(TimeUnit.MILLISECONDS));
        this.database = client.getDatabase(name);
        this.errors = new ServerErrors(address.hosts());
        this.retries = new Retries(settings);
    }

    public static Connection open(Settings settings) {
        Connection connection = new Connection(settings);
        try {
            connection.greet();
            return connection;
        } catch (RuntimeException failure) {
            connection.close();
            throw failure;
        }
    }

    /** Tells this run from every other. */
    public ObjectId run() {
        return run;
    }

    public MongoDatabase database() {
        return database;
    }

    public MongoDatabase administration() {
        return client.getDatabase("admin");
    }

    public MongoCollection<RawBsonDocument> collection(String name) {
        return database.getCollection(name, RawBsonDocument.class);
    }

    /** Runs work that may be repeated, and repeats it after a passing failure. */
    public <T> T get(Supplier<T> work) {
        return retries.get(() -> once(work));
    }

    /** As {@link #get}, for a write. */
    public void write(Consumer<ClientSession> work) {
        retries.run(() -> writeOnce(work));
    }

    /**
     * Tries a write. The server goes on with one whose connection is lost, and could finish it after a later write of
     * the same key, so the session of such a write is killed before the next.
     */
    public void writeOnce(Consumer<ClientSession> work) {
        CompletableFuture<Void> write = CompletableFuture.runAsync(() -> writeOnThisThread(work), writers);
        // The driver has no way to cut a socket that is stuck sending. What it holds may yet arrive, so nothing is
        // retried.
        Deadline deadline = new Deadline(
                longestWrite,
                () -> write.completeExceptionally(StoreException.lasting(
                        "MongoDB at " + errors.hosts() + " has stopped taking a write (query_timeout)", null)));
        try (deadline) {
            Daemons.join(write);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private void writeOnThisThread(Consumer<ClientSession> work) {
        once(() -> {
            for (BsonDocument lost : List.copyOf(unanswered)) {
                administration().runCommand(new Document("killSessions", List.of(lost)));
                unanswered.remove(lost);
            }
            try (ClientSession session = client.startSession()) {
                try {
                    work.accept(session);
                } catch (MongoException failure) {
                    if (session.getServerSession().isMarkedDirty()) {
                        unanswered.add(session.getServerSession().getIdentifier());
                    }
                    throw failure;
                }
            }
            return true;
        });
    }

    private void greet() {
        Document hello = retries.atFirstContact().get(() -> once(() -> database.runCommand(new Document("hello", 1))));
        if (hello.getInteger("maxWireVersion") < OLDEST_WIRE_VERSION) {
            throw StoreException.lasting("the server is older than MongoDB 5.0", null);
        }
    }

    private <T> T once(Supplier<T> work) {
        try {
            return work.get();
        } catch (MongoException failure) {
            throw errors.classify(failure);
        }
    }
}
