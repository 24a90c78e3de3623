package io.nifigraflo.contract;

import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.store.OnExisting.KEEP;
import static io.nifigraflo.store.OnExisting.REPLACE;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How a store keeps its ledger. */
public interface LedgerContract extends StoreUnderTest {

    @Test
    default void aLedgerIsEmptyUntilWrittenAndAnEarlierInstanceSeesTheWrite() throws Exception {
        Ledger early = service().ledger();
        assertThat(early.read(List.of("a"))).isEmpty();
        Ledger ledger = openLedger();
        ledger.write(Map.of(), KEEP);
        assertThat(ledger.read(List.of("a"))).isEmpty();

        ledger.write(Map.of("a", "1"), KEEP);

        assertThat(early.read(List.of("a", "b", "a"))).isEqualTo(Map.of("a", "1"));
        assertThat(early.read(List.of())).isEmpty();
    }

    @Test
    default void onlyKeepLeavesAnEntryAlone() throws Exception {
        Ledger ledger = openLedger();
        ledger.write(Map.of("kept", "old", "updated", "old", "replaced", "old"), UPDATE);

        ledger.write(Map.of("kept", "new", "added", "new"), KEEP);
        ledger.write(Map.of("updated", "new"), UPDATE);
        ledger.write(Map.of("replaced", ""), REPLACE);

        Map<String, String> expected = Map.of("kept", "old", "added", "new", "updated", "new", "replaced", "");
        assertThat(ledger.read(expected.keySet())).isEqualTo(expected);
    }

    @Test
    default void aLedgersKeysAndValuesAreAnyText() throws Exception {
        Map<String, String> entries = new HashMap<>();
        String longText = "long/".repeat(40_000);
        List<String> odd =
                List.of("", "!", " ", "a", "A", "a/b", "a=2Fb", "7", "007", "\0\n", "😀", longText, longText + "2");
        odd.forEach(text -> entries.put(text, text));
        SampleGraph.ODD_NAMES.forEach(name -> entries.put(name, name));

        openLedger().write(entries, KEEP);

        assertThat(service().ledger().read(entries.keySet())).isEqualTo(entries);
    }

    @Test
    default void aLargeLedgerLastsAndIsNoPartOfTheGraph() throws Exception {
        Map<String, String> entries = numbered(10_000, "value");
        open().writeVertices(List.of(person("ann")), UPDATE);

        service().ledger().write(entries, UPDATE);

        assertThat(storedVertices("person")).containsExactly(person("ann"));
        assertThat(storedEdges()).isEmpty();
        assertThat(service().ledger().read(numbered(12_000, "").keySet())).isEqualTo(entries);
    }

    @Test
    default void writersWhoRaceToKeepAllReadTheWinnersValue() throws Exception {
        Ledger ledger = openLedger();
        Set<Map<String, String>> seen = ConcurrentHashMap.newKeySet();

        SharingContract.together(writer -> {
            Map<String, String> own = numbered(50, "writer " + writer);
            ledger.write(own, KEEP);
            seen.add(ledger.read(own.keySet()));
        });

        assertThat(seen).hasSize(1).allMatch(entries -> entries.size() == 50);
    }

    @Test
    default void aRemovedEntryIsGoneUntilItIsWrittenAgain() throws Exception {
        Ledger ledger = openLedger();
        ledger.remove(List.of("s/a"));
        assertThat(section(ledger, "s")).isEmpty();
        ledger.write(Map.of("s/a", "1", "s/b", "2"), KEEP);

        ledger.remove(List.of("s/a", "s/never", "s/a"));
        assertThat(ledger.read(List.of("s/a", "s/b"))).isEqualTo(Map.of("s/b", "2"));
        assertThat(section(ledger, "s")).isEqualTo(Map.of("s/b", "2"));

        ledger.write(Map.of("s/a", "3"), KEEP);
        assertThat(section(ledger, "s")).isEqualTo(Map.of("s/a", "3", "s/b", "2"));
    }

