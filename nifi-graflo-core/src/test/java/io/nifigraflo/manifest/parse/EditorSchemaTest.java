package io.nifigraflo.manifest.parse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.manifest.parse.language.Shape;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** That the schema accepts valid manifests is checked wherever a test calls {@link Samples#parse}. */
class EditorSchemaTest {

    @ParameterizedTest
    @EnumSource(Shape.class)
    void itHasTheKeysThatTheParserHas(Shape shape) {
        JsonNode definition =
                EditorSchema.DOCUMENT.path("$defs").path(shape.name().toLowerCase(Locale.ROOT));
        assertThat(definition.path("properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(shape.spellings().keySet());
        assertThat(definition.path("additionalProperties").asBoolean(true)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{vertex: person, form: {id: a}}",
                "{vertex: person, lookup_only: perhaps}",
                "{edge: {links: [{source: person, on_ambiguous: last}]}}",
                "{key: k, pipeline: [{call: {module: os}}]}",
                "person"
            })
    void itFindsMistakesInSteps(String step) {
        assertThat(EditorSchema.complaints(Samples.withSteps(step))).isNotEmpty();
    }
}
