package io.singerpipes.target.mongodb.server;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoConnectionPoolClearedException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.MongoWriteConcernException;
import com.mongodb.bulk.WriteConcernError;
import io.singerpipes.common.store.StoreException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts MongoDB's failures, by the codes in its error_codes.yml. */
public record ServerErrors(String hosts) {
    public static final int DUPLICATE_KEY = 11_000;

    private static final Set<Integer> PASSING = Set.of(
            6, // HostUnreachable
            7, // HostNotFound
            24, // LockTimeout
            46, // LockBusy
            64, // WriteConcernTimeout
            89, // NetworkTimeout
            91, // ShutdownInProgress
            112, // WriteConflict
            133, // FailedToSatisfyReadPreference
            134, // ReadConcernMajorityNotAvailableYet
            189, // PrimarySteppedDown
            262, // ExceededTimeLimit
            365, // TemporarilyUnavailable
            9001, // SocketException
            10_107, // NotWritablePrimary
            11_600, // InterruptedAtShutdown
            11_602, // InterruptedDueToReplStateChange
            13_435, // NotPrimaryNoSecondaryOk
            13_436); // NotPrimaryOrSecondary

    private static final Set<Integer> OF_ONE_DOCUMENT = Set.of(
            2, // BadValue
            15, // Overflow
            52, // DollarPrefixedFieldName
            53, // InvalidIdField
            55, // InvalidDBRef
            61, // ShardKeyNotFound
            66, // ImmutableField
            121, // DocumentValidationFailure
            171, // CannotIndexParallelArrays
            10_334, // BSONObjectTooLarge
            16_755, // A geospatial index cannot read the value.
            16_766, // A hashed index cannot take an array.
            DUPLICATE_KEY);

    /** Whether a write error says that the document is at fault, so that the others can go on. */
    public static boolean isOfOneDocument(int code) {
        return OF_ONE_DOCUMENT.contains(code);
    }

    StoreException classify(MongoException failure) {
        if (failure instanceof MongoSecurityException && !(failure.getCause() instanceof MongoSocketException)) {
            return StoreException.lasting(
                    "MongoDB at " + hosts + " refuses the login. Check the user, the password and authSource.",
                    failure);
        }
        if (failure instanceof MongoSocketException
                || failure instanceof MongoTimeoutException
                || failure instanceof MongoSecurityException
                || failure instanceof MongoConnectionPoolClearedException) {
            return unreachable(failure);
        }
        if (failure instanceof MongoBulkWriteException bulk) {
            return bulk.getWriteErrors().stream()
                    .filter(error -> !isOfOneDocument(error.getCode()))
                    .findFirst()
                    .map(error -> refusal(error.getCode(), error.getMessage(), failure))
                    .orElseGet(() -> unconfirmed(requireNonNull(bulk.getWriteConcernError()), failure));
        }
        if (failure instanceof MongoWriteConcernException concern) {
            return unconfirmed(concern.getWriteConcernError(), failure);
        }
        return refusal(
                failure.getCode(),
                failure instanceof MongoCommandException command ? command.getErrorMessage() : failure.getMessage(),
                failure);
    }

    /** When no server answers, the driver tells why only inside its description of the cluster. */
    private StoreException unreachable(MongoException failure) {
        String text = String.valueOf(failure.getMessage());
        Matcher cause = Pattern.compile("(?s).*(?:caused by|exception=) ?\\{([^{}]*)}.*")
                .matcher(text);
        String reason = cause.matches() ? cause.group(1).replaceFirst("^[\\w.]+: ", "") : text;
        String message = "cannot reach MongoDB at " + hosts + ": " + reason;
        return text.contains("java.security.cert.") || text.contains("PKIX")
                ? StoreException.lasting(
                        message + ". Its certificate is not trusted for that name: see ca_file.", failure)
                : StoreException.passing(message, failure);
    }

    private static StoreException unconfirmed(WriteConcernError error, MongoException failure) {
        return refusal(error.getCode(), "the write concern is not met: " + error.getMessage(), failure);
    }

    /** The server quotes a refused command, which is of no help and may be long. */
    private static StoreException refusal(int code, @Nullable String reason, MongoException failure) {
        String message = "MongoDB answers: " + String.valueOf(reason).replaceFirst("(?s)(command \\{ [^,]*),.*", "$1 }")
                + " (code " + code + ")";
        return PASSING.contains(code)
                        || failure.hasErrorLabel("RetryableWriteError")
                        || failure.hasErrorLabel("RetryableError")
                ? StoreException.passing(message, failure)
                : StoreException.lasting(message, failure);
    }
}
