package io.singerpipes.tap.kafka;

import static io.singerpipes.tap.kafka.KafkaFixture.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.kafka.KafkaServer;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.process.Unchecked;
import io.singerpipes.testkit.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SecurityIT {
    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic topic = kafka.topic("events", 1);

    @BeforeEach
    void addMessage() {
        topic.send(0, "{'id':1}");
    }

    @ParameterizedTest
    @CsvSource({"SASL_PLAINTEXT,SCRAM-SHA-256", "SASL_SSL,SCRAM-SHA-512", "SASL_SSL,PLAIN"})
    void logsIn(String protocol, String mechanism) throws IOException {
        Executable tap = over(protocol, "")
                .with("mechanism", mechanism)
                .with("username", "writer")
                .with("password", Server.PASSWORD);
        if (protocol.endsWith("SSL")) {
            byte[] pem = Files.readAllBytes(kafka.server.certificate().pem());
            tap = tap.with("root_ca", Base64.getEncoder().encodeToString(pem));
        }

        assertThat(values(tap.run().succeeded(), "/id")).containsExactly("1");
    }

    @Test
    void verifiesTheCertificateAndTheHostName() throws IOException {
        String savedOnWindows =
                "\uFEFF" + Files.readString(kafka.server.certificate().pem()).replaceAll("\\R", "\r\n");
        Executable trusting = over("SSL", "").with("ca_file", kafka.folder.write("ca.pem", savedOnWindows));

        assertThat(values(trusting.run().succeeded(), "/id")).containsExactly("1");
        over("SSL", "").run().failed("cannot set up TLS");
        trusting.with("brokers", kafka.server.address("SSL").replace(Server.HOST, "localhost"))
                .run()
                .failed("cannot set up TLS", "localhost");
    }

    @Test
    void pointsToTheProtocolWhenTheListenerSpeaksTls() {
        over("SSL", "")
                .with("protocol", "PLAINTEXT")
                .with("timeout", "1s")
                .run()
                .failed("protocol");
    }

    @Test
    void needsOnlyTheRightToReadUnlessItDeduplicates() {
        asReader("").run().failed("denies this user a right", topic.name());
        grant(ResourceType.TOPIC, topic.name(), AclOperation.READ);
        Executable deduplicating = asReader(KafkaFixture.deduplication("1h"));

        assertThat(values(asReader("").run().succeeded(), "/id")).containsExactly("1");
        deduplicating.run().failed("the right to create topics", "tap-kafka." + kafka.pipelineId + ".");

        grantPipeline("reader");
        assertThat(values(deduplicating.run().succeeded(), "/id")).containsExactly("1");
    }

    @Test
    void failsWhenItsRightIsWithdrawn() {
        AclBinding right = grant(ResourceType.TOPIC, topic.name(), AclOperation.READ);
        try (Running running = asReader("").with("follow", true).start()) {
            running.until(() -> running.stdout().contains("\"id\":1"));

            Unchecked.get(topic.admin().deleteAcls(List.of(right.toFilter())).all()::get);

            running.awaitEnd(Running.PATIENCE).failed("denies this user a right", topic.name());
        }
    }

    @ParameterizedTest
    @MethodSource("io.singerpipes.tap.kafka.KafkaFixture#ways")
    @LongForm
    void failsAtItsNextConnectionWhenItsPasswordIsChanged(String members) {
        String user = kafka.pipelineId;
        setPassword(user, Server.PASSWORD);
        grant(user, ResourceType.TOPIC, topic.name(), AclOperation.READ);
        grantPipeline(user);
        Executable tap = kafka.loggedIn(kafka.tap(topic, members), user, Server.PASSWORD)
                .with("{'mechanism':'SCRAM-SHA-256','follow':true,'logging_level':'trace'}");
        try (Running running = tap.start()) {
            running.until(() -> running.stdout().contains("\"id\":1"));

            setPassword(user, "another");
            // The broker may learn of the change a moment after the controller.
            await().atMost(Running.PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() -> {
                        kafka.server.proxy().cutAll();
                        return running.stderr().contains("refused");
                    });

            running.awaitEnd(Running.PATIENCE).failed("refused the username or password");
        }
    }

    private void setPassword(String user, String password) {
        UserScramCredentialAlteration change = new UserScramCredentialUpsertion(
                user, new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), password);
        Unchecked.get(topic.admin().alterUserScramCredentials(List.of(change)).all()::get);
    }

    private void grantPipeline(String user) {
        for (ResourceType type : List.of(ResourceType.TOPIC, ResourceType.GROUP, ResourceType.TRANSACTIONAL_ID)) {
            grant(user, type, "tap-kafka." + kafka.pipelineId + ".", AclOperation.ALL);
        }
    }

    private Executable over(String protocol, String members) {
        return kafka.tap(topic, members)
                .with("brokers", kafka.server.address(protocol))
                .with("protocol", protocol);
    }

    private Executable asReader(String members) {
        return kafka.loggedIn(kafka.tap(topic, members), "reader", KafkaServer.READER_PASSWORD);
    }

    private AclBinding grant(ResourceType type, String prefix, AclOperation operation) {
        return grant("reader", type, prefix, operation);
    }

    private AclBinding grant(String user, ResourceType type, String prefix, AclOperation operation) {
        AclBinding right = new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
        Unchecked.get(topic.admin().createAcls(List.of(right)).all()::get);
        return right;
    }
}
