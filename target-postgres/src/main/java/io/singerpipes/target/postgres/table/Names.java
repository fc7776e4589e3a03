package io.singerpipes.target.postgres.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Collection;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Names of streams and properties as PostgreSQL identifiers. */
public final class Names {
    /** The server cuts a longer name without an error. */
    private static final int MAX_BYTES = 63;

    private static final int DIGEST_DIGITS = 10;
    private static final int KEPT_BYTES = (MAX_BYTES - DIGEST_DIGITS) / 2;
    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private Names() {}

    /** The name itself if it can be an identifier, and otherwise its start and its end around a digest of it. */
    public static String identifier(String name) {
        if (!name.isEmpty() && name.indexOf(0) < 0 && name.getBytes(UTF_8).length <= MAX_BYTES) {
            return name;
        }
        String legal = name.replace("\0", "");
        return start(legal) + digest(name) + reversed(start(reversed(legal)));
    }

    public static String column(String property) {
        return SYSTEM_COLUMNS.contains(property) ? "_" + property : identifier(property);
    }

    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    /** The identifiers in quotes, with commas between them. */
    public static String list(Collection<String> identifiers) {
        return identifiers.stream().map(Names::quote).collect(joining(", "));
    }

    static String digest(String name) {
        return DigestUtils.sha1Hex(name).substring(0, DIGEST_DIGITS);
    }

    /** As many whole characters as fit. */
    private static String start(String text) {
        CharBuffer characters = CharBuffer.wrap(text);
        UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(KEPT_BYTES), true);
        return text.substring(0, characters.position());
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
