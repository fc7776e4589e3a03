package io.singerpipes.testkit.contract;

import static io.singerpipes.testkit.stream.Messages.AWKWARD;
import static io.singerpipes.testkit.stream.Messages.INTEGER;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.activate;
import static io.singerpipes.testkit.stream.Messages.deleted;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.recordOf;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static io.singerpipes.testkit.stream.Messages.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.stream.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** What every target that keeps tables does with keys, deletes, replacements, cleaning values and versions. */
public abstract class TableTargetContract extends TargetContract {
    private static final String HEAD = schema("v", TEXT);
    private static final String REPLACING = with(HEAD, "{'clean_first':true}");
    private static final String CUT_SHORT = "{\"type\":\"RECORD\",\"str";

    private void load(String... lines) {
        target().run(lines).succeeded();
    }

    private static String row(int id, String value) {
        return record("{'id':" + id + ",'v':'" + value + "'}");
    }

    @Test
    void keepsTheLastRecordOfEachKeyAndDeletesInOrder() {
        load(HEAD, row(1, "a"), row(2, "a"), row(4, "a"), row(4, "b"), row(5, "a"));
        target().with("hard_delete", true)
                .run(
                        HEAD,
                        deleted("{'id':1}"),
                        row(1, "a"),
                        deleted("{'id':2}"),
                        row(3, "c"),
                        deleted("{'id':3}"),
                        record("{'id':5,'_sdc_deleted_at':'2024-01-01T00:00:00Z'}"))
                .succeeded();
        assertStored("id|v", "1|a", "4|b");
    }

    @Test
    void tellsCompositeKeysApartAndRefusesAMissingOne() {
        String head = with(schema("a", TEXT, "b", TEXT), "{'key_properties':['a','b']}");
        load(
                head,
                record("{'id':1,'a':'x','b':'yz'}"),
                record("{'id':2,'a':'xy','b':'z'}"),
                record("{'id':3,'a':'','b':''}"));
        target().run(head, record("{'id':4,'a':'x','b':null}")).failed("line 2", "\"b\"");
        assertStored("id|a|b", "1|x|yz", "2|xy|z", "3||");
    }

    @Test
    void appendsWithoutKeys() {
        target().with("load_method", "append-only")
                .run(HEAD, row(1, "a"), row(1, "a"))
                .succeeded();
        load(with(HEAD, "{'key_properties':[]}"), row(1, "a"));
        assertStored("id|v", "1|a", "1|a", "1|a");
    }

    @Test
    void showsTheOldRowsAndHoldsStateUntilAReplacementEndsWell() {
        load(HEAD, row(1, "old"));
        assertThat(target().run(REPLACING, row(2, "lost"), state(1), CUT_SHORT)
                        .failed()
                        .stdout())
                .isEmpty();
        assertThat(target().run(with(REPLACING, "{'end_promised':true}"), row(2, "lost"), state(1))
                        .failed()
                        .stdout())
                .isEmpty();
        assertStored("id|v", "1|old");
        // A changed SCHEMA must not start the replacement again.
        Outcome outcome = target().with("load_method", "overwrite")
                .run(HEAD, row(3, "new"), state(1), schema("v", TEXT, "w", TEXT), row(4, "new"), state(2))
                .succeeded();
        assertThat(outcome.stdout()).isEqualTo("{\"n\":2}\n");
        assertStored("id|v", "3|new", "4|new");
    }

    @Test
    void emptiesATableOnlyForATapThatSaysSo(@TempDir Path folder) {
        load(HEAD, row(1, "old"));
        target().run(REPLACING).failed("not emptied");
        target().with("dead_letter_file", folder.resolve("dead.jsonl"))
                .run(REPLACING, record("{'v':'no key'}"), state(1))
                .succeeded();
        assertStored("id|v", "1|old");
        load(REPLACING, state(1));
        assertStored("id|v");
    }

    @Test
    void replacesNothingForDeadLetters(@TempDir Path folder) throws IOException {
        Path letters = folder.resolve("dead.jsonl");
        Executable overwriting = target().with("load_method", "overwrite");
        overwriting
                .with("dead_letter_file", letters)
                .run(REPLACING, row(1, "good"), record("{'v':'mended'}"))
                .succeeded();
        overwriting
                .run(Files.readString(letters).replace("{\"v\":\"mended\"}", "{\"id\":2,\"v\":\"mended\"}"))
                .succeeded();
        assertStored("id|v", "1|good", "2|mended");
    }

