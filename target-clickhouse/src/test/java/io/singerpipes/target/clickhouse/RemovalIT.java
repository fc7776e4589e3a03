package io.singerpipes.target.clickhouse;

import static io.singerpipes.testkit.stream.Messages.DATE;
import static io.singerpipes.testkit.stream.Messages.INTEGER;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.deleted;
import static io.singerpipes.testkit.stream.Messages.record;
import static io.singerpipes.testkit.stream.Messages.schema;
import static io.singerpipes.testkit.stream.Messages.state;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.stream.Messages;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RemovalIT extends InClickHouse {
    private static final String MUTATIONS = "SELECT count() FROM system.mutations WHERE database = currentDatabase()";

    @Test
    void mendsWhatTheNodeTargetOrAKilledRunLeft() {
        database.execute(
                "CREATE TABLE t (id Int64, v Nullable(String), _ver UInt64) ENGINE = ReplacingMergeTree(_ver) ORDER BY id",
                "CREATE TABLE t__gone (_root_id Int64, _level_0_index Int32, value String, _root_ver UInt64) ENGINE = MergeTree ORDER BY (_root_id, _level_0_index)",
                "SYSTEM STOP MERGES t",
                "INSERT INTO t VALUES (1, 'old', 1), (2, 'kept', 9000000000000000)",
                "INSERT INTO t VALUES (1, 'new', 3)",
                "SYSTEM START MERGES t",
                "INSERT INTO t__gone VALUES (1, 0, 'old', 1), (1, 0, 'new', 3), (2, 0, 'of 2', 9000000000000000), (5, 0, 'orphan', 4)");
        load(TAGGED, record("{'id':2,'v':'later'}"));
        assertRows("SELECT id, v FROM t ORDER BY id", "1|new", "2|later");
        assertRows("SELECT value FROM t__gone", "new");
    }

    @Test
    void mendsKeysThatTheResumedRunDoesNotTouch() {
        load(TAGGED, record("{'id':1,'v':'old','tags':['old']}"));
        try (Running running = target.with("max_delay_time", "10ms").start()) {
            running.send(TAGGED, record("{'id':1,'v':'new'}"), state(1))
                    .untilPrinted("{'n':1}")
                    .kill();
        }
        database.execute("OPTIMIZE TABLE t FINAL");
        load(TAGGED);
        assertRows("SELECT v, (SELECT count() FROM t__tags) FROM t", "new|0");
    }

    @Test
    void deletesNothingWhenNothingIsSuperseded() {
        load(TAGGED, record("{'id':1,'tags':['a']}"));
        load(TAGGED, record("{'id':2,'tags':['b']}"), deleted("{'id':3}"));
        assertRows(MUTATIONS, "0");
    }

    @Test
    void bringsNoOlderVersionBack() {
        String head = Messages.with(
                schema("day", DATE, "v", TEXT),
                "{'cleaning_column':'v','partition_by':{'property':['day'],'converter':'YYYY'}}");
        try (Running running = target.with("max_batch_size", 1).start()) {
            running.send(
                            head.replace("cleaning_column", "unused"),
                            record("{'id':1,'day':'2020-01-01','v':'a'}"),
                            record("{'id':1,'day':'2021-01-01','v':'b'}"),
                            state(1))
                    .untilPrinted("{'n':1}")
                    .kill();
        }
        load(head, record("{'id':2,'v':'b'}"));
        assertRows("SELECT id FROM t", "2");
    }

    @Test
    void cleansAKeylessTableWhoseRunsHaveBeenMerged() {
        String head = Messages.with(schema("v", TEXT), "{'key_properties':[],'cleaning_column':'v'}");
        load(head.replace("cleaning_column", "unused"), record("{'id':1,'v':'a'}"), record("{'id':2,'v':'b'}"));
        try (Running running = target.with("max_batch_size", 1).start()) {
            running.send(head, record("{'id':3,'v':'a'}"))
                    .until(() -> database.row("SELECT count() FROM t").equals("3"));
            database.execute("OPTIMIZE TABLE t FINAL");
            running.finish().succeeded();
        }
        assertRows("SELECT id FROM t ORDER BY id", "2", "3");
    }

    @Test
    void cleansByValuesFromBeforeAWidening() {
        load(schema("v", INTEGER), record("{'id':1,'v':5}"), record("{'id':2,'v':6}"));
        String cleaning = "{'cleaning_column':'v'}";
        load(
                Messages.with(schema("v", INTEGER), cleaning),
                record("{'id':3,'v':5}"),
                Messages.with(schema("v", TEXT), cleaning),
                record("{'id':4,'v':'x'}"));
        assertRows("SELECT id FROM t ORDER BY id", "2", "3", "4");
    }

    @Test
    void deletesManyKeysInOneRun() {
        int count = LongForm.IS_ON ? 1_000_000 : 100_000;
        target.run(Stream.concat(Stream.of(TAGGED), tagged(0, count + 1, "a").stream())
                        .toList())
                .succeeded();
        target.run(Stream.concat(
                                Stream.of(TAGGED),
                                IntStream.range(0, count).mapToObj(id -> deleted("{'id':" + id + "}")))
                        .toList())
                .succeeded();
        assertRows("SELECT id, (SELECT count() FROM t__tags) FROM t", count + "|2");
    }

    @Test
    void removesRowsFromATableWithAProjection() {
        load(TAGGED, record("{'id':1,'tags':['a']}"));
        database.execute("ALTER TABLE t__tags ADD PROJECTION by_value (SELECT * ORDER BY value)");
        load(TAGGED, record("{'id':1,'tags':['b']}"));
        assertRows("SELECT value FROM t__tags", "b");
    }

    @Test
    void findsShortenedChildrenAndLeavesCopiesAlone() {
        String stream = "{'stream':'" + "s".repeat(62) + "'}";
        load(Messages.with(TAGGED, stream), Messages.with(record("{'id':1,'tags':['a']}"), stream));
        String child = database.tables().stream()
                .filter(table -> table.endsWith("__tags"))
                .findFirst()
                .orElseThrow();
        String copy = "s".repeat(62) + "__copy";
        database.execute("CREATE TABLE " + copy + " AS " + child, "INSERT INTO " + copy + " SELECT * FROM " + child);
        load(Messages.with(schema(), stream), Messages.with(deleted("{'id':1}"), stream));
        assertRows("SELECT (SELECT count() FROM " + child + "), count() FROM " + copy, "0|1");
    }

    @Test
    void retiresOnlyTablesThatNobodyClaims() {
        load(TAGGED, Messages.with(TAGGED, "{'stream':'t__own'}"));
        Stream.of("gone", "_dropped_gone", "_archived_a", "named", "`sum s`")
                .forEach(table -> database.execute("CREATE TABLE " + table + " (id Int64) ENGINE = Log"));
        database.execute(
                "CREATE VIEW plain AS SELECT 1", "CREATE MATERIALIZED VIEW feeder TO `sum s` AS SELECT id FROM t");
        String active = Messages.line("{'type':'ACTIVE_STREAMS','streams':['t']}");
        target.with("ignore_active_streams", true).run(active).succeeded();
        assertThat(database.tables()).contains("gone");
        target.with("{'streams':{'other':{'table':'named'}}}").run(active).succeeded();
        assertThat(database.tables())
                .containsExactlyInAnyOrder(
                        "t",
                        "t__tags",
                        "_dropped_t__own",
                        "_dropped_t__own__tags",
                        "_dropped_gone",
                        "_dropped_gone_2",
                        "_archived_a",
                        "named",
                        "sum s",
                        "plain",
                        "feeder");
    }
}
