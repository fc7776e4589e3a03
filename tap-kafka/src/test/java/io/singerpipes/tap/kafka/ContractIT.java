package io.singerpipes.tap.kafka;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.DocumentLimits;
import io.singerpipes.testkit.contract.ServerTapContract;
import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.server.Server;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

class ContractIT extends ServerTapContract {
    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic topic = kafka.topic("rows", 2);

    /** More members of the item in {@code topics}. */
    String members() {
        return "";
    }

    @Override
    protected Executable tap() {
        return tapWithPassword(Server.PASSWORD);
    }

    @Override
    protected Executable tapAt(int port) {
        return tap().with("brokers", Server.HOST + ":" + port).with("timeout", "1s");
    }

    @Override
    protected Executable tapWithPassword(String password) {
        return kafka.loggedIn(kafka.tap(topic, members()), "writer", password);
    }

    @Override
    protected void add(List<ObjectNode> rows) {
        topic.send(rows.stream().map(row -> topic.message(row.path("id").asInt() % 2, null, Json.text(row))));
    }

    @Override
    protected void addBadRow(int id) {
        addText("row " + id);
    }

    @Nested
    class Limits extends DocumentLimits {
        Limits() {
            super(ContractIT.this, ContractIT.this::addText);
        }
    }

    private void addText(String text) {
        topic.send(0, text);
    }
}
