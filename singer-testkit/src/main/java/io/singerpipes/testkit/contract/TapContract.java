package io.singerpipes.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.protocol.Message;
import io.singerpipes.common.schema.RecordValidator;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What every tap must do. A tap's test extends this, or {@link ServerTapContract} if it has a server, and gives each
 * test an empty source of its own.
 */
public abstract class TapContract {
    /** More than a pipe and a tap's buffers hold, so that a tap whose output is not read is stuck halfway. */
    protected static final int MANY = 25_000;

    @TempDir
    protected Path files;

    /**
     * The tap, set to read the test's one stream from its bookmark, and to end once it has read all that there is. The
     * stream has the properties of a {@link #row}, and may have more.
     */
    protected abstract Executable tap();

    /** Makes {@code rows} available to the tap. Their ids rise from call to call. */
    protected abstract void add(List<ObjectNode> rows);

    /** Makes something available to the tap that cannot be a record, in the place of the row {@code id}. */
    protected abstract void addBadRow(int id);

    /** The tap's next run, once a target has stored everything up to {@code state}. */
    protected Executable resumed(JsonNode state) {
        return tap().withArguments("--state", file(Json.text(state)));
    }

    /** A row with the integer {@code id}, and the texts {@code name} and {@code note}. */
    protected static ObjectNode row(int id) {
        return Json.NODES
                .objectNode()
                .put("id", id)
                .put("name", "row " + id)
                .put("note", "a \"quote\", a \\, a\nnew line, a\ttab, Ålesund, 東京 and 😀");
    }

    /** The rows from {@code first} to {@code last}. */
    protected static List<ObjectNode> rows(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(TapContract::row).toList();
    }

    protected static List<Integer> ids(Outcome outcome) {
        return outcome.records().stream().map(row -> row.path("id").asInt()).toList();
    }

    /** The value of the last STATE. */
    protected static JsonNode lastState(Outcome outcome) {
        List<JsonNode> states = outcome.messages("STATE");
        return states.isEmpty()
                ? Json.NODES.objectNode()
                : states.get(states.size() - 1).path("value");
    }

    protected static boolean gaveEndMark(Outcome outcome) {
        return outcome.messages("STATE").stream().anyMatch(state -> state.has(Message.State.END_OF_INPUT));
    }

    /** A new file with this text. */
    protected Path file(String text) {
        return new Folder(files).write(UUID.randomUUID() + " é.json", text);
    }

    @Nested
    class Faults extends TapFaults {
        Faults() {
            super(TapContract.this);
        }
    }

    @Test
    void sendsEveryRowUnchangedBetweenItsSchemaAndTheEndMark() {
        add(rows(1, 3));

        Outcome outcome = tap().run().succeeded().logged("\"metric\":\"record_count\",\"value\":3");

        assertThat(outcome.records())
                .map(row -> ((ObjectNode) row).retain("id", "name", "note"))
                .containsExactlyInAnyOrderElementsOf(rows(1, 3));
        List<JsonNode> messages = outcome.lines();
        Map<JsonNode, RecordValidator> schemas = new HashMap<>();
        for (JsonNode message : messages) {
            String type = message.path("type").asString();
            if (type.equals("SCHEMA")) {
                assertThat(message.path(Message.Schema.END_PROMISED).asBoolean(false))
                        .isTrue();
                assertThat(message.path("key_properties").isArray()).isTrue();
                schemas.put(message.path("stream"), new RecordValidator(message.path("schema")));
            } else if (type.equals("RECORD")) {
                assertThat(schemas).containsKey(message.path("stream"));
                requireNonNull(schemas.get(message.path("stream"))).check(message.path("record"));
            }
        }
        assertThat(messages)
                .filteredOn(message -> message.has(Message.State.END_OF_INPUT))
                .containsExactly(messages.get(messages.size() - 1));
    }

    @Test
    void endsWellWhenThereIsNothingToRead() {
        Outcome outcome = tap().run().succeeded();

        assertThat(outcome.records()).isEmpty();
        assertThat(gaveEndMark(outcome)).isTrue();
    }

