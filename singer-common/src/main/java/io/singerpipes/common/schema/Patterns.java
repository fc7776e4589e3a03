package io.singerpipes.common.schema;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.singerpipes.common.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Predicate;

/** Regular expressions from users, matched in linear time. */
public final class Patterns {
    /** What a pattern must be, to follow "is not" or "needs". */
    public static final String FORM =
            "RE2 syntax (no look-around or back-references) of at most 4,000 parts with its repeats written out";

    private static final int MAX_PARTS = 4000;

    /** An escape, a class, a counted repeat with its highest count, or any other character. */
    private static final Pattern PART =
            Pattern.compile("(?s)\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*]|\\{(?:\\d+,)?(\\d{1,9}),?}|.");

    private Patterns() {}

    /** Whether a text has a match anywhere. Empty if the pattern is not of the {@link #FORM}. */
    public static Optional<Predicate<String>> finder(String pattern) {
        if (isTooLarge(pattern)) {
            return Optional.empty();
        }
        try {
            Pattern compiled = Pattern.compile(pattern);
            return Optional.of(text -> compiled.matcher(text).find());
        } catch (PatternSyntaxException unsupported) {
            return Optional.empty();
        }
    }

    /** The library writes each repeat out, with no limit, so a few nested ones would fill any heap. */
    private static boolean isTooLarge(String pattern) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long total = 0;
        long last = 0;
        for (Matcher part = PART.matcher(pattern);
                total <= MAX_PARTS && groupStarts.size() <= Json.MAX_NESTING && part.find(); ) {
            if (part.group(1) != null) {
                total += last * Math.max(0, Long.parseLong(part.group(1)) - 1);
            } else if (part.group().equals("(")) {
                groupStarts.push(total++);
            } else if (part.group().equals(")") && !groupStarts.isEmpty()) {
                last = total - groupStarts.pop();
            } else {
                last = 1;
                total++;
            }
        }
        return total > MAX_PARTS || groupStarts.size() > Json.MAX_NESTING;
    }
}