    @Test
    default void replacesOnlyTheExpectedValueAndMayBeAskedAgain() throws Exception {
        Ledger ledger = openLedger();

        assertThat(ledger.replace("lease", "", "a")).isFalse();
        assertThat(ledger.replace("lease", null, "a")).isTrue();
        assertThat(ledger.replace("lease", null, "a")).isTrue();
        assertThat(ledger.replace("lease", null, "b")).isFalse();
        assertThat(ledger.replace("lease", "c", "b")).isFalse();
        assertThat(ledger.replace("lease", "a", "b")).isTrue();
        assertThat(ledger.read(List.of("lease"))).containsEntry("lease", "b");
    }

    @Test
    default void writersWhoRaceToReplaceLoseNoUpdate() throws Exception {
        Ledger ledger = openLedger();

        SharingContract.together(writer -> {
            String seen;
            do {
                seen = ledger.read(List.of("names")).get("names");
            } while (!ledger.replace("names", seen, Objects.toString(seen, "") + writer));
        });

        assertThat(ledger.read(List.of("names")).getOrDefault("names", "").toCharArray())
                .containsExactlyInAnyOrder("01234567".toCharArray());
    }

    @Test
    default void aSectionHoldsExactlyItsOwnKeysWhateverTheirText() throws Exception {
        Ledger ledger = openLedger();
        List<String> sections = List.of("", "a", "A", "a b", "a!", "a.", "a0", "ab", "名", "s".repeat(300));
        List<String> rests = List.of("", "/", "/b", "/B", "/b/c", "/ =2F+,", "/😀", "/" + "k".repeat(300));
        Map<String, String> entries = new HashMap<>();
        sections.forEach(section -> rests.forEach(rest -> entries.put(section + rest, rest)));
        ledger.write(entries, KEEP);

        for (String section : sections) {
            assertThat(section(ledger, section))
                    .isEqualTo(rests.stream().collect(Collectors.toMap(rest -> section + rest, rest -> rest)));
        }
    }

    @Test
    default void aScanSeesEachLastingEntryOnceThoughOthersChangeBetweenItsPages() throws Exception {
        Ledger ledger = openLedger();
        Map<String, String> entries = new HashMap<>();
        numbered(3000, "old").forEach((key, value) -> entries.put("rows/" + key, value));
        ledger.write(entries, KEEP);

        List<String> seen = new ArrayList<>();
        String after = null;
        do {
            Ledger.Page page = ledger.scan("rows", after, 700);
            List<String> keys = List.copyOf(page.entries().keySet());
            assertThat(keys).hasSizeLessThanOrEqualTo(700);
            seen.addAll(keys);
            ledger.write(keys.stream().collect(Collectors.toMap(key -> key, key -> "new")), UPDATE);
            ledger.remove(keys.subList(keys.size() / 2, keys.size()));
            after = page.next();
        } while (after != null);

        assertThat(seen).hasSize(3000);
        assertThat(Set.copyOf(seen)).isEqualTo(entries.keySet());
    }

    @Test
    default void aValueMayHaveSeveralMegabytes() throws Exception {
        Ledger ledger = openLedger();
        String large = "0123456789".repeat(400_000);

        ledger.write(Map.of("a", "small"), UPDATE);
        ledger.write(Map.of("a", large, "b", large), UPDATE);

        assertThat(ledger.replace("a", large, "small again")).isTrue();
        assertThat(ledger.read(List.of("a", "b")).equals(Map.of("a", "small again", "b", large)))
                .isTrue();
    }

    private static Map<String, String> section(Ledger ledger, String section) throws StoreException {
        Map<String, String> entries = new HashMap<>();
        String after = null;
        do {
            Ledger.Page page = ledger.scan(section, after, 3);
            entries.putAll(page.entries());
            after = page.next();
        } while (after != null);
        return entries;
    }

    private Ledger openLedger() throws StoreException {
        open();
        return service().ledger();
    }

    private static Map<String, String> numbered(int count, String value) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "key " + i, i -> value + " " + i));
    }
}
