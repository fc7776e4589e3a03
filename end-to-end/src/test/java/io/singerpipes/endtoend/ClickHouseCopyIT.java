package io.singerpipes.endtoend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.clickhouse.Sql;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.contract.PipedTap;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code tap-clickhouse | target-clickhouse}. The server itself says whether the copy is equal. */
class ClickHouseCopyIT {

    /** A type, its least value and its greatest. Each comes back as a type that compares equal to it. */
    private static final List<List<String>> COMPARABLE = table("""
            Int8 | -128 | 127
            Int16 | -32768 | 32767
            Int32 | -2147483648 | 2147483647
            Int64 | -9223372036854775808 | 9223372036854775807
            Int128 | bitShiftLeft(toInt128(1), 127) | bitNot(bitShiftLeft(toInt128(1), 127))
            Int256 | bitShiftLeft(toInt256(1), 255) | bitNot(bitShiftLeft(toInt256(1), 255))
            UInt8 | 0 | 255
            UInt16 | 0 | 65535
            UInt32 | 0 | 4294967295
            UInt64 | 0 | 18446744073709551615
            UInt128 | 0 | bitNot(toUInt128(0))
            UInt256 | 0 | bitNot(toUInt256(0))
            BFloat16 | -1.5 | 1e30
            Float32 | 1e-45 | 3.4028235e38
            Float32 | 0.1 | 16777218
            Float64 | reinterpretAsFloat64(toUInt64(1)) | 1.7976931348623157e308
            Float64 | -inf | inf
            Decimal(9, 2) | '-9999999.99' | '0.01'
            Decimal(18, 18) | '-0.999999999999999999' | '0.000000000000000001'
            Decimal(38, 0) | repeat('9', 38) | 0
            Decimal(76, 40) | concat('-', repeat('9', 36), '.', repeat('9', 40)) | concat('0.', repeat('0', 39), '1')
            Bool | false | true
            Date | '1970-01-01' | '2149-06-06'
            Date32 | '1900-01-01' | '2299-12-31'
            DateTime('America/St_Johns') | 0 | 4294967295
            DateTime64(3, 'Asia/Kathmandu') | '1900-01-02 00:00:00.001' | '2299-12-30 23:59:59.999'
            DateTime64(9, 'Europe/Berlin') | '1969-12-31 23:59:59.999999999' | '2261-12-31 00:00:00.000000001'
            String | '' | 'a"\\\\\\n\\x00 é東😀'
            LowCardinality(String) | 'NULL' | '{"a": 1}'
            UUID | '00000000-0000-0000-0000-000000000000' | 'ffffffff-1234-5678-9abc-ffffffffffff'
            Array(Nullable(UInt64)) | [] | [NULL, 18446744073709551615]
            Array(Array(Decimal(9, 1))) | [[]] | [[1.5], [-2]]
            Array(DateTime64(9, 'UTC')) | [] | ['2024-01-01 00:00:00.000000001']
            SimpleAggregateFunction(max, Int64) | -1 | 1
            """);

    /** These come back in another form, and a fourth column says how to make the original of the copy's {@code #}. */
    private static final List<List<String>> CONVERTED = table("""
            FixedString(3) | '' | 'é!' | #
            Enum8('a' = -128, 'é"' = 127) | -128 | 127 | #
            IPv4 | '0.0.0.0' | '255.255.255.255' | #
            IPv6 | '::ffff:1.2.3.4' | '2001:db8::1' | #
            Time64(3) | '-999:59:59.999' | '01:02:03.004' | #
            Float64 | nan | -0.0 | #
            Tuple(a UInt64, b Nullable(String)) | (0, NULL) | (18446744073709551615, 'x') | (#__a, #__b)
            Tuple(UInt64, String) | (0, '') | (18446744073709551615, '"') | (assumeNotNull(#[1]), assumeNotNull(#[2]))
            Map(String, UInt64) | map() | map('é', 18446744073709551615) | JSONExtract(#, 'Map(String, UInt64)')
            Ring | [] | [(1.5, 2), (3, 4)] | arrayMap(point -> (point[1], point[2]), #)
            Variant(Array(UInt8), UInt64) | NULL | 18446744073709551615 | #
            Dynamic | NULL | '0.10000000000000000001'::Decimal(38, 20) | #
            JSON | '{}' | '{"a":{"b":18446744073709551615,"c":[{"d":"é"}]}}' | #
            """);

    private final ClickHouseDatabase source = ClickHouseServer.shared().newDatabase();
    private final ClickHouseDatabase copy = ClickHouseServer.shared().newDatabase();

    @TempDir
    Path files;

