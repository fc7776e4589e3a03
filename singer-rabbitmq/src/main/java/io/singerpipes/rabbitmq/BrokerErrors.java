package io.singerpipes.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.MalformedFrameException;
import com.rabbitmq.client.Method;
import com.rabbitmq.client.ShutdownSignalException;
import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.store.StoreException;
import java.io.EOFException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Optional;

/** Tells the broker's passing failures from its lasting ones. */
public final class BrokerErrors {
    private BrokerErrors() {}

    /** What the broker said as it closed a channel or a connection. */
    public record Reply(int code, String text) {
        private boolean isPassing() {
            return switch (code) {
                // A queue is also "not found" while its node starts, and what was deleted is declared anew.
                case AMQP.CONNECTION_FORCED, AMQP.INTERNAL_ERROR, AMQP.RESOURCE_ERROR, AMQP.NOT_FOUND -> true;
                case AMQP.PRECONDITION_FAILED -> text.contains("delivery acknowledgement");
                default -> false;
            };
        }
    }

    /** The reply behind a failure, unless the network was at fault. */
    public static Optional<Reply> reply(Throwable failure) {
        Method reason = Causes.find(failure, ShutdownSignalException.class)
                .map(ShutdownSignalException::getReason)
                .orElse(null);
        if (reason instanceof AMQP.Channel.Close close) {
            return Optional.of(new Reply(close.getReplyCode(), close.getReplyText()));
        }
        if (reason instanceof AMQP.Connection.Close close) {
            return Optional.of(new Reply(close.getReplyCode(), close.getReplyText()));
        }
        return Optional.empty();
    }

    /** Whether the broker answered with this reply code. */
    public static boolean hasCode(Throwable failure, int code) {
        return reply(failure).filter(reply -> reply.code() == code).isPresent();
    }

    static StoreException classify(String action, Throwable failure) {
        Causes.find(failure, OutOfMemoryError.class).ifPresent(exhausted -> {
            throw exhausted;
        });
        Optional<Reply> reply = reply(failure);
        if (reply.isPresent()) {
            return failure(action, reply.get().text(), failure, reply.get().isPassing());
        }
        if (Causes.include(failure, AuthenticationFailureException.class)) {
            return failure(action, "it refused the username or the password", failure, false);
        }
        if (Causes.include(failure, CertificateException.class)) {
            return failure(action, "its certificate is refused (see ca_file): " + detail(failure), failure, false);
        }
        if (Causes.include(failure, MalformedFrameException.class)) {
            return failure(action, "the answer is not AMQP 0-9-1. Check port and secure.", failure, false);
        }
        return failure(action, detail(failure), failure, true);
    }

    static StoreException failure(String action, String reason, Throwable cause, boolean passing) {
        String message = "cannot " + action + ": " + reason;
        return passing ? StoreException.passing(message, cause) : StoreException.lasting(message, cause);
    }

    private static String detail(Throwable failure) {
        Throwable root = Causes.innermost(failure);
        if (root instanceof UnknownHostException) {
            return "the host is unknown";
        }
        if (root instanceof EOFException) {
            return "the connection was closed";
        }
        return Objects.requireNonNullElse(root.getMessage(), "no answer came");
    }
}
