package io.singerpipes.tap.rabbitmq;

import static io.singerpipes.testkit.stream.Messages.INTEGER;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.object;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.DocumentLimits;
import io.singerpipes.testkit.contract.ServerTapContract;
import io.singerpipes.testkit.contract.SettingsPage;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.rabbitmq.RabbitMqQueue;
import io.singerpipes.testkit.rabbitmq.RabbitMqServer;
import io.singerpipes.testkit.redis.RedisServer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** The shared suite runs the tap with no target behind it, as only a buffer allows on an ordinary queue. */
class TapContractIT extends ServerTapContract {
    private final RabbitMqQueue queue = RabbitMqServer.shared().newQueue().declare("classic");

    @AfterEach
    void deleteQueue() {
        queue.close();
    }

    /** Discovery may not read a message, so it knows the properties only from a configured schema. */
    @Override
    protected Executable tap() {
        return Executable.of("tap-rabbitmq", queue.config())
                .with("{'schema':" + object("id", INTEGER, "name", TEXT, "note", TEXT) + "}")
                .with("idle_timeout", "50ms")
                .with("buffer", RedisServer.shared().buffer(queue.name()));
    }

    @Override
    protected void add(List<ObjectNode> rows) {
        queue.publish(rows.stream().map(Json::compact));
    }

    @Override
    protected Executable tapAt(int port) {
        return tap().with("port", port);
    }

    @Override
    protected Executable tapWithPassword(String password) {
        return tap().with("password", password);
    }

    @Test
    void hasACurrentPage() {
        SettingsPage.assertCurrent("tap-rabbitmq");
    }

    @Override
    protected void addBadRow(int id) {
        queue.publish("row " + id);
    }

    @Nested
    class Limits extends DocumentLimits {
        Limits() {
            super(TapContractIT.this, queue::publish);
        }
    }
}
