package io.singerpipes.common.value;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.json.Json;
import tools.jackson.core.JsonParser;

/** A value does not fit the type that was asked for. Whoever knows the property's name makes a bad record of it. */
public final class MisfitException extends RuntimeException {
    /** The {@code fault} completes "which ...", as in "is not a number". */
    public MisfitException(String fault) {
        super(fault, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** The bad record, for the value that {@code parser} still stands on. */
    public BadRecordException inProperty(String property, JsonParser parser) {
        return BadRecordException.ofValue(property, Json.text(parser), getMessage());
    }
}
