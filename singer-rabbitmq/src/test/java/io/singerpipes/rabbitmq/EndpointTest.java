package io.singerpipes.rabbitmq;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.settings.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class EndpointTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'host':'mq'}                                         | mq 5672 false guest guest /
            {'host':'mq','port':'5671'}                           | mq 5671 true guest guest /
            {'host':'::1','secure':true,'password':''}            | [::1] 5671 true guest  /
            {'uri':'amqp://mq'}                                   | mq 5672 false guest guest /
            {'dsn':' amqp://ann:pw@rabbit_mq:5673/ '}             | rabbit_mq 5673 false ann pw /
            {'uri':'AMQPS://ann:p%40w+%2525@[::1]/%2f'}           | [::1] 5671 true ann p@w+%25 /
            {'uri':'amqp://ann:p@w/#:?@mq//'}                     | mq 5672 false ann p@w/#:? /
            {'uri':'amqp://ann@mq/sales?heartbeat=5'}             | mq 5672 false ann guest sales
            {'uri':'amqps://ann:pw@mq/a','secure':false}          | mq 5671 true ann pw a
            {'uri':'amqp://ann:pw@mq/a','password':'x','vhost':'b'} | mq 5672 false ann x b
            """)
    void readsSettingsAndUris(String config, String expected) {
        Endpoint endpoint = endpoint(config);

        assertThat(Stream.of(
                                endpoint.host(),
                                endpoint.port(),
                                endpoint.secure(),
                                endpoint.username(),
                                endpoint.password().reveal(),
                                endpoint.vhost())
                        .map(String::valueOf)
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                    | host or uri is missing
            {'uri':'http://ann:s3cret@mq'}        | uri must read amqp://
            {'uri':'amqp://ann:s3cret@mq:99999'}  | uri must read amqp://
            {'uri':'amqp://ann:s3cret'}           | uri must read amqp://
            {'uri':'amqp://ann:s3cret%zz@mq'}     | %25
            {'host':'amqp://ann:s3cret@mq'}       | in its own setting
            {'host':'mq:5672'}                    | the port goes in port
            {'host':'mq','timeout':'0s'}          | from 1s to 24d
            """)
    void refusesWithoutRepeatingThePassword(String config, String words) {
        assertThatThrownBy(() -> endpoint(config))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("s3cret");
    }

    private static Endpoint endpoint(String config) {
        return Endpoint.of(
                Settings.read(BrokerSettings.ALL, List.of((ObjectNode) Json.tree(config.replace('\'', '"')))));
    }
}
