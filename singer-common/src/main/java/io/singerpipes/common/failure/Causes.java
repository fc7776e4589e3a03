package io.singerpipes.common.failure;

import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Looks through the wrappers that a client puts around a failure. */
public final class Causes {
    private Causes() {}

    /** The outermost failure of a type. */
    public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return Optional.ofNullable(ExceptionUtils.throwableOfType(failure, type));
    }

    public static boolean include(Throwable failure, Class<? extends Throwable> type) {
        return find(failure, type).isPresent();
    }

    public static Throwable innermost(Throwable failure) {
        return ExceptionUtils.getRootCause(failure);
    }

    /** A failure's message, or else the name of its class. */
    public static String reason(Throwable failure) {
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }
}
