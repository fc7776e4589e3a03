package io.singerpipes.target.rabbitmq;

import static java.util.stream.Collectors.joining;

import com.rabbitmq.client.Delivery;
import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.SettingsPage;
import io.singerpipes.testkit.contract.TargetContract;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.rabbitmq.RabbitMqQueue;
import io.singerpipes.testkit.rabbitmq.RabbitMqServer;
import io.singerpipes.testkit.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ContractIT extends TargetContract {
    private final RabbitMqQueue queue = RabbitMqServer.shared().newQueue().declare("classic");
    private final List<Delivery> received = new ArrayList<>();

    @AfterEach
    void deleteQueue() {
        queue.close();
    }

    @Override
    protected Executable target() {
        return Executable.of("target-rabbitmq", queue.config());
    }

    @Override
    protected List<String> stored(String stream, String... properties) {
        queue.drain(received::add);
        return received.stream()
                .filter(message -> message.getProperties()
                        .getHeaders()
                        .get("stream")
                        .toString()
                        .equals(stream))
                .map(message -> Json.tree(message.getBody()))
                .map(body -> Stream.of(properties)
                        .map(name -> body.hasNonNull(name) ? body.path(name).asString() : "NULL")
                        .collect(joining("|")))
                .toList();
    }

    @Override
    protected String credential() {
        return Server.PASSWORD;
    }

    @Override
    protected Executable impatientTargetAt(int port) {
        return targetAt(port).with("timeout", "3s");
    }

    @Override
    protected int largestRecord() {
        return RabbitMqServer.MAX_MESSAGE_BYTES;
    }

    @Override
    protected int serverPort() {
        return queue.server().port();
    }

    @Test
    void hasACurrentPage() {
        SettingsPage.assertCurrent("target-rabbitmq");
    }
}
