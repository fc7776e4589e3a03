package io.singerpipes.pipe.definition;

import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.json.Json;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.text.StringSubstitutor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Fills in {@code ${NAME}} and {@code ${NAME:-default}}. It works on parsed values, so a value needs no escaping. */
public final class Variables {
    private static final String START = "${";

    private final Map<String, String> values;
    private final Set<String> problems = new LinkedHashSet<>();

    private Variables(Map<String, String> values) {
        this.values = values;
    }

    /** How to write {@code text} so that it is taken as it is. */
    public static String escape(String text) {
        return text.replace(START, "$" + START);
    }

    static ObjectNode fill(ObjectNode document, Map<String, String> values) {
        Variables variables = new Variables(values);
        ObjectNode filled = (ObjectNode) variables.fill(document, "");
        if (!variables.problems.isEmpty()) {
            throw UsageException.wrongSettings(String.join("; ", variables.problems));
        }
        return filled;
    }

    private JsonNode fill(JsonNode node, String path) {
        if (node.isObject()) {
            ObjectNode filled = Json.NODES.objectNode();
            node.forEachEntry(
                    (name, value) -> filled.set(name, fill(value, path.isEmpty() ? name : path + "." + name)));
            return filled;
        }
        if (node.isArray()) {
            ArrayNode filled = Json.NODES.arrayNode();
            node.forEach(item -> filled.add(fill(item, path + "." + filled.size())));
            return filled;
        }
        return node.isString() && node.asString().contains(START)
                ? Json.NODES.stringNode(fill(node.asString(), path))
                : node;
    }

    private String fill(String text, String path) {
        boolean isArgument = path.matches("(tap|((maps?|targets?)(\\.\\d+)?\\.?){1,2})\\.args(\\.\\d+)?");
        StringSubstitutor substitutor = new StringSubstitutor(name -> isArgument ? refuse(path) : values.get(name))
                .setDisableSubstitutionInValues(true)
                .setEnableUndefinedVariableException(true);
        try {
            return substitutor.replace(text);
        } catch (IllegalArgumentException undefined) {
            problems.add(path + " needs a variable that is not set: "
                    + String.valueOf(undefined.getMessage()).replaceAll("^[^']*'|'[^']*$", ""));
            return text;
        }
    }

    private String refuse(String path) {
        problems.add(
                path + " cannot take a variable, as other users can see arguments: use config or env, or write $${");
        return "";
    }
}
