package io.nifigraflo.contract;

import static io.nifigraflo.contract.SampleGraph.city;
import static io.nifigraflo.contract.SampleGraph.fields;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.contract.SampleGraph.tag;
import static io.nifigraflo.store.OnExisting.KEEP;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.Refusal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How a store writes vertices. */
public interface VertexContract extends StoreUnderTest {

    @Test
    default void writesAMixOfTypesAndKeepsEqualKeysOfDifferentTypesApart() throws Exception {
        List<Vertex> vertices = List.of(person("a"), city("NO", "Oslo"), tag("a", "label", "x"), person("b"));

        assertThat(open().writeVertices(vertices, UPDATE)).isEmpty();

        assertThat(storedVertices("person")).containsExactlyInAnyOrder(person("a"), person("b"));
        assertThat(storedVertices("city")).containsExactly(city("NO", "Oslo"));
        assertThat(storedVertices("tag")).containsExactly(tag("a", "label", "x"));
    }

    @Test
    default void anUpdateReplacesGivenPropertiesAndKeepsTheOthers() throws Exception {
        GraphStore store = open();
        store.writeVertices(List.of(person("a", "name", "Ann", "age", 30L, "town", "Oslo")), UPDATE);

        store.writeVertices(List.of(person("a", "age", "old", "job", "pilot")), UPDATE);

        assertThat(storedVertices("person"))
                .containsExactly(person("a", "name", "Ann", "age", "old", "town", "Oslo", "job", "pilot"));
    }

    @Test
    default void keepLeavesAStoredVertexAloneAndAddsANewOne() throws Exception {
        GraphStore store = open();
        store.writeVertices(List.of(person("a", "name", "Ann")), UPDATE);

        List<Vertex> later = List.of(person("a", "name", "Other", "age", 1L), person("b", "name", "Bo"));
        assertThat(store.writeVertices(later, KEEP)).isEmpty();

        assertThat(storedVertices("person"))
                .containsExactlyInAnyOrder(person("a", "name", "Ann"), person("b", "name", "Bo"));
    }

    @Test
    default void aNullNeverErasesAValue() throws Exception {
        GraphStore store = open();
        store.writeVertices(List.of(person("a", "name", "Ann")), UPDATE);

        store.writeVertices(List.of(new Vertex("person", "a", fields("id", "a", "name", null, "age", null))), UPDATE);

        assertThat(storedVertices("person")).containsExactly(person("a", "name", "Ann"));
    }

    @Test
    default void nestedObjectsAndListsAreReplacedWhole() throws Exception {
        GraphStore store = open();
        store.writeVertices(
                List.of(person("a", "home", fields("town", "Oslo", "zip", "0150"), "pets", List.of("cat", "dog"))),
                UPDATE);
        Vertex moved = person("a", "home", fields("town", "Bergen"), "pets", List.of("eel"));

        store.writeVertices(List.of(moved), UPDATE);

        assertThat(storedVertices("person")).containsExactly(moved);
    }

    @Test
    default void everyKindOfValueComesBackAsItWas() throws Exception {
        List<Object> values = List.of(
                "007",
                " two\nlines \"quoted\" \\ 浙 😀 \t",
                "2031-04-03",
                "2031-04-03T10:15:30Z",
                "#1:0",
                "[1, 2]",
                true,
                false,
                0L,
                7L,
                9007199254740993L,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                0.1,
                -1.5e-300,
                59.91273498535156,
                List.of(),
                Arrays.asList(1L, null, "x", 2.5, List.of(true), fields("in", "list")),
                Fields.NONE,
                fields("a.b", fields("_key", "deep", "@type", "d", "n", 1L)));
        List<Vertex> vertices = IntStream.range(0, values.size())
                .mapToObj(i -> person("p" + i, "value", values.get(i)))
                .toList();

        assertThat(open().writeVertices(vertices, UPDATE)).isEmpty();

        assertThat(storedVertices("person")).containsExactlyInAnyOrderElementsOf(vertices);
    }

    @Test
    default void bigNumbersLoseNoDigit() throws Exception {
        String whole = "21457000101005334643";
        String fraction = "0.12345678901234567890123";

        open().writeVertices(
                        List.of(person("a", "whole", new BigDecimal(whole), "fraction", new BigDecimal(fraction))),
                        UPDATE);

        Fields stored = storedVertices("person").getFirst().properties();
        assertThat(stored.get("whole")).isIn(whole, new BigDecimal(whole));
        assertThat(stored.get("fraction")).isIn(fraction, new BigDecimal(fraction));
    }

