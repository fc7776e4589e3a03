package io.singerpipes.target.clickhouse.layout;

import org.apache.commons.codec.digest.DigestUtils;

/** The names of tables and columns. */
public final class Names {
    public static final String VERSION = "_ver";
    public static final String ROOT_VERSION = "_root_ver";
    public static final String EXTRA = "_sdc_extra";
    /** A longer name is shortened. */
    public static final int LONGEST = 64;
    /** How much of each end of a shortened name stays. */
    public static final int KEPT = 27;

    private Names() {}

    /** A long name becomes its two ends, with a digest of the whole between them. */
    public static String shorten(String name) {
        if (name.length() <= LONGEST) {
            return name;
        }
        int tail = name.length() - KEPT;
        return head(name)
                + digest(name)
                + name.substring(Character.isLowSurrogate(name.charAt(tail)) ? tail + 1 : tail);
    }

    /** The start that a name shares with all that are built from it, however they are shortened. */
    public static String head(String name) {
        return name.length() < KEPT
                ? name
                : name.substring(0, Character.isHighSurrogate(name.charAt(KEPT - 1)) ? KEPT - 1 : KEPT);
    }

    /** Ten hex digits that stand for {@code text}. */
    public static String digest(String text) {
        return DigestUtils.sha1Hex(text).substring(0, 10);
    }

    /** The column in which a child table holds a key of its root. */
    public static String rootKey(String key) {
        return shorten("_root_" + key);
    }
}
