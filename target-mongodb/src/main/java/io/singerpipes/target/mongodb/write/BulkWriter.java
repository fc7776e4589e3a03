package io.singerpipes.target.mongodb.write;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.bulk.BulkWriteResult;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.WriteModel;
import io.singerpipes.common.target.Batch;
import io.singerpipes.common.target.SinkContext;
import io.singerpipes.target.mongodb.collection.KeyIndex;
import io.singerpipes.target.mongodb.server.Connection;
import io.singerpipes.target.mongodb.server.ServerErrors;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.bson.RawBsonDocument;

/** Sends the batches of one stream to its collection. */
public final class BulkWriter {
    private static final BulkWriteOptions UNORDERED = new BulkWriteOptions().ordered(false);
    private static final int SHOWN_CHARACTERS = 300;

    final Connection connection;
    final MongoCollection<RawBsonDocument> collection;
    final List<String> keys;
    private final KeyIndex index;
    private final SinkContext context;
    /** Whether nearly all the keys written last were new. The next ones probably are too. */
    private volatile boolean keysAreNew;

    private long lastRejected = -1;

    /**
     * The answer to a bulk write.
     *
     * @param refusals why the server refused a document, by its place in the write
     */
    record Answer(BulkWriteResult result, Map<Integer, BulkWriteError> refusals) {}

    public BulkWriter(
            Connection connection,
            MongoCollection<RawBsonDocument> collection,
            List<String> keys,
            KeyIndex index,
            SinkContext context) {
        this.connection = connection;
        this.collection = collection;
        this.keys = keys;
        this.index = index;
        this.context = context;
        this.keysAreNew = connection.get(() -> collection.find().first() == null);
    }

    public Batch batchOf(List<Change> changes) {
        return keys.isEmpty() ? new InsertBatch(this, changes) : UpsertBatch.of(this, changes, index.independent());
    }

    /** Whether to try an insert first. It is several times faster than an upsert, unless it fails. */
    boolean expectsNewKeys() {
        return index.unique() && keysAreNew;
    }

    void noteNewKeys(int fresh, int all) {
        if (all > 0) {
            keysAreNew = fresh >= all * 0.9;
        }
    }

    Answer insert(ClientSession session, List<Change> changes) {
        return send(
                session,
                changes.stream()
                        .map(change -> new InsertOneModel<>(change.document()))
                        .toList());
    }

    /** Sends writes of which no two share a key, so that their order does not matter. */
    Answer send(ClientSession session, List<? extends WriteModel<RawBsonDocument>> writes) {
        try {
            return new Answer(collection.bulkWrite(session, writes, UNORDERED), Map.of());
        } catch (MongoBulkWriteException failure) {
            Map<Integer, BulkWriteError> refusals = new TreeMap<>();
            failure.getWriteErrors().forEach(error -> refusals.put(error.getIndex(), error));
            if (failure.getWriteConcernError() != null
                    || !refusals.values().stream().allMatch(error -> ServerErrors.isOfOneDocument(error.getCode()))) {
                throw failure;
            }
            return new Answer(failure.getWriteResult(), refusals);
        }
    }

    synchronized void reject(Change change, BulkWriteError error) {
        String reason = error.getMessage()
                + (error.getDetails().containsKey("details")
                        ? ": " + error.getDetails().get("details")
                        : "");
        if (change.origin().number() != lastRejected + 1) {
            context.endRowOfRejects();
        }
        lastRejected = change.origin().number();
        change.origin().reject(context, "MongoDB refuses it: " + StringUtils.abbreviate(reason, SHOWN_CHARACTERS));
    }
}
