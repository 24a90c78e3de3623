package io.nifigraflo.contract.mirror;

import static io.nifigraflo.contract.mirror.Town.PAIR;
import static io.nifigraflo.contract.mirror.Town.PERSON;
import static io.nifigraflo.contract.mirror.Town.SNAPSHOTS;
import static io.nifigraflo.contract.mirror.Town.mirror;
import static io.nifigraflo.contract.mirror.Town.plain;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a step plans where its claims meet something that is stored already. */
class PlansTest {
    private final Town town = new Town(mirror("pairs", SNAPSHOTS, PAIR), plain("plain", PAIR));

    @Test
    void anEdgeThatAPlainResourceGaveFirstOutlivesItsRow() throws Exception {
        town.load("plain", "a,b 1,2");
        town.load("pairs", "a,b 1,2 3,4 5,6");

        town.load("pairs", "a,b 5,6");

        assertThat(town.edges()).containsExactly("1 -knows-> 2 {}", "5 -knows-> 6 {}");
    }

    @Test
    void anEdgeThatAPlainResourceGaveLaterOutlivesItsRowWithoutTheRowsValues() throws Exception {
        town.load("pairs", "a,b,since 1,2,May 3,4,May 5,6,May");
        town.load("plain", "a,b 1,2");

        town.load("pairs", "a,b,since 5,6,May");

        assertThat(town.edges()).containsExactly("1 -knows-> 2 {}", "5 -knows-> 6 {'since':'May'}");
    }

    @Test
    void underIgnoreOnlyTheFirstPlainVersionAddsToAMirrorsEdge() throws Exception {
        town.onDuplicate = "ignore";
        town.load("pairs", "a,b 1,2");

        town.load("plain", "a,b,since 1,2,May 1,2,June");
        town.load("plain", "a,b,since 1,2,July");

        assertThat(town.edges()).containsExactly("1 -knows-> 2 {'since':'May'}");
    }

    @Test
    void aStoredExclusiveTargetTurnsALaterOneAway() throws Exception {
        town.merge = "merge: replace, exclusive: true";
        town.load("plain", "a,b 1,2");

        assertThat(town.load("plain", "a,b 1,3").rejected()).hasSize(1);
        assertThat(town.edges()).containsExactly("1 -knows-> 2 {}");
    }

    @Test
    void aNewMirrorClearsWhatItsEmptyCellsLack() throws Exception {
        town.resources = List.of(plain("people", PERSON));
        town.load("people", "id,name,phone 1,Ada,111");

        town.resources = List.of(mirror("people", SNAPSHOTS + ", owns: [person]", PERSON));
        town.load("people", "id,name,phone 1,Ada,");

        assertThat(town.graph()).containsExactly("person {'id':'1','name':'Ada'}");
    }

    @Test
    void anExclusiveTargetMovesWithItsRowAndGoesWithIt() throws Exception {
        town.merge = "merge: replace, exclusive: true";
        town.load("pairs", "a,b 1,2 4,5");

        town.load("pairs", "a,b 1,3 4,5");
        assertThat(town.edges()).containsExactly("1 -knows-> 3 {}", "4 -knows-> 5 {}");

        town.load("pairs", "a,b 4,5");
        assertThat(town.edges()).containsExactly("4 -knows-> 5 {}");
    }

    @Test
    void aTargetThatLosesGivesTheWinnerNoneOfItsValues() throws Exception {
        town.merge = "merge: replace";
        town.batchSize = 20;
        town.load("pairs", "a,b 1,2");

        town.load("plain", "a,b,since 1,3,June 4,5,May 4,6,June 4,5, 7,9,June 7,8,May 7,8,");

        assertThat(town.edges()).containsExactly("1 -knows-> 2 {}", "4 -knows-> 5 {}", "7 -knows-> 8 {'since':'May'}");
    }

    @Test
    void recordsOfOneBatchAddUpTheirProperties() throws Exception {
        town.resources = List.of(plain("people", PERSON));

        town.load("people", "id,name,phone 1,Ada, 1,,111");

        assertThat(town.graph()).containsExactly("person {'id':'1','name':'Ada','phone':'111'}");
    }

    @Test
    void aTargetThatTheDatabaseRefusesReplacesNothing() throws Exception {
        town.merge = "merge: replace";
        town.profile = "edge_specs: [{source: person, target: person, relation: knows, indexes: [{fields: [since]}]}]";
        town.load("plain", "a,b,since 1,2,May 4,5,June");

        assertThat(town.load("plain", "a,b,since 1,3,June").rejected()).hasSize(1);
        assertThat(town.edges()).containsExactly("1 -knows-> 2 {'since':'May'}", "4 -knows-> 5 {'since':'June'}");
    }

    @Test
    void aRefusedRowGivesUpItsOldUniqueValueAndKeepsItsOtherValues() throws Exception {
        town.resources = List.of(mirror("people", SNAPSHOTS + ", owns: [person]", PERSON));
        town.profile = "vertex_indexes: {person: [{fields: [phone]}]}";
        town.load("people", "id,name,phone 1,Ada,111 2,Bo,222");

        assertThat(town.load("people", "id,name,phone 1,Eve,222 2,Bo,222").rejected())
                .hasSize(1);
        assertThat(town.graph())
                .containsExactly("person {'id':'1','name':'Ada'}", "person {'id':'2','name':'Bo','phone':'222'}");
    }

    @Test
    void aRowLosesItsMatchWhenAPlainResourceChangesTheValueThatItLookedUp() throws Exception {
        Staff staff = new Staff("feed: snapshots");
        staff.load("plain", "id,name,team 2,Bo,it");
        staff.load("pairs", "a,b 1,Bo");
        assertThat(staff.graph()).contains("1 -mentors-> 2 {}");

        staff.load("plain", "id,name,team 2,Bob,it");

        assertThat(staff.graph()).noneMatch(line -> line.contains("mentors"));
    }

    @Test
    void newEdgesAreWrittenUnreadUnlessAnotherResourceMayHaveGivenThem() throws Exception {
        assertThat(callsToLoad(new Town(plain("pairs", PAIR))))
                .contains("writeEdges")
                .doesNotContain("readEdges");
        assertThat(callsToLoad(new Town(mirror("pairs", SNAPSHOTS, PAIR))))
                .contains("writeEdges")
                .doesNotContain("readEdges");
        assertThat(callsToLoad(town)).contains("readEdges");
    }

    private static List<String> callsToLoad(Town town) throws Exception {
        List<String> calls = new ArrayList<>();
        town.loader(new Watched(town.store, calls::add)).write(town.map("pairs", "a,b 1,2"));
        return calls;
    }

    @Test
    void twoRowsSwapAUniqueValue() throws Exception {
        Staff staff = new Staff("feed: snapshots");
        staff.load("teams", "id,title a,Sales b,Legal");

        assertThat(staff.load("teams", "id,title a,Legal b,Sales").rejected()).isEmpty();
        assertThat(staff.graph()).containsExactly("team {'id':'a','title':'Legal'}", "team {'id':'b','title':'Sales'}");
    }
}
