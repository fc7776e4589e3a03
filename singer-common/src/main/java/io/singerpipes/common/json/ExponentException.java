package io.singerpipes.common.json;

import io.singerpipes.common.failure.BadRecordException;
import tools.jackson.core.exc.StreamConstraintsException;

/** A number is too large or too small to be given its value. Unlike after other failures, the parser can read on. */
public final class ExponentException extends StreamConstraintsException {
    ExponentException() {
        super("a number's exponent is beyond " + Json.MAX_DIGITS);
    }

    public BadRecordException asBadRecord() {
        return new BadRecordException("it " + Json.fault(this));
    }
}
