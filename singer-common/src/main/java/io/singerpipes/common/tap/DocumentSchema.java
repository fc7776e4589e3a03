package io.singerpipes.common.tap;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.SchemaInference;
import io.singerpipes.common.schema.SchemaResolver;
import io.singerpipes.common.schema.Shape;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The schema of a stream of JSON documents: a configured one, or one that is inferred and kept in STATE, so that no run narrows it. */
public final class DocumentSchema {
    private static final String BOOKMARK = "schema";

    private final Optional<ObjectNode> configured;
    private final SchemaInference inference;
    private boolean announced;

    /** {@code bookmark} is the stream's part of the state that the run starts from. */
    public DocumentSchema(Optional<ObjectNode> configured, JsonNode bookmark) {
        this.configured = configured;
        this.inference = new SchemaInference(bookmark.path(BOOKMARK));
    }

    /** Takes properties out of a schema, and gives it back. */
    public static ObjectNode remove(ObjectNode schema, Set<String> leftOut) {
        if (schema.path("properties") instanceof ObjectNode properties) {
            properties.remove(leftOut);
        }
        if (schema.path("required") instanceof ArrayNode required) {
            required.removeIf(name -> leftOut.contains(name.asString("")));
        }
        return schema;
    }

    public boolean isConfigured() {
        return configured.isPresent();
    }

    /** A copy of the schema as it is now. */
    public ObjectNode current() {
        return configured.map(ObjectNode::deepCopy).orElseGet(inference::schema);
    }

    /** Reads the document that {@code parser} stands on. */
    public void observe(JsonParser parser) {
        if (configured.isPresent()) {
            parser.skipChildren();
        } else if (inference.observe(parser)) {
            announced = false;
        }
    }

    /** Whether the last SCHEMA describes every document observed. */
    public boolean isAnnounced() {
        return announced;
    }

    /** As {@link #announce}, where a key that cannot be declared is a mistake in the settings. */
    public void announceOrRefuse(SourceStream stream, Sync sync) {
        announce(stream, sync).ifPresent(key -> {
            throw new UsageException("key_properties names " + Json.quote(key) + ", which "
                    + (isConfigured() ? "schema does not declare" : "no record so far has"));
        });
    }

    /** Sends a SCHEMA. If it cannot declare one of the stream's keys, it sends none and gives that key. */
    public Optional<String> announce(SourceStream stream, Sync sync) {
        ObjectNode schema = configured.isPresent() ? stream.schema() : current();
        Shape shape = SchemaResolver.resolve(schema);
        Optional<String> unknown = stream.keys().stream()
                .filter(key -> !shape.properties().containsKey(key) && !(isConfigured() && shape.keepsUndeclared(key)))
                .findFirst();
        if (unknown.isEmpty()) {
            if (configured.isEmpty()) {
                sync.bookmark(stream.id()).set(BOOKMARK, current());
            }
            sync.announce(stream.name(), remove(schema, stream.optional()), stream.keys());
            announced = true;
        }
        return unknown;
    }
}
