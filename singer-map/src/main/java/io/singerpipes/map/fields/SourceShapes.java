package io.singerpipes.map.fields;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.schema.Shape;
import io.singerpipes.map.plan.Schemas;
import java.util.List;
import java.util.Optional;

/** Looks a source path up in a SCHEMA. */
final class SourceShapes {
    private SourceShapes() {}

    /** The shape at {@code path}, nullable if anything on the way may be missing. Empty if the schema has no such path. */
    static Optional<Shape> at(Shape record, List<String> path) {
        Shape shape = record.withNullable(false);
        boolean nullable = false;
        for (String step : path) {
            nullable |= shape.nullable() || shape.kind() == Shape.Kind.ARRAY;
            if (shape.properties().containsKey(step)) {
                shape = requireNonNull(shape.properties().get(step));
            } else if (shape.kind() == Shape.Kind.ARRAY && index(step) >= 0) {
                shape = shape.items();
            } else if (shape.keepsUndeclared(step) || (Schemas.isOpen(shape) && !shape.isStructured())) {
                shape = Shape.ANY;
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(shape.withNullable(nullable || shape.nullable()));
    }

    /** The index that a step spells, or -1. */
    static int index(String step) {
        return step.matches("0|[1-9]\\d{0,8}") ? Integer.parseInt(step) : -1;
    }
}
