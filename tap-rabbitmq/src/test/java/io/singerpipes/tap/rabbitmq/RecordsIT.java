package io.singerpipes.tap.rabbitmq;

import static io.singerpipes.testkit.stream.Messages.INTEGER;
import static io.singerpipes.testkit.stream.Messages.NUMBER;
import static io.singerpipes.testkit.stream.Messages.TEXT;
import static io.singerpipes.testkit.stream.Messages.array;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.DiscoveredCatalog;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Outcome;
import io.singerpipes.testkit.process.Running;
import io.singerpipes.testkit.stream.Messages;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RecordsIT extends OwnQueue {
    @Test
    void makesOneRecordOfEachMessageHoweverItIsSpelled() {
        queue.declare("classic")
                .publish(
                        "\uFEFF {\r\n  'id': 1,\n  'text': 'a\\nb é😀'\n}\n",
                        "{'id':2,'exact':0.10000000000000000001}");

        Outcome outcome = buffered().run().succeeded();

        assertThat(outcome.records())
                .map(Json::text)
                .containsExactly("{\"id\":1,\"text\":\"a\\nb é😀\"}", "{\"id\":2,\"exact\":0.10000000000000000001}");
    }

    @Test
    void widensAnInferredSchemaAndKeepsItInTheState() {
        queue.declare("classic").publish("{'id':1,'n':1}");
        Executable keyed = buffered().with("key_properties", "id");
        Outcome first;
        try (Running running = keyed.with("follow", true).start()) {
            untilPosition(running, 1);
            queue.publish("{'id':2,'n':1.5,'tags':['a']}");
            first = untilPosition(running, 2).terminate().succeeded();
        }
        queue.publish("{'id':3}");
        Outcome second = resumed(keyed, first).run().succeeded();

        JsonNode wide = Messages.json("{'id':" + INTEGER + ",'n':" + NUMBER + ",'tags':" + array(TEXT) + "}");
        assertThat(first.messages("SCHEMA"))
                .map(message -> message.at("/schema/properties"))
                .containsExactly(Messages.json("{'id':" + INTEGER + ",'n':" + INTEGER + "}"), wide);
        assertThat(second.messages("SCHEMA")).singleElement().satisfies(message -> {
            assertThat(message.at("/schema/properties")).isEqualTo(wide);
            assertThat(message.path("key_properties")).isEqualTo(Messages.json("['id']"));
        });
        assertThat(DiscoveredCatalog.of(resumed(keyed, second)).properties()).containsExactly("id", "n", "tags");
    }

    @Test
    void leavesOutAPropertyThatTheCatalogDeselectsBeforeItWasEverSeen() {
        queue.declare("classic").publish("{'id':1,'token':'secret'}");
        Path catalog = files.write("catalog.json", Messages.line("""
                {'streams': [{'tap_stream_id': 't', 'metadata': [
                  {'breadcrumb': [], 'metadata': {'selected': true}},
                  {'breadcrumb': ['properties', 'token'], 'metadata': {'selected': false}}]}]}"""));

        Outcome outcome = buffered().withArguments("--catalog", catalog).run().succeeded();

        assertThat(ids(outcome)).containsExactly(1);
        assertThat(outcome.stdout()).doesNotContain("token", "secret");
    }

    @Test
    void bindsAQueueToAnExchangeAndAddsTheRoutingKeyAndHeaders() {
        String exchange = "exchange-" + UUID.randomUUID();
        Executable bound = buffered()
                .with("exchange", exchange)
                .with("{'routing_key':['users.*','other'],'routing_key_field':'key','headers_field':'headers'}");
        bound.withArguments("--validate-only").run().succeeded();
        buffered().run().failed("does not exist");
        bound.run().succeeded();
        Map<String, Object> headers = Map.of("text", "é", "n", 5L, "list", List.of(true, 1.5), "raw", new byte[] {-1});
        queue.publish(
                        exchange,
                        "users.new",
                        new AMQP.BasicProperties.Builder().headers(headers).build(),
                        body("{'id':1}"))
                .publish(
                        exchange,
                        "other",
                        new AMQP.BasicProperties.Builder()
                                .type("DELETED_RECORD")
                                .build(),
                        body("{'id':2}"))
                .publish(exchange, "unbound", new AMQP.BasicProperties(), body("{'id':3}"));

        // The second run has them from the buffer.
        for (Outcome outcome : List.of(bound.run().succeeded(), bound.run().succeeded())) {
            assertThat(outcome.records())
                    .containsExactly(Messages.json(
                            "{'id':1,'key':'users.new','headers':{'list':[true,1.5],'n':5,'raw':'/w==','text':'é'}}"));
            assertThat(outcome.messages("DELETED_RECORD"))
                    .map(message -> message.at("/record/id").asInt())
                    .containsExactly(2);
        }
    }

    @Test
    void setsAsideWholeEveryMessageThatIsNotAJsonObject() {
        String deep = "{'a':".repeat(Json.MAX_NESTING) + "1" + "}".repeat(Json.MAX_NESTING);
        List<String> bad = List.of("", "7", "{'id':", "{'id':1}{}", "\0\0\0\0\0{}", "{'a':" + deep + "}");
        queue.declare("classic").publish(bad.toArray(String[]::new));
        queue.publish(Stream.of(new byte[] {'{', '"', -19, -96, -128, '"', ':', '1', '}'}))
                .publish(deep, "{'id':9}");
        Path deadLetters = files.resolve("dead.jsonl");

        buffered().run().failed("message 1", "is not a JSON object");
        Outcome outcome = buffered().with("dead_letter_file", deadLetters).run().succeeded();

        List<JsonNode> letters = new Outcome(0, files.read("dead.jsonl"), "").records();
        assertThat(letters.subList(0, bad.size()))
                .map(letter -> letter.path("body").asString())
                .isEqualTo(bad.stream().map(Messages::line).toList());
        assertThat(letters.get(bad.size()).path("body_base64").asString()).isEqualTo("eyLtoIAiOjF9");
        assertThat(outcome.records()).containsExactly(Messages.json(deep), Messages.json("{'id':9}"));
    }

    @Test
    void boundsItsMemoryHoweverLargeThePrefetchedMessagesAre() {
        byte[] large = ("{\"text\":\"" + "x".repeat(1 << 20) + "\"}").getBytes(UTF_8);
        queue.declare("classic").publish(Collections.nCopies(150, large).stream());
        Path catalog = files.write("catalog.json", Messages.line("""
                {'streams': [{'stream': 't', 'schema': {'selected': true},
                  'metadata': [{'breadcrumb': ['properties', 'text'], 'metadata': {'selected': false}}]}]}"""));

        Outcome outcome = runConfirmed(tap.with("confirmed_state_file", stateFile())
                .withArguments("--catalog", catalog)
                .withVariable("JAVA_OPTS", "-Xmx128m"));

        assertThat(outcome.succeeded().records()).hasSize(150);
    }

    @Test
    void doesNotTakeAQueueWithAnotherActiveConsumerForIdle() {
        queue.declare(Map.of("x-single-active-consumer", true));
        publish(1, 3);

        queue.with(channel -> {
            channel.basicQos(1);
            channel.basicConsume(queue.name(), false, (tag, message) -> {}, tag -> {});
            return buffered().with("timeout", "2s").run().failed("has delivered none");
        });
    }

    private static Stream<byte[]> body(String json) {
        return Stream.of(Messages.line(json).getBytes(UTF_8));
    }
}
