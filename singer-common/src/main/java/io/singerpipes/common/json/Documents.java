package io.singerpipes.common.json;

import io.singerpipes.common.failure.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLFactory;

/** Reads the JSON and YAML files that people write: configs, catalogs and mappings. */
public final class Documents {
    private Documents() {}

    /** Reads YAML if the file's name says so, and otherwise JSON, which may have comments and trailing commas. */
    public static ObjectNode read(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        boolean yaml = name.endsWith(".yaml") || name.endsWith(".yml");
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser =
                        (yaml ? yaml() : json()).createParser(ObjectReadContext.empty(), in.readAllBytes())) {
            return object(parser)
                    .orElseThrow(() -> new UsageException(file + " does not hold an object of names and values"));
        } catch (IOException failure) {
            throw UsageException.cannot("read " + file, failure);
        } catch (JacksonException failure) {
            throw new UsageException(file + " is not valid " + (yaml ? "YAML" : "JSON") + explain(failure));
        }
    }

    /** The object that {@code json} is, if it is one. It may have comments and trailing commas. */
    public static Optional<ObjectNode> parse(byte[] json) {
        try (JsonParser parser = json().createParser(ObjectReadContext.empty(), json)) {
            return object(parser);
        } catch (JacksonException malformed) {
            return Optional.empty();
        }
    }

    private static Optional<ObjectNode> object(JsonParser parser) {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            return Optional.empty();
        }
        ObjectNode document = (ObjectNode) Json.tree(parser);
        Json.requireEnd(parser);
        return Optional.of(document);
    }

    /** The parser's own words may quote a password, so only the place and a repeated name are passed on. */
    private static String explain(JacksonException failure) {
        TokenStreamLocation place = failure.getLocation();
        String where = place == null || place.getLineNr() < 1
                ? ""
                : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
        return where
                + (failure.getOriginalMessage().startsWith("Duplicate") ? ": " + failure.getOriginalMessage() : "");
    }

    private static TokenStreamFactory json() {
        return Json.FACTORY
                .rebuild()
                .enable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(
                        JsonReadFeature.ALLOW_JAVA_COMMENTS,
                        JsonReadFeature.ALLOW_YAML_COMMENTS,
                        JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build();
    }

    private static TokenStreamFactory yaml() {
        return YAMLFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
    }
}
