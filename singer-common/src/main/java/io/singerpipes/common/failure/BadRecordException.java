package io.singerpipes.common.failure;

import static java.util.Objects.requireNonNull;

import org.apache.commons.lang3.StringUtils;

/** One record cannot be used. It stops the run or goes to the dead letters, so it carries no stack trace. */
public final class BadRecordException extends RuntimeException {
    private static final int SHOWN_CHARACTERS = 80;

    public BadRecordException(String reason) {
        super(reason, null, false, false);
    }

    /** A failure such as {@code "total" is "n/a", which is not a number}. */
    public static BadRecordException ofValue(String property, String json, String fault) {
        String shown = StringUtils.abbreviate(json, SHOWN_CHARACTERS);
        return new BadRecordException('"' + property + "\" is " + shown + ", which " + fault);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
