package io.singerpipes.target.clickhouse.removal;

import io.singerpipes.target.clickhouse.table.Database;
import io.singerpipes.target.clickhouse.table.Family;
import io.singerpipes.target.clickhouse.table.StoredTable;
import java.util.function.Function;

/** The DELETE statements. Each touches only the parts that hold its rows. */
public final class Deletes {
    /** The condition that no row meets. */
    static final String NO_ROW = "0";

    private Deletes() {}

    /** Removes the root rows that meet {@code condition}, and their children. The family must be settled. */
    public static void withChildren(Family family, String condition) {
        Database database = family.database();
        long count = database.row(
                        "SELECT count() AS found FROM " + family.root().sql() + " WHERE " + condition)
                .path("found")
                .asLong();
        if (count == 0) {
            return;
        }
        KeyedTable root = KeyedTable.root(family);
        // Children go first: after a kill in between, the condition still finds their root rows.
        for (KeyedTable child : KeyedTable.children(family)) {
            for (Function<KeyedTable, String> slice : KeyedTable.slices(count)) {
                ifAny(
                        database,
                        child.table(),
                        child.identity() + " IN (" + root.versionsWhere(slice.apply(root) + " AND " + condition) + ")");
            }
        }
        delete(database, family.root(), condition);
    }

    /** Looks first, as even a DELETE that matches nothing makes a new version of every part. */
    static void ifAny(Database database, StoredTable table, String condition) {
        if (!condition.equals(NO_ROW) && database.hasRows(table, condition)) {
            delete(database, table, condition);
        }
    }

    /** A table with a projection refuses lightweight deletes. */
    private static void delete(Database database, StoredTable table, String condition) {
        boolean projections = table.definition().contains(", PROJECTION ");
        database.execute((projections ? "ALTER TABLE " + table.sql() + " DELETE" : "DELETE FROM " + table.sql())
                + " WHERE " + condition);
    }
}
