package io.singerpipes.common.tap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'n':1}\n{'n':2}\n",
                "\uFEFF{'n':1}\r\n{'n':2}\r\n\r\n",
                "{'n':2}\n{'n':3, 'cut",
                "{'n':1, 'cut\n{'n':2}\n",
                "{\n  'n': 2\n}\n",
                "// mended\n{\n  'n': 2,\n}\n",
                "{'type':'STATE','value':{'n':2}}",
                "{'singer_state':{'n':2}}"
            })
    void findsTheLastWholeState(String text) throws IOException {
        assertThat(Json.text(StateFile.read(Files.writeString(folder.resolve("state"), text.replace('\'', '"')))))
                .isEqualTo("{\"n\":2}");
    }

    @Test
    void takesNoBookmarkFromTextThatIsNotUtf8() throws IOException {
        byte[] lines = "{\"n\":\"é\"}\n{\"n\":\"é".getBytes(UTF_8);
        Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(lines, lines.length - 1));
        Path latin = Files.writeString(folder.resolve("latin"), "{\"n\":\"é\"}", StandardCharsets.ISO_8859_1);

        assertThat(StateFile.read(cut).path("n").asString()).isEqualTo("é");
        assertThatThrownBy(() -> StateFile.read(latin)).hasMessageContaining("UTF-8");
    }

    @Test
    void startsAfreshOnlyWhenThereClearlyIsNoState() throws IOException {
        assertThat(StateFile.read(folder.resolve("missing"))).isEmpty();
        assertThat(StateFile.read(Files.createFile(folder.resolve("empty")))).isEmpty();
        assertThatThrownBy(() -> StateFile.read(folder.resolve("no folder/state")))
                .isInstanceOf(UsageException.class);
        assertThatThrownBy(() -> StateFile.read(Files.writeString(folder.resolve("log"), "INFO starting\n")))
                .hasMessageContaining("holds no state");
    }
}
