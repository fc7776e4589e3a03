package io.singerpipes.target.clickhouse.removal;

import static java.util.stream.Collectors.joining;

import io.singerpipes.clickhouse.Sql;
import io.singerpipes.target.clickhouse.layout.Names;
import io.singerpipes.target.clickhouse.table.Database;
import io.singerpipes.target.clickhouse.table.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * Leaves one row for each key, and no child row of a replaced or deleted parent.
 *
 * <p>Checking every row of a large table would cost far more than a small load does. So a run that has settled the
 * tables seals them: it keeps a fingerprint of their rows in the comment of {@code _ver}. The next run that finds that
 * fingerprint looks only at the keys written since. Any other, as after a kill, checks everything.
 */
public final class Settling {
    private static final int FEW_ROWS = 5000;

    private final Family family;
    private final Database database;
    private final long newestAtStart;
    private final boolean sealedAtStart;
    /** The rows up to this version need no look, unless a later one has their key. */
    private final long settledThrough;

    private long sumOfOwnVersions;

    /** Looks at the tables before this run writes to them. */
    public Settling(Family family) {
        this.family = family;
        this.database = family.database();
        Survey survey = Survey.of(family, 0);
        this.newestAtStart = survey.newest();
        this.sealedAtStart = survey.fingerprint().equals(seal()) || survey.isOfEmptyTables();
        this.settledThrough = sealedAtStart ? newestAtStart : 0;
    }

    /** The highest {@code _ver} of the earlier runs. */
    public long newestAtStart() {
        return newestAtStart;
    }

    /** Notes that this run has written a row of {@code version}. */
    public void wrote(long version) {
        sumOfOwnVersions += version;
    }

    /** Removes what is superseded, and gives the sum of the recent versions that should be left. */
    public long settle() {
        KeyedTable root = KeyedTable.root(family);
        JsonNode latest = database.row("SELECT count() AS keys_, toInt64(sum(_ver)) AS sum_ FROM "
                + root.table().sql() + " FINAL PREWHERE " + recent(root));
        long sum = latest.path("sum_").asLong();
        long keys = latest.path("keys_").asLong();
        // If the newest rows are exactly the rows written, no key came twice since the seal.
        boolean repeats = !sealedAtStart || sum != sumOfOwnVersions;
        boolean replaces = settledThrough > 0 && keys > 0;
        if (repeats || replaces) {
            // The root goes first, as the search for orphans needs it settled.
            List<KeyedTable> tables = new ArrayList<>(List.of(root));
            tables.addAll(KeyedTable.children(family));
            for (Function<KeyedTable, String> slice : KeyedTable.slices(keys)) {
                tables.forEach(
                        table -> Deletes.ifAny(database, table.table(), superseded(table, root, slice, repeats)));
            }
        }
        return sum;
    }

    /** Settles and seals. If another run has written meanwhile, the seal is left to that one. */
    public void complete() {
        long expected = settle();
        Survey survey = Survey.of(family, settledThrough);
        if (survey.sumOfRecentVersions() == expected && !survey.fingerprint().equals(seal())) {
            database.execute(
                    "ALTER TABLE " + family.root().sql() + " COMMENT COLUMN _ver " + Sql.literal(survey.fingerprint()));
        }
    }

    private String superseded(KeyedTable table, KeyedTable root, Function<KeyedTable, String> slice, boolean repeats) {
        // A replica that lags behind would take new children for orphans.
        if (!sealedAtStart && table.table().isChild() && !table.table().isReplicated()) {
            return orphaned(table, root, slice);
        }
        String repeated = repeats ? spelledOutIfFew(table, repeated(table, root, slice)) : Deletes.NO_ROW;
        return settledThrough == 0
                ? repeated
                : hasRecentKey(table, root, slice) + " AND (" + table.version() + " <= " + settledThrough + " OR "
                        + repeated + ")";
    }

    /** A DELETE works out its subqueries again for each part, so a few rows are better found once and named. */
    private String spelledOutIfFew(KeyedTable table, String condition) {
        String row = "(" + table.version() + ", cityHash64(" + table.keys() + "))";
        List<JsonNode> found = database.rows("SELECT DISTINCT toString(" + row + ") AS row_ FROM "
                + table.table().sql() + " WHERE " + condition + " LIMIT " + (FEW_ROWS + 1));
        if (found.size() > FEW_ROWS) {
            return condition;
        }
        return found.isEmpty()
                ? Deletes.NO_ROW
                : found.stream().map(each -> each.path("row_").asString()).collect(joining(", ", row + " IN [", "]"));
    }

    /** Unlike a test of the version, this lets the server skip most of a large table by its sorting key. */
    private String hasRecentKey(KeyedTable table, KeyedTable root, Function<KeyedTable, String> slice) {
        return "(" + table.keys() + ") IN (SELECT " + root.keys() + " FROM "
                + root.table().sql() + " WHERE " + recent(root) + " AND " + slice.apply(root) + ")";
    }

    /** A recent row whose key has a later version. */
    private String repeated(KeyedTable table, KeyedTable root, Function<KeyedTable, String> slice) {
        String candidates = settledThrough > 0 ? hasRecentKey(table, root, slice) : slice.apply(table);
        return table.identity() + " IN (SELECT " + table.keys() + ", " + table.version()
                + " FROM (SELECT *, tuple(" + table.keys() + ") AS _key_ FROM ("
                + table.versionsWhere(recent(table) + " AND " + candidates) + ")) AS rows_"
                + " INNER JOIN (SELECT tuple(" + root.keys() + ") AS _key_, max(_ver) AS _last_ FROM "
                + root.table().sql()
                + " WHERE " + recent(root) + " AND " + slice.apply(root) + " GROUP BY _key_) AS latest_ USING (_key_)"
                + " WHERE " + table.version() + " < _last_)";
    }

    /** A child row that points to no row of the root, which is settled by now. */
    private static String orphaned(KeyedTable child, KeyedTable root, Function<KeyedTable, String> slice) {
        return slice.apply(child) + " AND " + child.identity() + " NOT IN (" + root.versionsWhere(slice.apply(root))
                + ")";
    }

    private String recent(KeyedTable table) {
        return sealedAtStart ? table.version() + " > " + settledThrough : "1";
    }

    private String seal() {
        return family.root().column(Names.VERSION).comment();
    }
}
