package io.singerpipes.common.schema;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.regex.RegularExpression;
import io.singerpipes.common.failure.BadRecordException;
import io.singerpipes.common.failure.Causes;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Full JSON Schema validation, which never leaves the schema for a reference. */
public final class RecordValidator {
    private final Schema schema;

    /** Compiles {@code json}, as draft 7 unless it names another draft. */
    public RecordValidator(JsonNode json) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .locale(Locale.ENGLISH)
                .formatAssertionsEnabled(false)
                .regularExpressionFactory(RecordValidator::compile)
                .build();
        // Taps write exclusiveMinimum and exclusiveMaximum as booleans, which is draft 4, without saying so.
        boolean draft4 = Stream.of("exclusiveMinimum", "exclusiveMaximum")
                .anyMatch(keyword -> json.findValues(keyword).stream().anyMatch(JsonNode::isBoolean));
        SchemaRegistry registry = SchemaRegistry.withDefaultDialect(
                draft4 ? SpecificationVersion.DRAFT_4 : SpecificationVersion.DRAFT_7,
                builder -> builder.schemaRegistryConfig(config).schemaLoader(loader -> loader.allow(address -> false)));
        try {
            schema = registry.getSchema(json);
            schema.initializeValidators();
        } catch (SchemaException failure) {
            throw unusable(Causes.reason(failure));
        }
    }

    /** Every way in which {@code value} breaks the schema, each with its place. */
    public List<String> faults(JsonNode value) {
        return validate(value).stream().map(Error::toString).toList();
    }

    /** Throws a {@link BadRecordException} for the first fault. */
    public void check(JsonNode record) {
        List<Error> errors = validate(record);
        if (errors.isEmpty()) {
            return;
        }
        Error first = errors.get(0);
        String property =
                first.getInstanceLocation().toString().replaceFirst("^/", "").replace('/', '.');
        throw property.isEmpty()
                ? new BadRecordException("the record breaks its schema: " + first.getMessage())
                : BadRecordException.ofValue(
                        property, Json.text(first.getInstanceNode()), "breaks its schema: " + first.getMessage());
    }

    /** A value's nesting is bounded, so only the schema can make the library recurse without end. */
    private List<Error> validate(JsonNode value) {
        try {
            return schema.validate(value);
        } catch (StackOverflowError endless) {
            throw unusable("a $ref leads back to itself");
        }
    }

    private static RunException unusable(String reason) {
        return new RunException("the schema cannot be used for validation: " + reason);
    }

    private static RegularExpression compile(String pattern) {
        return Patterns.finder(pattern)
                        .orElseThrow(() ->
                                new SchemaException("the pattern " + Json.quote(pattern) + " is not " + Patterns.FORM))
                ::test;
    }
}
