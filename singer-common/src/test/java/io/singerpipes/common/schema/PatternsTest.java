package io.singerpipes.common.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"^.{1,1000}$", "^([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}$", "^[(]{3}\\({2}[^]){]{1,1000}$", "(a?){1000}"
            })
    void takesRepeatsOfAnOrdinarySize(String pattern) {
        assertThat(Patterns.finder(pattern).orElseThrow().test("")).isEqualTo(pattern.startsWith("("));
    }

    @Test
    void refusesWhatWouldFillTheHeapOrTheStack() {
        assertThat(List.of(
                        "((a{1000}){1000}){1000}",
                        "(a{1000,}[)]){0,1000}",
                        "(a?){1000}".repeat(20),
                        "(".repeat(3000) + ")".repeat(3000)))
                .allMatch(pattern -> Patterns.finder(pattern).isEmpty());
    }
}
