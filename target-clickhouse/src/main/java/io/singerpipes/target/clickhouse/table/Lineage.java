package io.singerpipes.target.clickhouse.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.json.Json;
import io.singerpipes.target.clickhouse.layout.Names;
import io.singerpipes.target.clickhouse.layout.TableLayout;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which root table a child table belongs to. A name cannot tell, as it may be shortened and as {@code a__b} may be a
 * stream of its own. So the comment of a child's {@code _root_ver} gives the full names of the root and of the child.
 */
public final class Lineage {
    private Lineage() {}

    static String comment(String root, TableLayout child) {
        return Json.text(Json.NODES.objectNode().put("root", root).put("table", child.fullName()));
    }

    /**
     * Whether {@code table} is a child of the root with this full name. A copy or a renamed child is nobody's. One that
     * has no such comment belongs to the root among {@code neighbours} with the longest name that starts its own.
     */
    public static boolean isChildOf(
            StoredTable table, String root, String separator, Map<String, StoredTable> neighbours) {
        if (!table.isChild()) {
            return false;
        }
        Optional<ObjectNode> recorded = recorded(table);
        if (recorded.isPresent()) {
            return recorded.get().path("root").asString("").equals(root)
                    && Names.shorten(recorded.get().path("table").asString("")).equals(table.name());
        }
        return table.name().startsWith(root + separator)
                && neighbours.values().stream()
                        .noneMatch(other -> !other.isChild()
                                && other.name().length() > root.length()
                                && table.name().startsWith(other.name() + separator));
    }

    /** Whether {@code table} may be a child of {@code root} whose name is shortened too far to tell. */
    public static boolean mayBeChildOf(StoredTable table, String root, String separator) {
        return table.isChild()
                && recorded(table).isEmpty()
                && table.name().length() == Names.LONGEST
                && table.name().startsWith(Names.head(root + separator));
    }

    private static Optional<ObjectNode> recorded(StoredTable child) {
        return Json.object(child.column(Names.ROOT_VERSION).comment().getBytes(UTF_8))
                .filter(comment -> comment.has("root"));
    }
}