    @AfterEach
    void dropDatabases() {
        source.close();
        copy.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"MergeTree", "ReplacingMergeTree"})
    void copiesEveryValueOfEveryType(String engine) {
        List<List<String>> all =
                Stream.concat(COMPARABLE.stream(), CONVERTED.stream()).toList();
        source.execute("CREATE TABLE t (id Int8, " + each(all, (name, type) -> name + " " + type.get(0)) + ") ENGINE = "
                + engine + " ORDER BY id");
        for (int id : List.of(1, 2)) {
            source.execute("INSERT INTO t SELECT " + id + ", "
                    + each(
                            all,
                            (name, type) -> "materialize(CAST(" + type.get(id) + ", " + Sql.literal(type.get(0))
                                    + ")) AS " + name));
        }

        pipe(tap(source), copy);

        for (int index = 0; index < all.size(); index++) {
            List<String> type = all.get(index);
            String name = "c" + index;
            String equal = type.size() == 3
                    ? "mine = theirs"
                    : "toString(mine) IS NOT DISTINCT FROM toString(theirs) OR (mine IS NULL AND theirs IS NULL)";
            String restored = type.size() == 3
                    ? name
                    : "CAST(" + type.get(3).replace("#", name) + ", " + Sql.literal(type.get(0)) + ")";
            assertThat(source.rows(
                            "SELECT " + equal + " FROM (SELECT id, " + name + " AS mine FROM t) a JOIN (SELECT id, "
                                    + restored + " AS theirs FROM " + copy.name() + ".t) b USING id"))
                    .as(type.get(0))
                    .containsExactly("1", "1");
        }
    }

    @Test
    void copiesNullsAndNestedRowsAndThenTheCopy() {
        source.execute(
                "CREATE TABLE t (id Int8, maybe Nullable(Decimal(9, 1)), n Nested(a Int8, b String),"
                        + " items Array(Tuple(sku String, at Date))) ENGINE = ReplacingMergeTree ORDER BY id",
                "INSERT INTO t VALUES (1, NULL, [1, 2], ['x', 'y'], [('k', '2024-02-29')])");
        try (ClickHouseDatabase second = ClickHouseServer.shared().newDatabase()) {
            pipe(tap(source), copy);
            pipe(tap(copy), second);

            assertThat(second.row("SELECT id, maybe, `n.a`, `n.b` FROM t")).isEqualTo("1|NULL|[1,2]|['x','y']");
            assertThat(second.row("SELECT _root_id, sku, at FROM t__items")).isEqualTo("1|k|2024-02-29");
        }
    }

    @Test
    void mirrorsATableWithoutKeysRunAfterRun() {
        source.execute("CREATE TABLE t (id Int8) ENGINE = MergeTree ORDER BY id", "INSERT INTO t VALUES (1), (1), (2)");
        pipe(tap(source), copy);
        source.execute("DELETE FROM t WHERE id = 2", "INSERT INTO t VALUES (3)");

        pipe(tap(source), copy);

        assertThat(copy.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "1", "3");
    }

    @Test
    void losesNothingWhenTheTapIsKilledAgainAndAgain() {
        int rows = LongForm.IS_ON ? 1_000_000 : 60_000;
        int kills = LongForm.IS_ON ? 20 : 2;
        source.execute("CREATE TABLE t ENGINE = ReplacingMergeTree ORDER BY id AS SELECT number AS id,"
                + " toDateTime(intDiv(cityHash64(number) % " + rows + ", 700), 'UTC') AS at FROM numbers(" + rows
                + ")");
        Path state = files.resolve("state.jsonl");
        Executable tap = tap(source)
                .with("{'tables':[{'name':'t','replication_key':'at'}]}")
                .withArguments("--state", state);
        Executable target = target(copy).withArguments("--output", state);
        Random random = new Random(1);
        for (int kill = 0; kill < kills; kill++) {
            try (PipedTap running = new PipedTap(tap)) {
                Outcome killed = running.readRecords(10_001 + random.nextInt(rows / kills / 2))
                        .kill();
                target.run(killed.stdout()).failed();
            }
        }

        Outcome last = tap.run().succeeded();
        target.run(last.stdout()).succeeded();

        String summary = "SELECT count(), sum(cityHash64(toUInt64(id), toUnixTimestamp(at))) FROM t";
        assertThat(copy.row(summary)).isEqualTo(source.row(summary));
        assertThat(last.records().size()).isLessThanOrEqualTo(rows - kills * 10_000);
    }

    private static Executable tap(ClickHouseDatabase database) {
        return Executable.of("tap-clickhouse", database.config()).with("username", "reader");
    }

    private static Executable target(ClickHouseDatabase database) {
        return Executable.of("target-clickhouse", database.config());
    }

    private static void pipe(Executable tap, ClickHouseDatabase into) {
        target(into).run(tap.run().succeeded().stdout()).succeeded();
    }

    private static String each(List<List<String>> types, BiFunction<String, List<String>, String> part) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> part.apply("c" + index, types.get(index)))
                .collect(joining(", "));
    }

    private static List<List<String>> table(String text) {
        return text.lines().map(line -> List.of(line.split(" \\| "))).toList();
    }
}
