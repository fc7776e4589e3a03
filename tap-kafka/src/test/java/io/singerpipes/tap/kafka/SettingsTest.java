package io.singerpipes.tap.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.tap.kafka.cluster.Cluster;
import io.singerpipes.tap.kafka.config.ClientProperties;
import io.singerpipes.tap.kafka.config.StreamPlan;
import io.singerpipes.tap.kafka.config.Topic;
import io.singerpipes.testkit.server.Server;
import io.singerpipes.testkit.stream.Messages;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class SettingsTest {
    private static final String SOURCES = "'join':{'sources':["
            + "{'source_id':'a','join_key':'k','time_window':'1h','orientation':'left'},"
            + "{'source_id':'b','join_key':'k','time_window':'1h','orientation':'right'}]}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'topics':[]                                                                  | topics is empty
            'topics':[{'name':'a'},{'name':'a'}]                                         | two streams have the name a
            'topics':[{'name':'../a'}]                                                   | topics.0.name must be up to 249
            'pipeline_id':'../p'                                                         | pipeline_id must be up to 100
            'topics':[{'name':'a','deduplication':{'id_field':'i','time_window':'1h'}}]  | need a pipeline_id
            'topics':[{'name':'a','deduplication':{'id_field':'i','time_window':'8d'}}]  | must be from 1s to 7d
            'topics':[{'name':'a','deduplication':{'time_window':'1h'}}]                 | needs id_field
            'topics':[{'name':'a','schema':{'type':'avro'}}]                             | must be one of json
            'topics':[{'name':'a','schema':{'json_schema':{'type':'string'}}}]           | json_schema needs
            'topics':[{'name':'a','schema':{'fields':[{'name':'u.','type':'bool'}]}}]    | each side of every dot
            'topics':[{'name':'a','key_properties':'x','schema':{'fields':[{'name':'u','type':'bool'}]}}] | not a property
            'topics':[{'name':'a','schema':{'fields':[{'name':'u','type':'bool'},{'name':'u.v','type':'bool'}]}}] | inside it
            'join':{'sources':[]}                                                        | one left and one right
            SOURCES                                                                      | which is not among topics
            'brokers':'u:s3cret@127.0.0.1:1'                                             | A login goes in username
            'username':'u'                                                               | needs the protocol SASL_SSL
            'protocol':'SASL_SSL','username':'u'                                         | needs username and password
            'protocol':'SSL','root_ca':'/etc/ca.pem'                                     | A path goes in ca_file
            'client_properties':{'main.consumer.isolation.level':'read_uncommitted'}     | cannot set
            """)
    void refusesSettingsThatCannotWork(String members, String problem) {
        assertThatThrownBy(() -> {
                    Settings settings = read(members.replace("SOURCES", SOURCES));
                    StreamPlan.all(settings);
                    ClientProperties.of(settings);
                })
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void makesOneStreamOfTheSourcesOfAJoin() {
        Settings settings = read("'pipeline_id':'p','topics':[{'name':'b'},{'name':'c'},{'name':'a'}]," + SOURCES);

        List<StreamPlan> plans = StreamPlan.all(settings);

        assertThat(plans).map(StreamPlan::name).containsExactly("c", "a_b");
        assertThat(plans.get(1).topics()).map(Topic::name).containsExactly("a", "b");
    }

    @Test
    void ignoresWhatIsNotEnabled() {
        Settings settings = read("'topics':[{'name':'a','deduplication':{'enabled':false}}],'join':{'enabled':false}");

        assertThat(StreamPlan.all(settings)).singleElement().matches(plan -> !plan.isStateful());
    }

    @Test
    void keepsTlsWhenItSkipsTheLoginAndPassesOtherPropertiesOn() {
        Settings settings = read("'protocol':'SASL_SSL','skip_auth':true,'client_properties':{'client.rack':7}");

        assertThat(ClientProperties.of(settings))
                .containsEntry("security.protocol", "SSL")
                .containsEntry("client.rack", "7")
                .doesNotContainKey("sasl.jaas.config");
    }

    @Test
    void joinsTheNamesOfPropertiesThatMeltanoHasNested() {
        Settings settings = read("'client_properties':{'client':{'rack':7,'dns.lookup':'use_all_dns_ips'}}");

        assertThat(ClientProperties.of(settings))
                .containsEntry("client.rack", "7")
                .containsEntry("client.dns.lookup", "use_all_dns_ips");
    }

    @Test
    void doesNotQuoteABrokenJaasConfiguration() {
        Settings settings =
                read("'protocol':'SASL_PLAINTEXT','client_properties':{'sasl.jaas.config':'M required s3cret;'}");

        assertThatThrownBy(() -> new Cluster(settings))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("sasl.jaas.config")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void namesAKeyStoreThatItCannotReadButNotItsPassword() {
        Settings settings = read(
                "'protocol':'SSL','client_properties':{'request.timeout.ms':60000,'ssl.keystore.location':'absent.p12','ssl.keystore.password':'s3cret'}");

        assertThatThrownBy(() -> new Cluster(settings))
                .hasMessageContaining("cannot use a file for Kafka's client, absent.p12")
                .hasMessageNotContaining("s3cret");
    }

    private static Settings read(String members) {
        ObjectNode base =
                (ObjectNode) Messages.json("{'brokers':'127.0.0.1:" + Server.freePort() + "','topics':[{'name':'a'}]}");
        return Settings.read(new TapKafka().settings(), List.of(base, (ObjectNode) Messages.json("{" + members + "}")));
    }
}