    @Test
    void discoversAndValidatesWithoutConsuming() {
        add(rows(1, 3));

        DiscoveredCatalog catalog = DiscoveredCatalog.of(tap());
        Outcome validation = tap().withArguments("--validate-only").run().succeeded();

        assertThat(catalog.entry().path("tap_stream_id").asString()).isNotEmpty();
        assertThat(catalog.metadata().has("inclusion")).isTrue();
        assertThat(catalog.properties())
                .contains("id", "name", "note")
                .allMatch(property -> catalog.metadata(property).has("inclusion"));
        assertThat(validation.stdout()).isEmpty();
        assertThat(ids(tap().run().succeeded())).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void sendsOnlyThePropertiesThatTheCatalogSelectsAndItsKeys() {
        add(rows(1, 3));
        DiscoveredCatalog catalog = DiscoveredCatalog.of(tap());
        catalog.metadata()
                .put("selected", true)
                .putArray("table-key-properties")
                .add("id");
        catalog.metadata("id").put("selected", false);
        catalog.metadata("note").put("selected", false);

        Outcome outcome =
                tap().withArguments("--catalog", file(catalog.text())).run().succeeded();

        assertThat(outcome.records())
                .hasSize(3)
                .allSatisfy(row ->
                        assertThat(row.propertyNames()).contains("id", "name").doesNotContain("note"));
        assertThat(outcome.messages("SCHEMA")).isNotEmpty().allSatisfy(message -> {
            assertThat(message.at("/schema/properties").propertyNames())
                    .contains("id", "name")
                    .doesNotContain("note");
            assertThat(Json.text(message.path("key_properties"))).isEqualTo("[\"id\"]");
        });
    }

    @Test
    void leavesAnUnselectedStreamUnreadAndRefusesAnUnknownOne() {
        add(rows(1, 3));
        DiscoveredCatalog catalog = DiscoveredCatalog.of(tap());
        catalog.metadata().put("selected", false);
        Outcome unselected =
                tap().withArguments("--catalog", file(catalog.text())).run().succeeded();
        catalog.metadata().put("selected", true);
        catalog.entry().put("tap_stream_id", "no-such-stream");

        tap().withArguments("--catalog", file(catalog.text())).run().refused("no-such-stream");

        assertThat(unselected.records()).isEmpty();
        assertThat(ids(resumed(lastState(unselected)).run().succeeded())).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void answersTheCallsOfMeltano() {
        add(rows(1, 3));
        String prefix = tap().name().toUpperCase(Locale.ROOT).replace('-', '_');
        Executable tap = tap().withVariable(prefix + "__SELECT", "[\"*.*\"]");
        Path state = file("{}");
        DiscoveredCatalog discovered = DiscoveredCatalog.of(tap.withArguments("--state", state));
        discovered.metadata().put("selected", true);
        discovered.properties().forEach(name -> discovered.metadata(name).put("selected", true));
        Path catalog = file(discovered.text());

        JsonNode about = Json.tree(tap.withArguments("--catalog", catalog, "--about", "--format", "json")
                .run()
                .succeeded()
                .stdout());
        Outcome sync = tap.withArguments("--properties", catalog, "--state", state)
                .run()
                .succeeded();

        assertThat(about.path("name").asString()).isEqualTo(tap.name());
        assertThat(about.path("capabilities")).map(JsonNode::asString).contains("catalog", "discover", "state");
        assertThat(about.at("/settings/properties").propertyNames()).isNotEmpty();
        assertThat(ids(sync)).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void resumesWithOnlyWhatIsNew() {
        add(rows(1, 3));
        Outcome first = tap().run().succeeded();
        Outcome idle = resumed(lastState(first)).run().succeeded();
        add(rows(4, 5));

        Outcome third = resumed(lastState(idle)).run().succeeded();

        assertThat(ids(first)).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(ids(idle)).isEmpty();
        assertThat(ids(third)).containsExactlyInAnyOrder(4, 5);
    }

    @Test
    void resumesFromTheLastWholeLineOfAStateFile() {
        add(rows(1, 3));
        String state = Json.text(lastState(tap().run().succeeded()));
        add(rows(4, 5));
        Path lines = file("\uFEFF{}\r\n" + state + "\r\n" + state.substring(0, state.length() - 1));

        tap().withArguments("--state", file("not a state")).run().refused("holds no state");
        Outcome outcome = tap().withArguments("--state", lines).run().succeeded();

        assertThat(ids(outcome)).containsExactlyInAnyOrder(4, 5);
    }
}
