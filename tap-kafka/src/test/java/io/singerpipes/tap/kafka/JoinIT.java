package io.singerpipes.tap.kafka;

import static io.singerpipes.tap.kafka.KafkaFixture.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.testkit.kafka.KafkaTopic;
import io.singerpipes.testkit.process.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JoinIT {
    @RegisterExtension
    final KafkaFixture kafka = new KafkaFixture();

    private final KafkaTopic orders = kafka.topic("orders", 1);
    private final KafkaTopic users = kafka.topic("users", 1);

    @Test
    void setsAsideAMessageThatWouldNestTooDeeplyUnderItsTopicsName() {
        String inside = "[".repeat(198) + "]".repeat(198);
        String past = "[" + inside + "]";
        users.send(0, "{'id':7,'name':'Ana'}");
        orders.send(0, "{'id':7,'n':1,'v':" + past + "}", "{'id':7,'n':2,'v':" + inside + "}");

        Outcome outcome = kafka.tap()
                .with("""
                        {'topics':[{'name':'%1$s'},{'name':'%2$s'}],'join':{'sources':[
                          {'source_id':'%1$s','join_key':'id','time_window':'1h','orientation':'left'},
                          {'source_id':'%2$s','join_key':'id','time_window':'1h','orientation':'right'}]}}
                        """.formatted(orders.name(), users.name()))
                .with("dead_letter_file", kafka.folder.resolve("bad.jsonl"))
                .run()
                .succeeded()
                .logged("200 levels");

        assertThat(values(outcome, "/" + orders.name() + "/n")).containsExactly("2");
        assertThat(kafka.folder.read("bad.jsonl")).contains(past);
    }
}
