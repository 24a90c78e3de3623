package io.nifigraflo.cli.draft;

import static io.nifigraflo.cli.draft.EvidenceDraftsTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Columns that seem to be a key, or to refer to one, and are something else. */
class FalseKeyDraftsTest {
    @TempDir
    Path folder;

    @Test
    void twoTablesThatEachNumberTheirRowsAreNotOneType() throws IOException {
        String header = "heatId,boat,lane,seconds";
        Drafted draft = Drafted.of(
                folder,
                "heats.csv",
                rows(header + ",wind\n", 60, i -> i + ",Gull," + i % 4 + "," + (100 + i % 9) + ",calm"),
                "trial_heats.csv",
                rows(header + "\n", 20, i -> i + ",Tern," + (i + 1) % 4 + "," + (200 + i % 9)));

        assertThat(draft.vertices()).hasSize(80).contains("trial_heats {boat:Tern,id:1,lane:2,seconds:201}");
        assertThat(draft.edges()).isEmpty();
    }

    @Test
    void aRegionThatEachShopHasAloneStaysItsBuyersProperty() throws IOException {
        List<String> regions = List.of("North", "South", "East");
        Drafted draft = Drafted.of(
                folder,
                "shops.csv",
                rows("shop_id,region\n", 3, i -> i + "," + regions.get(i % 3)),
                "buyers.csv",
                rows("buyer_id,region\n", 30, i -> (100 + i) + "," + regions.get(i % 3)));

        assertThat(draft.edges()).isEmpty();
        assertThat(draft.vertices()).contains("buyers {id:101,region:South}");
    }

    @Test
    void anIdThatSeldomRepeatsIsNoKeyIfTheColumnsUpToItAre() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "courses.csv",
                "course,term,weeks\nKnots,spring,4\nKnots,autumn,5\nTides,spring,6\nTides,autumn,6\n",
                "enrolments.csv",
                rows(
                                "course,term,id_pupil,result\n",
                                200,
                                i -> (i % 2 == 0 ? "Knots" : "Tides") + ",spring," + (5000 + 7 * i) + ",fail")
                        + "Tides,autumn,5007,pass\n",
                "loans.csv",
                rows("loan_id,id_pupil\n", 90, i -> i + "," + (5007 + 7 * (i % 30))));

        assertThat(draft.edges())
                .contains(
                        "courses/Tides+spring -enrolments-> pupil/5007 {result:fail}",
                        "courses/Tides+autumn -enrolments-> pupil/5007 {result:pass}",
                        "loans/30 -has_pupil-> pupil/5007");
    }

    @Test
    void aPartOfACombinedKeyMayHaveARole() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "crews.csv",
                rows("season,crew,oars\n", 24, i -> (2030 + i % 3) + ",Crew " + (char) ('A' + (i - 1) / 3) + ",8"),
                "duels.csv",
                rows(
                        "season,home_crew,away_crew,lengths\n",
                        21,
                        i -> (2030 + i % 3) + ",Crew " + (char) ('A' + i % 7) + ",Crew " + (char) ('B' + i % 7)
                                + ",2"));

        assertThat(draft.edges()).contains("crews/2031+Crew B -duels-> crews/2031+Crew C {lengths:2}");
    }

    @Test
    void codesThatOnlyOverlapAreNoReferenceIfTheirNameSaysAnotherTable() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "clubs.csv",
                rows("code,town\n", 30, i -> "C" + i + ",Oakby"),
                "crews.csv",
                rows("id,crew_sign\n", 120, i -> i + ",C" + (i % 40 + 1)));

        assertThat(draft.edges()).isEmpty();
    }
}
