package io.singerpipes.target.clickhouse.removal;

import static java.util.stream.Collectors.joining;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.target.clickhouse.table.Family;
import tools.jackson.databind.JsonNode;

/**
 * What a stream's tables hold at one moment. Sums of versions wrap around, on the server as here.
 *
 * @param newest the highest {@code _ver}
 * @param fingerprint changes with any row that comes or goes
 */
record Survey(long newest, String fingerprint, long sumOfRecentVersions) {
    /** A version above {@code since} is recent. */
    static Survey of(Family family, long since) {
        String children = family.children().stream()
                .map(child -> " + (SELECT count() FROM " + child.sql() + ")")
                .collect(joining());
        JsonNode row = family.database()
                .row("SELECT toString(max(_ver)) AS newest_, toString(count()) AS rows_, toString(sum(_ver)) AS sum_,"
                        + " toString(0" + children + ") AS children_, toInt64(sumIf(_ver, _ver > " + since
                        + ")) AS recent_ FROM " + family.root().sql());
        long newest = Long.parseUnsignedLong(row.path("newest_").asString());
        if (newest < 0) {
            throw new RunException("table " + family.root().name() + " has a _ver too high to follow");
        }
        return new Survey(
                newest,
                fingerprint(
                        row.path("rows_").asString(),
                        row.path("sum_").asString(),
                        row.path("children_").asString()),
                row.path("recent_").asLong());
    }

    boolean isOfEmptyTables() {
        return fingerprint.equals(fingerprint("0", "0", "0"));
    }

    private static String fingerprint(String rows, String sumOfVersions, String childRows) {
        return "settled: " + rows + " rows, " + childRows + " child rows, checksum " + sumOfVersions;
    }
}
