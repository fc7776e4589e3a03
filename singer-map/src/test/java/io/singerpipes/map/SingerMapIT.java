package io.singerpipes.map;

import static io.singerpipes.testkit.stream.Messages.DATE;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.SettingsPage;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.stream.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SingerMapIT {
    private static final String COMPANIES = schema("bin", TEXT, "company_name", TEXT, "register_date", DATE);
    private static final String GOOD =
            record("{'id':1,'bin':'123456789012','company_name':'ТОО Альфа','register_date':'2020-01-15'}");
    private static final String BAD = record("{'id':2,'bin':'12x','company_name':'Beta'}");
    private static final Path MAPPING = Executable.ROOT.resolve("singer-map/src/test/resources/field_mapping.json");
    private static final Executable BARE = Executable.of("singer-map", Json.NODES.objectNode());
    private static final Executable MAP = BARE.with("{'key_properties':[]}").with("field_mapping_config_path", MAPPING);

    @TempDir
    Path folder;

    @Test
    void mapsSkipsAndCounts() {
        Outcome outcome = MAP.run(COMPANIES, GOOD, record("{'id':3,'bin':null}"), state(1))
                .succeeded()
                .logged("stream t: 1 record, 1 skipped record", "\"metric\":\"skipped_record_count\",\"value\":1");

        assertThat(outcome.records())
                .containsExactly(Messages.json(
                        "{'UF_BIN':'123456789012','UF_COMPANY_NAME':'ТОО Альфа','UF_REGISTER_DATE':'2020-01-15'}"));
        assertThat(outcome.stdout()).endsWith(state(1) + "\n");
    }

    @Test
    void readsAMappingAsWindowsSavesIt() throws IOException {
        Path saved = Files.writeString(
                folder.resolve("mes données.json"),
                "\uFEFF" + Files.readString(MAPPING).replace("\n", "\r\n"));
        Path env = Files.writeString(
                folder.resolve(".env"), "export FIELD_MAPPING_CONFIG_PATH=\"" + saved + "\"\r\nKEY_PROPERTIES=[]\r\n");

        Outcome outcome =
                BARE.withArguments("--config", env).withVariable("LANG", "C").run(COMPANIES, GOOD);

        assertThat(outcome.succeeded().stdout())
                .isEqualTo(MAP.run(COMPANIES, GOOD).stdout());
    }

    @Test
    void aBadRecordStopsTheRunAndTellsTheTarget() {
        Outcome outcome = MAP.run(COMPANIES, GOOD, state(1), BAD, state(2))
                .failed("line 4, stream t: \"bin\" is \"12x\", which is not digits only", "dead_letter_file");

        assertThat(outcome.messages("STATE")).containsExactly(Json.tree(state(1)));
        assertThat(outcome.lines().get(3).path("end_promised").asBoolean()).isTrue();
    }

    @Test
    void deadLettersCanBePipedBackIn() throws IOException {
        Path deadLetters = folder.resolve("dead.jsonl");

        Outcome first = MAP.with("dead_letter_file", deadLetters)
                .run(Messages.with(COMPANIES, "{'clean_first':true}"), GOOD, BAD, state(1))
                .succeeded()
                .logged("1 record, 1 bad record");
        Outcome replay = MAP.run(Files.readString(deadLetters).replace("12x", "210987654321"))
                .succeeded();

        assertThat(first.records()).hasSize(1);
        assertThat(replay.records())
                .containsExactly(Messages.json("{'UF_BIN':'210987654321','UF_COMPANY_NAME':'Beta'}"));
        assertThat(replay.lines().get(0).propertyNames()).contains("replay").doesNotContain("clean_first");
    }

    @Test
    void aStreamOfOnlyBadRecordsDoesNotPassForAnEmptyOne() {
        Outcome outcome = MAP.with("dead_letter_file", folder.resolve("dead.jsonl"))
                .run(COMPANIES, BAD, BAD, state(1))
                .succeeded();

        assertThat(outcome.messages("SCHEMA"))
                .extracting(schema -> schema.has("records_rejected"))
                .containsExactly(false, true);
    }

    @Test
    void passesTheEndMarkOnAndFailsWithoutIt() {
        String promising = Messages.with(COMPANIES, "{'end_promised':true}");
        String end = Messages.with(state(1), "{'end_of_input':true}");

        assertThat(MAP.run(promising, GOOD, end).succeeded().stdout()).contains("end_promised", end);
        MAP.run(promising, GOOD, state(1)).failed("without the end mark");
    }

    @Test
    void writesWhileTheTapIsSilentAndFailsOnASignal() {
        try (Running running = MAP.start()) {
            running.send(COMPANIES, GOOD).until(() -> running.stdout().contains("Альфа"));

            assertThat(running.terminate().failed("stopped by a signal").stdout())
                    .contains("end_promised");
        }
    }

    @Test
    void stopsWhenItsOutputIsClosed() {
        MAP.runWithClosedOutput(COMPANIES).failed("cannot write the output");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void passesOnNoStateAfterADeadLetterThatTheDiskHadNoRoomFor() {
        Outcome outcome = MAP.with("dead_letter_file", Folder.FULL_DISK)
                .run(COMPANIES, state(1), BAD, state(2))
                .failed("dead_letter_file", "No space left");

        assertThat(outcome.messages("STATE")).containsExactly(Json.tree(state(1)));
    }

    @Test
    void mapsMoreThanItsHeapHolds() {
        try (Running running = MAP.withJavaOption("-Xmx128m").start()) {
            running.send(COMPANIES)
                    .send(Collections.nCopies(
                            2000, GOOD.replace("{\"id\"", "{\"x\":\"" + "x".repeat(100_000) + "\",\"id\"")));

            assertThat(running.finish().succeeded().records()).hasSize(2000);
        }
    }

    @Test
    void takesEachLimitAndNoMore() {
        Executable picking = BARE.with("{'jsonpath':['$.id','$..v']}").withJavaOption("-Xmx64m");
        String head = schema("v", "{}");
        String deepest = record("{'id':1,'v':" + "[".repeat(199) + "]".repeat(199) + "}");
        String longest = record("{'id':1,'v':" + "9".repeat(1000) + "}");

        assertThat(picking.run(head, deepest, longest).succeeded().stdout()).contains(deepest, longest);
        picking.run(head, deepest.replace("[]", "[[]]")).failed("line 2", "200 levels");
        picking.run(head, longest.replace("9}", "99}")).failed("line 2", "1000 digits");
        picking.run(head, record("{'id':1,'v':1e999999999}")).failed("line 2", "1000 digits", "dead_letter_file");
    }

    @Test
    void passesNothingOfAMalformedLine() {
        Outcome outcome = MAP.run(COMPANIES, GOOD + " x").failed("line 2 is not valid JSON");

        assertThat(outcome.records()).isEmpty();
    }

    @Test
    void mapsAStringOf25MillionCharacters() {
        String name = "é".repeat(25_000_000);

        Outcome outcome = MAP.run(COMPANIES, record("{'bin':'123456789012','company_name':'" + name + "'}"));

        assertThat(outcome.succeeded()
                        .records()
                        .get(0)
                        .path("UF_COMPANY_NAME")
                        .asString()
                        .equals(name))
                .isTrue();
    }

    @Test
    void validatesTheMappingAndTriesItOnAFile() throws IOException {
        Path sample = Files.write(folder.resolve("sample.jsonl"), List.of(schema("bin", TEXT)));

        assertThat(MAP.withArguments("--validate-only").run().succeeded().stdout())
                .isEmpty();
        MAP.withArguments("--validate-only", "--input", sample).run().failed("it has no \"company_name\"");
        MAP.with("field_mapping_config_path", folder.resolve("none.json")).run().refused("none.json", "no such file");
    }

    @Test
    void itsPageHasItsSettings() {
        SettingsPage.assertCurrent("singer-map");
    }
}
