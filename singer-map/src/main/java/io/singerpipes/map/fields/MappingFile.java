package io.singerpipes.map.fields;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.json.Documents;
import io.singerpipes.common.json.Json;
import io.singerpipes.common.schema.Patterns;
import io.singerpipes.common.schema.RecordValidator;
import io.singerpipes.map.rule.Rule;
import io.singerpipes.map.rule.TextFormat;
import io.singerpipes.map.rule.Transformation;
import io.singerpipes.map.rule.Validation;
import io.singerpipes.map.rule.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a field_mapping.json. It is checked against its JSON Schema, and then for parts that disagree. */
public final class MappingFile {
    private final ObjectNode document;
    private final boolean translate;
    private final List<String> faults = new ArrayList<>();
    private final Set<String> requiredTargets;
    private final Set<String> skipIfMissing;

    private MappingFile(ObjectNode document, boolean translate) {
        this.document = document;
        this.translate = translate;
        this.requiredTargets = names(document.path("validation_rules").path("required_fields"));
        this.skipIfMissing = names(document.path("validation_rules").path("skip_record_if_missing"));
    }

    /**
     * Reads {@code file}.
     *
     * @throws IllegalArgumentException naming every fault
     */
    public static FieldMapping read(Path file, boolean keepUnmapped, boolean translate) {
        ObjectNode document = Documents.read(file);
        refuse(file, new RecordValidator(schema()).faults(document));
        MappingFile reader = new MappingFile(document, translate);
        List<Field> fields = reader.fields();
        refuse(file, reader.faults);
        return new FieldMapping(fields, reader.options(keepUnmapped));
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        document.path("field_mappings").forEachEntry((source, entry) -> fields.add(field(source, entry)));
        Set<String> sources = new HashSet<>();
        for (Field field : fields) {
            requiredTargets.remove(field.target());
            for (List<String> source : field.sources()) {
                skipIfMissing.remove(source.get(0));
                if (!sources.add(source.get(0))) {
                    faults.add(Json.quote(source.get(0)) + " is the name or alias of two fields");
                }
            }
        }
        requiredTargets.forEach(name -> faults.add("required_fields has " + Json.quote(name) + ", which is no target"));
        skipIfMissing.forEach(
                name -> faults.add("skip_record_if_missing has " + Json.quote(name) + ", which is no source field"));
        return fields;
    }

    private Field field(String source, JsonNode entry) {
        List<String> names = Stream.of(source, entry.path("alias").asString(source))
                .distinct()
                .toList();
        String target = entry.path("target").stringValue(null);
        Field.IfMissing ifMissing = Field.IfMissing.NOTHING;
        if (!Collections.disjoint(names, skipIfMissing)) {
            ifMissing = Field.IfMissing.SKIP;
        } else if (entry.path("required").asBoolean(false) || requiredTargets.contains(target)) {
            ifMissing = Field.IfMissing.REJECT;
        }
        return new Field(names.stream().map(List::of).toList(), target, ifMissing, rule(source, entry));
    }

    private Rule rule(String source, JsonNode entry) {
        ValueType type = ValueType.valueOf(constant(entry.path("type"), "any"));
        Transformation transformation = Transformation.valueOf(constant(entry.path("transformation"), "none"));
        boolean suits = switch (type) {
            case ANY, STRING -> true;
            case DATE -> transformation == Transformation.NONE || transformation == Transformation.ISO_FORMAT;
            case INTEGER, FLOAT, BOOLEAN -> transformation == Transformation.NONE;
        };
        if (!suits) {
            faults.add(Json.quote(source) + " has the type " + entry.path("type") + ", which "
                    + entry.path("transformation") + " does not apply to");
        }
        return new Rule(type, validation(Json.quote(source), entry.path("validation")), transformation, translate);
    }

    private Validation validation(String field, JsonNode rules) {
        String kind = constant(rules.path("type"), "");
        int least = rules.path("min_length").asInt(0);
        int most = rules.path("max_length").asInt(Integer.MAX_VALUE);
        if (least > most) {
            faults.add(field + " has a min_length above its max_length");
        }
        Optional<String> pattern = rules.path("pattern").stringValueOpt();
        Optional<Validation.Regex> regex =
                pattern.flatMap(text -> Patterns.finder(text).map(finder -> new Validation.Regex(text, finder)));
        if (regex.isEmpty() && (pattern.isPresent() || kind.equals("REGEX"))) {
            faults.add(field + " needs a pattern in " + Patterns.FORM);
        }
        TextFormat format = kind.isEmpty() || kind.equals("REGEX") ? null : TextFormat.valueOf(kind);
        return new Validation(format, least, most, regex.orElse(null));
    }

    private Set<FieldMapping.Option> options(boolean keepUnmapped) {
        JsonNode transformations = document.path("transformations");
        Set<FieldMapping.Option> options = EnumSet.of(FieldMapping.Option.REQUIRE_SOURCES);
        if (keepUnmapped) {
            options.add(FieldMapping.Option.KEEP_UNMAPPED);
        }
        if (transformations.path("remove_null_values").asBoolean(true)) {
            options.add(FieldMapping.Option.REMOVE_NULLS);
        }
        if (transformations.path("exclude_empty_strings").asBoolean(false)) {
            options.add(FieldMapping.Option.REMOVE_EMPTY_STRINGS);
        }
        return options;
    }

    private static String constant(JsonNode word, String otherwise) {
        return word.stringValueOpt().orElse(otherwise).toUpperCase(Locale.ROOT);
    }

    private static Set<String> names(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static void refuse(Path file, List<String> faults) {
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException("in " + file + ", " + String.join("; ", faults));
        }
    }

    private static JsonNode schema() {
        try (InputStream in = requireNonNull(MappingFile.class.getResourceAsStream("field-mapping.schema.json"))) {
            return Json.tree(in.readAllBytes());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