    @Test
    void needsUpdateStreamsForOtherKeys() {
        load(HEAD, row(1, "a"));
        String[] rekeyed = {with(HEAD, "{'key_properties':['id','v']}"), row(2, "a"), row(2, "b")};
        target().run(rekeyed).failed("--update-streams", "bookmark");
        assertStored("id|v", "1|a");
        target().withArguments("--update-streams", "t").run(rekeyed).succeeded();
        assertStored("id|v", "2|a", "2|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"['id']", "[]"})
    void cleansEarlierRunsByValue(String keys) {
        String head = with(HEAD, "{'cleaning_column':'v','key_properties':" + keys + "}");
        load(head, row(1, ""), row(2, "kept"), record("{'id':3}"), row(4, "o\\\\k?"));
        Outcome outcome = target().with("max_batch_size", 1)
                .run(head, row(5, ""), state(1), row(6, ""), record("{'id':7}"), row(8, "o\\\\k?"), state(2))
                .succeeded();
        assertThat(outcome.stdout()).isEqualTo("{\"n\":2}\n");
        assertThat(stored("t", "id")).containsExactlyInAnyOrder("2", "3", "5", "6", "7", "8");
    }

    @Test
    void removesOnlyLowerVersions() {
        load(HEAD, record("{'id':1}"), record("{'id':2}", 1), record("{'id':3}", 1), activate(1));
        target().with("max_batch_size", 1)
                .run(HEAD, record("{'id':3}", 2), record("{'id':4}", 2), activate(2), activate(1))
                .succeeded();
        assertStored("id", "1", "3", "4");
    }

    @Test
    void activatesAnEarlyVersionOnlyWhenTheInputEndsWell() {
        load(HEAD, activate(1), record("{'id':1}", 1));
        assertThat(target().run(HEAD, activate(2), record("{'id':2}", 2), state(1), CUT_SHORT)
                        .failed()
                        .stdout())
                .isEmpty();
        assertThat(stored("t", "id")).contains("1");
        load(HEAD, activate(3), record("{'id':3}", 3));
        assertStored("id", "3");
    }

    @Test
    void keepsTheHistoryOfAPropertyThatLeavesAndTakesOneThatChangesType() {
        load(schema("v", "{'type':'string'}", "n", INTEGER), record("{'id':1,'v':'history','n':5}"));
        load(schema("w", "{'type':'string'}", "n", TEXT), record("{'id':2,'w':'x','n':'five'}"));
        assertStored("id|v|w|n", "1|history|NULL|5", "2|NULL|x|five");
    }

    @Test
    void keepsAwkwardKeysAndCleaningValuesAsText() {
        String name = "k" + AWKWARD.replace(".", "");
        ObjectNode head = (ObjectNode) Json.tree(schema());
        head.put("cleaning_column", name).putArray("key_properties").add("id").add(name);
        head.withObject("/schema/properties").set(name, Messages.json(TEXT));
        BiFunction<Integer, String, String> row = (id, value) ->
                recordOf("t", Json.NODES.objectNode().put("id", id).put(name, value));
        load(Json.text(head), row.apply(1, AWKWARD), row.apply(2, "kept"), row.apply(3, "1 OR 1=1"));

        load(Json.text(head), row.apply(4, AWKWARD), row.apply(3, "1 OR 1=1").replace("RECORD", "DELETED_RECORD"));

        assertStored("id", "2", "4");
    }

    @Test
    void namesTheWayRoundAZeroDate() {
        String[] lines = {
            schema("d", Messages.DATE, "at", Messages.INSTANT),
            record("{'id':1,'d':'0000-00-00','at':'0000-00-00 00:00:00'}")
        };

        target().run(lines).failed("0000-00-00", "translate_values");
        target().with("translate_values", true).run(lines).succeeded();

        assertStored("id|d|at", "1|NULL|NULL");
    }

    @Test
    void namesTheLimitOnANumberThatItWouldHaveToWriteOut() {
        String head = schema("n", Messages.NUMBER, "d", "{'type':['null','string'],'format':'singer.decimal'}");
        Executable small = target().withJavaOption("-Xmx64m");

        for (String body : List.of("{'id':1e999999999}", "{'id':1,'n':1e999999999}", "{'id':1,'d':'1e-999999999'}")) {
            small.run(head, record(body)).failed("line 2", "1000 digits");
        }
    }

    @Test
    void keepsPropertiesThatDifferOnlyInCase() {
        load(schema("Ref", TEXT, "ref", TEXT), record("{'id':1,'Ref':'A','ref':'a'}"));
        assertStored("Ref|ref", "A|a");
    }
}
