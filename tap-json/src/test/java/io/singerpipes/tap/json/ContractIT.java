package io.singerpipes.tap.json;

import static java.util.stream.Collectors.joining;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.contract.DocumentLimits;
import io.singerpipes.testkit.contract.TapContract;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class ContractIT extends TapContract {
    @TempDir
    Path inbox;

    private int added;

    @Override
    protected Executable tap() {
        return Executable.of("tap-json", Json.NODES.objectNode()).with("paths", inbox.resolve("*.jsonl"));
    }

    @Override
    protected void add(List<ObjectNode> rows) {
        addText(rows.stream().map(Json::text).collect(joining("\n")));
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
        new Folder(inbox).write(++added + ".jsonl", text);
    }
}
