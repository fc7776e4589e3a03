package io.singerpipes.map.fields;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.map.plan.Plan;
import io.singerpipes.map.plan.Schemas;
import io.singerpipes.map.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Describes the records that a {@link FieldPlan} writes. */
record FieldSchema(Shape input, List<Slot> slots, Set<FieldMapping.Option> options) {
    ObjectNode toJson() {
        ObjectNode schema = Json.NODES.objectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (Slot slot : slots) {
            String target = slot.field().target();
            if (target == null || !slot.isDeclared() || isUnannouncedMark(slot)) {
                continue;
            }
            Shape shape = shapeOf(slot);
            properties.set(target, Schemas.of(shape));
            if (isAlwaysThere(slot) || (!shape.nullable() && isRequiredByInput(slot.field()))) {
                schema.withArrayProperty("required").add(target);
            }
        }
        return keepsUndeclared() ? schema.put("additionalProperties", true) : schema;
    }

    Optional<List<String>> follow(List<String> path) {
        boolean named = false;
        List<String> shortest = null;
        for (Slot slot : slots) {
            String target = slot.field().target();
            for (List<String> source : slot.field().sources()) {
                if (source.size() > path.size() || !source.equals(path.subList(0, source.size()))) {
                    continue;
                }
                named = true;
                if (target != null && (shortest == null || path.size() - source.size() + 1 < shortest.size())) {
                    shortest = new ArrayList<>(path.subList(source.size(), path.size()));
                    shortest.add(0, target);
                }
            }
        }
        return Optional.ofNullable(!named && keepsUndeclared() ? path : shortest);
    }

    private Shape shapeOf(Slot slot) {
        Rule rule = slot.field().rule();
        Shape source = slot.source().orElse(Shape.ANY);
        boolean mayBeEmpty = source.kind() == Shape.Kind.STRING
                && (rule.makesNullOfEmptyText() || options.contains(FieldMapping.Option.REMOVE_EMPTY_STRINGS));
        return rule.shapeOf(source).withNullable(!isAlwaysThere(slot) && (source.nullable() || mayBeEmpty));
    }

    /** A record that is marked as deleted need not have its required fields. */
    private boolean isAlwaysThere(Slot slot) {
        return slot.field().ifMissing() != Field.IfMissing.NOTHING
                && !input.properties().containsKey(Plan.DELETED_AT);
    }

    private boolean isRequiredByInput(Field field) {
        List<String> source = field.sources().get(0);
        return source.size() == 1
                && input.keywords()
                        .path("required")
                        .valueStream()
                        .anyMatch(name -> name.asString("").equals(source.get(0)));
    }

    /** A schema that allows any property also allows the mark of a delete, which is no reason to give it a column. */
    private boolean isUnannouncedMark(Slot slot) {
        return slot.field().name().equals(Plan.DELETED_AT)
                && Plan.DELETED_AT.equals(slot.field().target())
                && !input.properties().containsKey(Plan.DELETED_AT);
    }

    private boolean keepsUndeclared() {
        return options.contains(FieldMapping.Option.KEEP_UNMAPPED) && Schemas.isOpen(input);
    }
}
