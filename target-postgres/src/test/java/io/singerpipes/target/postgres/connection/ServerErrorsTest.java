package io.singerpipes.target.postgres.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerErrorsTest {
    @ParameterizedTest
    @CsvSource({
        "FATAL: server conn crashed?, true",
        "FATAL: query_wait_timeout, true",
        "FATAL: database removed, true",
        "FATAL: SASL authentication failed, false"
    })
    void tellsAPoolersOutageFromItsRefusal(String message, boolean passing) {
        assertThat(ServerErrors.classify("PostgreSQL", new SQLException(message, "08P01"))
                        .isPassing())
                .isEqualTo(passing);
    }
}
