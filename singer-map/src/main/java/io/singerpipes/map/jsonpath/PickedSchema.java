package io.singerpipes.map.jsonpath;

import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.Shape;
import io.singerpipes.map.path.Step;
import io.singerpipes.map.plan.Schemas;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** Describes what some expressions can pick from the values of a shape. */
record PickedSchema(List<List<Step>> paths) {
    /** Empty if they can pick nothing. */
    Optional<ObjectNode> of(Shape shape) {
        List<List<Step>> here = expand(shape);
        if (here.contains(List.<Step>of())) {
            // A filter that is not met leaves the value out.
            return Optional.of(Schemas.of(paths.contains(List.<Step>of()) ? shape : shape.withNullable(true)));
        }
        if (here.isEmpty()) {
            return Optional.empty();
        }
        return switch (shape.kind()) {
            case ANY -> Optional.of(Json.NODES.objectNode());
            case ARRAY ->
                after(here, step -> !(step instanceof Step.Names))
                        .of(shape.items())
                        .map(items -> part(shape).set("items", items));
            case OBJECT -> ofObject(shape, here);
            case STRING, INTEGER, NUMBER, BOOLEAN -> Optional.empty();
        };
    }

    private static Optional<ObjectNode> ofObject(Shape shape, List<List<Step>> here) {
        Map<String, Shape> candidates = new LinkedHashMap<>(shape.properties());
        boolean picksUndeclared = false;
        for (List<Step> path : Schemas.isOpen(shape) ? here : List.<List<Step>>of()) {
            if (path.get(0) instanceof Step.Names some) {
                some.names().forEach(name -> candidates.putIfAbsent(name, Shape.ANY));
            }
            picksUndeclared |= takesAnyName(path.get(0));
        }
        ObjectNode schema = part(shape);
        ObjectNode properties = schema.putObject("properties");
        candidates.forEach((name, property) -> after(
                        here,
                        step -> takesAnyName(step)
                                || (step instanceof Step.Names some
                                        && some.names().contains(name)))
                .of(property)
                .ifPresent(picked -> properties.set(name, picked)));
        if (picksUndeclared) {
            return Optional.of(schema.put("additionalProperties", true));
        }
        return properties.isEmpty() ? Optional.empty() : Optional.of(schema);
    }

    /** The paths, with each step that can stay on the value itself also taken. */
    private List<List<Step>> expand(Shape shape) {
        Set<List<Step>> expanded = new LinkedHashSet<>();
        for (List<Step> path : paths) {
            List<Step> rest = path;
            expanded.add(rest);
            while (!rest.isEmpty()
                    && (rest.get(0) == Step.Other.DESCENT
                            || (rest.get(0) == Step.Other.FILTER && shape.kind() == Shape.Kind.OBJECT))) {
                rest = rest.subList(1, rest.size());
                expanded.add(rest);
            }
        }
        return List.copyOf(expanded);
    }

    private static PickedSchema after(List<List<Step>> here, Predicate<Step> taken) {
        return new PickedSchema(here.stream()
                .filter(path -> taken.test(path.get(0)))
                .map(path -> path.get(0) == Step.Other.DESCENT ? path : path.subList(1, path.size()))
                .toList());
    }

    private static boolean takesAnyName(Step step) {
        return step == Step.Other.ALL || step == Step.Other.DESCENT;
    }

    /** The type of a value that keeps only some of its parts. It is left out when it has none of them. */
    private static ObjectNode part(Shape shape) {
        ObjectNode schema = Schemas.typeOnly(shape.withNullable(true));
        return shape.format().isEmpty() ? schema : schema.put("format", shape.format());
    }
}
