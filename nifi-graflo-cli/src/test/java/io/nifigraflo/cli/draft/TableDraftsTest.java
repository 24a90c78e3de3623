package io.nifigraflo.cli.draft;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableDraftsTest {
    @TempDir
    Path folder;

    @Test
    void foreignKeysAreEdgesAndJoinTablesToo() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ships.csv",
                "id,name,type,home_port_id\n1,Gull,tug,7\n2,Tern,ferry,\n",
                "ports.csv",
                "portID,name\n7,Oakby\n8,Elmby\n",
                "calls.csv",
                "ship_id,port,days\n1,8,3\n2,8,1\n2,7,1\n");
        assertThat(draft.vertices()).hasSize(4).contains("ships {id:1,name:Gull,type:tug}");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "ships/1 -home_port-> ports/7",
                        "ships/1 -calls-> ports/8 {days:3}",
                        "ships/2 -calls-> ports/8 {days:1}",
                        "ships/2 -calls-> ports/7 {days:1}");
        assertThat(draft.manifest()).contains("# A guess: home_port_id");
    }

    @Test
    void aNameAloneOrSmallNumbersAloneGiveNoEdge() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                "id,name\n1,Oakby\n2,Elmby\n",
                "ships.csv",
                "id,port_id,owner_id,ports,masts\n1,70,1,2,1\n2,80,2,1,2\n");
        assertThat(draft.edges()).isEmpty();
        assertThat(draft.vertices()).contains("ships {id:1,masts:1,owner_id:1,port_id:70,ports:2}");
        assertThat(draft.manifest()).contains("# port_id gives no edge", "# owner_id may be a reference");
    }

    @Test
    void aRowsOtherNumbersAreNoReferences() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "tracks.csv",
                "id,track_id,slug\n1,2,a\n2,1,b\n",
                "songs.csv",
                "id,track_number,first_id\nsong-0001,1,song-0001\nsong-0002,2,song-0002\n");
        assertThat(draft.edges()).isEmpty();
    }

    @Test
    void rowsWithTwoEndsAreVerticesIfOthersReferToThem() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                "id,name\nOAK,Oakby\nELM,Elmby\n",
                "trips.csv",
                "id,origin,destination\n1,OAK,ELM\n2,ELM,OAK\n",
                "tickets.csv",
                "id,trip_id\n9,1\n");
        assertThat(draft.edges()).hasSize(5).contains("tickets/9 -has_trip-> trips/1", "trips/1 -origin-> ports/OAK");
    }

    @Test
    void aRowMayReferToItsOwnTableAndZeroIsNobody() throws IOException {
        Drafted draft = Drafted.of(folder, "staff.csv", "id,name,reports_to\n1,Ann,0\n2,Bo,1\n");
        assertThat(draft.vertices()).containsExactly("staff {id:1,name:Ann}", "staff {id:2,name:Bo}");
        assertThat(draft.edges()).containsExactly("staff/2 -reports_to-> staff/1");
    }

    @Test
    void bothEndsOfAJoinTableMayBeOfOneType() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "users.csv",
                "id,name\n1,Ann\n2,Bo\n",
                "likes.csv",
                "user_id,friend_id\n1,2\n",
                "follows.csv",
                "follower_id,followed_id\n2,1\n");
        assertThat(draft.edges()).containsExactlyInAnyOrder("users/1 -likes-> users/2", "users/2 -follows-> users/1");
    }

    @Test
    void aRowWithThreeReferencesIsAVertex() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "a.csv",
                "id,n\n1,x\n",
                "b.csv",
                "id,n\n1,x\n",
                "c.csv",
                "id,n\n1,x\n",
                "sales.csv",
                "a_id,b_id,c_id,sum\n1,1,1,5\n1,1,1,5\n");
        assertThat(draft.vertices()).hasSize(5);
        assertThat(draft.edges()).hasSize(6).allMatch(edge -> edge.startsWith("sales/"));
    }

    @Test
    void aReferenceMayNameACodeInPlaceOfTheId() throws IOException {
        Drafted draft =
                Drafted.of(folder, "ships.csv", "id,country\n1,NO\n2,NA\n", "countries.csv", "id,code\n5,NO\n6,NA\n");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder("ships/1 -has_country-> countries/5", "ships/2 -has_country-> countries/6");
    }

    @Test
    void whatPandasDidToATableIsUndone() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                ",port_id,name\n0,7,Oakby\n",
                "ships.csv",
                "Unnamed: 0,id,port_id,tons\n0,1,7.0,NaN\n1,2,,4.5\n");
        assertThat(draft.vertices())
                .containsExactlyInAnyOrder("ports {id:7,name:Oakby}", "ships {id:1}", "ships {id:2,tons:4.5}");
        assertThat(draft.edges()).containsExactly("ships/1 -has_port-> ports/7");
    }

    @Test
    void spacesAroundAnIdAreNoPartOfIt() throws IOException {
        Drafted draft = Drafted.of(folder, "ports.csv", "id,name\n7,Oakby\n", "ships.csv", "id,port_id\n1, 7\n");
        assertThat(draft.edges()).containsExactly("ships/1 -has_port-> ports/7");
    }

    @Test
    void realFractionsStayInIds() throws IOException {
        Drafted draft = Drafted.of(folder, "v.csv", "id,n\n1.0,a\n1.5,b\n", "next.csv", "source,target\n1.0,1.5\n");
        assertThat(draft.edges()).containsExactly("v/1.0 -next-> v/1.5");
    }

    @Test
    void nullMarksAreNoValueButNamibiaIsOne() throws IOException {
        Drafted draft = Drafted.of(folder, "ships.csv", "id,flag,tons,log\n1,NA,NULL,\\N\n2,NO,7,C:\\new\n");
        assertThat(draft.vertices())
                .containsExactly("ships {flag:NA,id:1}", "ships {flag:NO,id:2,log:C:\\\\new,tons:7}");
        assertThat(draft.manifest()).contains("{name: tons, type: INT}");
    }

    @Test
    void aTypeColumnIsFoundByTheTypesThatEndsName() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "things.csv",
                "id,group,type\n1,Ship,old\n2,Dock,new\n",
                "links.csv",
                "source_type,source_id,target_type,target_id\nShip,1,Dock,2\n");
        assertThat(draft.vertices()).containsExactlyInAnyOrder("Ship {id:1,type:old}", "Dock {id:2,type:new}");
    }

    @Test
    @Tag("slow")
    void chinookGivesItsKeysButTheOneThatNoNameShows() throws IOException {
        try (Stream<Path> files = Files.list(Cli.shared("data/chinook"))) {
            Drafted draft = Drafted.of(
                    folder,
                    files.filter(file -> file.toString().endsWith(".csv"))
                            .sorted()
                            .toList());
            assertThat(draft.vertices()).hasSize(6892);
            assertThat(draft.edges())
                    .hasSize(24_463 + 7)
                    .contains("employee/2 -reports_to-> employee/1", "playlist/1 -playlist_track-> track/3402");
            assertThat(draft.manifest()).contains("# support_rep_id may be a reference");
        }
    }
}
