package io.singerpipes.tap.kafka.cluster;

import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.store.StoreException;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;

/** Turns the failures of Kafka's clients into messages that say what to do. */
public final class KafkaErrors {
    private final String cluster;

    KafkaErrors(String brokers) {
        this.cluster = "Kafka at " + brokers;
    }

    /** Calls a client once. */
    public <T> T attempt(Callable<T> call) {
        try {
            return call.call();
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        } catch (Exception failure) {
            throw explain(failure);
        }
    }

    public RuntimeException explain(Throwable failure) {
        Throwable root = Causes.innermost(failure);
        String reason = Causes.reason(root);
        if (root instanceof OutOfMemoryError exhausted) {
            throw exhausted;
        }
        if (root instanceof RunException known) {
            return known;
        }
        if (root instanceof RecordTooLargeException) {
            return StoreException.lasting(
                    "a message is too large for the pipeline's topics. Raise max.message.bytes on each of them, up to 32 MB.",
                    failure);
        }
        if (root instanceof OffsetOutOfRangeException range) {
            return gone(range.offsetOutOfRangePartitions().entrySet().iterator().next());
        }
        if (ExceptionUtils.stream(failure)
                .flatMap(cause -> Stream.of(cause.getStackTrace()))
                .anyMatch(KafkaErrors::readsJaas)) {
            // The parser's own words may quote the password.
            return new UsageException("client_properties has a sasl.jaas.config that is not valid");
        }
        if (root instanceof FileSystemException file) {
            return RunException.cannot("use a file for Kafka's client, " + file.getFile(), file);
        }
        if (reason.contains("running in the same state directory")) {
            return new RunException("another instance with this pipeline_id and these partitions is using state_dir");
        }
        if (root instanceof ConfigException) {
            return new UsageException("wrong settings for Kafka's client: " + reason);
        }
        if (Causes.include(failure, SaslAuthenticationException.class)) {
            return StoreException.lasting(cluster + " refused the username or password: " + reason, failure);
        }
        if (Causes.include(failure, SslAuthenticationException.class)) {
            return StoreException.lasting(
                    "cannot set up TLS with " + cluster + ": " + reason + ". Check root_ca or ca_file.", failure);
        }
        if (root instanceof AuthorizationException) {
            return denied(reason, failure);
        }
        if (root instanceof org.apache.kafka.common.errors.TimeoutException || root instanceof TimeoutException) {
            return StoreException.passing(cluster + " does not answer. Check brokers and protocol.", failure);
        }
        return root instanceof RetriableException
                ? StoreException.passing(cluster + " failed: " + reason, failure)
                : StoreException.lasting(cluster + " failed: " + reason, failure);
    }

    StoreException denied(String reason, Throwable failure) {
        return StoreException.lasting(
                cluster + " denies this user a right. " + reason.replaceFirst("[.]*$", "."), failure);
    }

    /** The failure of a run that would have to skip messages, or to resume where there are none. */
    public static RunException gone(Map.Entry<TopicPartition, Long> position) {
        return new RunException("partition %s of %s no longer has offset %s, where reading must resume."
                        .formatted(
                                position.getKey().partition(), position.getKey().topic(), position.getValue())
                + " Retention or a truncation has removed messages. To go on from what is left, remove the stream's"
                + " bookmark from the state and, with deduplication or a join, run tap-kafka --reset.");
    }

    private static boolean readsJaas(StackTraceElement frame) {
        return frame.getClassName().startsWith("org.apache.kafka.common.security.Jaas");
    }
}
