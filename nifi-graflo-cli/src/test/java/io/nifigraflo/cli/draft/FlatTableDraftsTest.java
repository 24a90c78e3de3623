package io.nifigraflo.cli.draft;

import static io.nifigraflo.cli.draft.EvidenceDraftsTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Things that have no table of their own. */
class FlatTableDraftsTest {
    @TempDir
    Path folder;

    @Test
    void aRowWithAnIdLeadsToTheThingsThatTwoOfItsColumnsShare() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "payments.csv",
                rows("id,payer,payee\n", 60, i -> i + ",a" + i % 20 + ",a" + (i * 7 + i / 20 + 1) % 20));

        assertThat(draft.vertices()).hasSize(60 + 20);
        assertThat(draft.edges()).hasSize(120).contains("payments/1 -payee-> payer_or_payee/a8");
    }

    @Test
    void aFlatTableIsTakenApartByWhatEachIdOrNameDecides() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "lines.csv",
                rows(
                        "order_number,day,month_id,buyer,town,ware_id,ware_name,count\n",
                        120,
                        i -> "%d,%d,%d,B%d,%d,w%d,Ware %<d,%d"
                                .formatted(i % 40, i % 40 / 3, i % 40 / 9, i % 20, i % 20 / 2, i % 7, i)));

        assertThat(draft.vertices())
                .hasSize(40 + 20 + 7)
                .contains("order {day:9,id:27,month_id:3}", "buyer {id:B7,town:3}");
        assertThat(draft.edges())
                .hasSize(120 + 40)
                .contains("order/27 -lines-> ware/w6 {count:27}", "order/27 -has_buyer-> buyer/B7");
    }

    @Test
    void aColumnThatDiffersForOneIdOnlyInALateRowStaysWithItsRow() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "sales.csv",
                rows(
                        "id,buyer_id,buyer_name,town\n",
                        5200,
                        i -> "%d,b%d,Buyer %<d,Town %d".formatted(i, i % 3, i == 5199 ? 9 : i % 3)));

        assertThat(draft.vertices()).contains("buyer {id:b0,name:Buyer 0}", "sales {id:5199,town:Town 9}");
    }

    @Test
    void twoColumnsThatDescribeTheSameThingsGiveOneType() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "races.csv",
                rows(
                        "id,winner_id,winner_name,loser_id,loser_name,buoy_id,buoy_name\n",
                        12,
                        i -> "%d,%d,Boat %<d,%d,Boat %<d,%d,Buoy %<d".formatted(i, i % 4, (i + 1) % 4, i % 3)));

        assertThat(draft.vertices())
                .hasSize(12 + 4 + 3)
                .contains("winner_or_loser {id:2,name:Boat 2}", "buoy {id:2,name:Buoy 2}");
    }

    @Test
    void anIdThatRecursGivesVerticesAlthoughNothingDescribesIt() throws IOException {
        Drafted draft =
                Drafted.of(folder, "calls.csv", rows("id,ship_id,days\n", 30, i -> i + ",s" + i % 20 + "," + i));

        assertThat(draft.edges()).hasSize(30).contains("calls/22 -has_ship-> ship/s2");
    }

    @Test
    void aFlatTableDescribesTheThingsThatItNames() throws IOException {
        Drafted draft =
                Drafted.of(folder, "sales.csv", "sale_id,buyer_id,buyer_name,sum\n1,b1,Ann,5\n2,b1,Ann,6\n3,b2,Bo,5\n");
        assertThat(draft.vertices()).hasSize(5).contains("buyer {id:b1,name:Ann}", "sales {id:2,sum:6}");
        assertThat(draft.edges()).hasSize(3).contains("sales/3 -has_buyer-> buyer/b2");
    }

    @Test
    void anOrdersLinesAreNotTheOrderAndItsReturnIs() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "orders.csv",
                rows(
                        "id,order_id,order_day,region\n",
                        12,
                        i -> i + ",o" + (i + 1) / 2 + ",day " + (i + 1) / 2 + ",r" + i % 3),
                "returns.csv",
                "order_id,why\no2,late\n",
                "staff.csv",
                "name,region\nAnn,r0\nBo,r1\nCy,r2\n");
        assertThat(draft.vertices()).hasSize(12 + 6 + 3).contains("order {day:day 2,id:o2,why:late}");
        assertThat(draft.edges()).hasSize(24).contains("orders/3 -has_order-> order/o2");
    }

    @Test
    void twoColumnsThatDrawOnTheSameValuesAreEnds() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "games.csv",
                "day,home_team,away_team,home_score,away_score\n2031-01-05,red,tan,1,2\n2031-01-05,tan,blue,2,1\n2031-01-06,blue,red,0,1\n");
        assertThat(draft.vertices()).hasSize(3);
        assertThat(draft.edges()).contains("team/red -games-> team/tan {away_score:2,day:2031-01-05,home_score:1}");
    }

    @Test
    void aGameJoinsItsTeamsAlthoughOtherColumnsNameThingsToo() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "games.csv",
                rows(
                        "home_team,away_team,town,land,cup,tier\n",
                        90,
                        i -> "t%d,t%d,Town %d,%d,Cup %d,%d"
                                .formatted(i % 20, (i + 1 + i / 20) % 20, i % 23, i % 23 / 5, i % 21, i % 21 / 5)));

        assertThat(draft.edges())
                .hasSize(90)
                .contains("team/t1 -games-> team/t2 {cup:Cup 1,land:0,tier:0,town:Town 1}");
    }
}
