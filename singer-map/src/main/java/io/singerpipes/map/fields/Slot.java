package io.singerpipes.map.fields;

import io.singerpipes.common.json.JsonBuffer;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.map.rule.Converter;
import io.singerpipes.map.rule.Rule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field in one plan: what the SCHEMA says of its sources, and what the record in hand has there. */
final class Slot {
    private final Field field;
    private final @Nullable Shape source;
    private final Value[] values;
    private final byte @Nullable [] label;
    private boolean declared;

    Slot(Field field, Shape input) {
        List<Shape> shapes = field.sources().stream()
                .flatMap(path -> SourceShapes.at(input, path).stream())
                .toList();
        String target = field.target();
        this.field = field;
        this.source = shapes.isEmpty() ? null : either(shapes);
        this.label = target == null ? null : JsonBuffer.label(target);
        this.declared = source != null;
        Converter converter =
                field.rule().equals(Rule.NONE) ? null : new Converter(field.rule(), source().orElse(Shape.ANY));
        this.values = field.sources().stream().map(path -> new Value(converter)).toArray(Value[]::new);
    }

    Field field() {
        return field;
    }

    /** Empty if the SCHEMA has no place for the field. */
    Optional<Shape> source() {
        return Optional.ofNullable(source);
    }

    /** The new name and its colon, or null if the field is left out. */
    byte @Nullable [] label() {
        return label;
    }

    /**
     * Whether the output's schema has the field. One that the input's lacks waits for its first value, because a tap
     * that infers its schema will have given it a type by then.
     */
    boolean isDeclared() {
        return declared;
    }

    void declare() {
        declared = true;
    }

    /** Has {@code reader} fill this slot from each record. */
    void register(PathReader reader) {
        for (int index = 0; index < values.length; index++) {
            reader.add(field.sources().get(index), values[index]);
        }
    }

    /** The value under the field's own name, unless that has none and its alias has. */
    Value value() {
        Value own = values[0];
        Value alias = values[values.length - 1];
        return own == alias || !own.isMissing() || alias.isAbsent() ? own : alias;
    }

    void clear() {
        for (Value value : values) {
            value.clear();
        }
    }

    private static Shape either(List<Shape> shapes) {
        List<Shape> typed =
                shapes.stream().filter(shape -> shape.kind() != Shape.Kind.ANY).toList();
        Shape first = typed.isEmpty() ? shapes.get(0) : typed.get(0);
        boolean alike = typed.stream()
                .allMatch(
                        shape -> shape.kind() == first.kind() && shape.format().equals(first.format()));
        return alike ? first.withNullable(first.nullable() || shapes.size() > 1) : Shape.ANY;
    }
}