    @Test
    default void compositeIdentitiesThatReadAlikeStayDistinct() throws Exception {
        List<Vertex> cities = List.of(city("a_b", "c"), city("a", "b_c"), city("a,b", "c"), city("a", "b,c"));

        open().writeVertices(cities, UPDATE);

        assertThat(storedVertices("city")).containsExactlyInAnyOrderElementsOf(cities);
    }

    @Test
    default void anIdentityOfKeyNeedsNoProperty() throws Exception {
        List<Vertex> tags = List.of(tag("12345"), tag("a(1)+,=;$!*'%:@"), tag("A"), tag("a"));
        GraphStore store = open();

        store.writeVertices(tags, KEEP);

        assertThat(storedVertices("tag")).containsExactlyInAnyOrderElementsOf(tags);
        assertThat(open().existingKeys("tag", List.of("a(1)+,=;$!*'%:@", "b"))).containsExactly("a(1)+,=;$!*'%:@");
    }

    @Test
    default void oddPropertyNamesDoNoHarm() throws Exception {
        Vertex odd = new Vertex("person", "a", fields("id", "a").updatedWith(SampleGraph.oddlyNamedFields()));
        GraphStore store = open();

        assertThat(store.writeVertices(List.of(odd), UPDATE)).isEmpty();
        assertThat(store.writeVertices(List.of(odd), UPDATE)).isEmpty();

        assertThat(storedVertices("person")).containsExactly(odd);
    }

    @Test
    default void aUniqueIndexRefusesOneVertexAmongMany() throws Exception {
        GraphStore store = open();
        store.writeVertices(List.of(person("first", "email", "taken@example.org")), UPDATE);
        List<Vertex> batch = new ArrayList<>(List.of(city("NO", "Oslo")));
        IntStream.range(0, 1000).forEach(i -> batch.add(person("p" + i, "email", i + "@example.org")));
        batch.set(617, person("second", "email", "taken@example.org"));

        List<Refusal> refusals = store.writeVertices(batch, UPDATE);

        assertThat(refusals).extracting(Refusal::position).containsExactly(617);
        assertThat(refusals.getFirst().reason()).containsIgnoringCase("unique");
        assertThat(storedVertices("person")).hasSize(1000).doesNotContain(batch.get(617));
        assertThat(storedVertices("city")).hasSize(1);
    }

    @Test
    default void aUniqueIndexTakesOneOfTwoRivalsInOneWrite() throws Exception {
        List<Vertex> rivals = List.of(person("a", "email", "x@example.org"), person("b", "email", "x@example.org"));

        List<Refusal> refusals = open().writeVertices(rivals, UPDATE);

        assertThat(refusals).hasSize(1);
        assertThat(storedVertices("person"))
                .containsExactly(rivals.get(1 - refusals.getFirst().position()));
    }

    @Test
    default void aRefusedUpdateLeavesTheVertexAsItWas() throws Exception {
        List<Vertex> stored = List.of(person("a", "email", "a@example.org"), person("b", "email", "b@example.org"));
        GraphStore store = open();
        store.writeVertices(stored, UPDATE);

        assertThat(store.writeVertices(List.of(person("b", "email", "a@example.org", "age", 3L)), UPDATE))
                .extracting(Refusal::position)
                .containsExactly(0);

        assertThat(storedVertices("person")).containsExactlyInAnyOrderElementsOf(stored);
    }

    @Test
    default void verticesWithoutTheFieldNeverViolateAUniqueIndex() throws Exception {
        assertThat(open().writeVertices(people(2), KEEP)).isEmpty();

        assertThat(storedVertices("person")).containsExactlyInAnyOrderElementsOf(people(2));
    }

    @Test
    default void emptyCallsDoNothing() throws Exception {
        GraphStore store = open();

        assertThat(store.writeVertices(List.of(), UPDATE)).isEmpty();
        assertThat(store.writeEdges(List.of(), UPDATE)).isEmpty();
        assertThat(store.existingKeys("person", List.of())).isEmpty();
        assertThat(store.find("person", List.of("code"), List.of(), 10).orElseThrow())
                .isEmpty();
    }
}
