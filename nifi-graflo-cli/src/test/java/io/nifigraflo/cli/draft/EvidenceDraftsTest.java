package io.nifigraflo.cli.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the values show, where names say little or mislead. */
class EvidenceDraftsTest {
    @TempDir
    Path folder;

    static Stream<Path> cases() throws IOException {
        return filesIn(Cli.ROOT.resolve("nifi-graflo-cli/src/test/resources/drafts")).stream();
    }

    private static List<Path> filesIn(Path place) throws IOException {
        try (Stream<Path> files = Files.list(place)) {
            return files.filter(file -> !file.endsWith("shape.json")).sorted().toList();
        }
    }

    static String rows(String header, int count, IntFunction<String> row) {
        return header + IntStream.rangeClosed(1, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCaseGivesItsShape(Path place) throws IOException {
        JsonNode shape = new ObjectMapper().readTree(place.resolve("shape.json").toFile());
        Cli.Result printed = Cli.run(
                Stream.concat(Stream.of("draft"), filesIn(place).stream()).toArray());

        Drafted draft = Drafted.load(folder, printed.expect(0).out());

        assertThat(draft.graph()
                        .path("vertices")
                        .valueStream()
                        .map(JsonNode::size)
                        .sorted(Comparator.reverseOrder()))
                .isEqualTo(shape.path("vertices")
                        .valueStream()
                        .map(JsonNode::asInt)
                        .toList());
        assertThat(draft.edges()).hasSize(shape.path("edges").asInt());
    }

    @Test
    void aTitleIsAKeyWhateverTheColumnThatHoldsItIsCalled() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "plays.csv",
                rows("id,title\n", 12, i -> i + ",Play " + i),
                "nights.csv",
                rows("id,shown\n", 24, i -> i + ",Play " + (i % 12 + 1)));
        assertThat(draft.edges()).hasSize(24).contains("nights/1 -shown-> plays/2");
    }

    @Test
    void aColumnRefersToWhatItsNamesakeInAnotherTableDoes() throws IOException {
        Drafted draft = Drafted.of(
                folder, "staff.csv", "id,manager_id\n1,\n2,1\n3,1\n", "docks.csv", "id,manager_id\nnorth,2\nsouth,2\n");

        assertThat(draft.edges()).hasSize(4).contains("docks/north -manager-> staff/2");
    }

    @Test
    void anIdSuffixNeedsNoSeparator() throws IOException {
        Drafted draft = Drafted.of(folder, "posts.csv", "postid,parentid,unpaid\n1,,7\n2,1,8\n");

        assertThat(draft.edges()).containsExactly("posts/2 -parent-> posts/1");
        assertThat(draft.manifest()).contains("{name: unpaid, type: INT}");
    }

    @Test
    void aCellMayListIdsAsPythonPrintsThem() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                "id,name\nOAK,Oakby\nELM,Elmby\nASH,Ashby\n",
                "ships.csv",
                "id,calls\n1,\"['OAK', 'ELM']\"\n2,['ASH']\n3,[]\n");

        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "ships/1 -calls-> ports/OAK", "ships/1 -calls-> ports/ELM", "ships/2 -calls-> ports/ASH");
    }

    @Test
    void eachTypeOfAGraphMayCountItsIdsAnew() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "nodes.csv",
                rows("id,type,name\n", 6, i -> (i + 1) / 2 + (i % 2 == 0 ? ",Port,P" : ",Ship,S") + i),
                "edges.csv",
                "src,src_type,dst,dst_type\n1,Ship,1,Port\n");

        assertThat(draft.vertices()).hasSize(6).contains("Ship {id:1,name:S1}", "Port {id:1,name:P2}");
    }

    @Test
    void theMiddleOfATripleIsItsRelation() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "facts.csv",
                rows("x,y,z\n", 30, i -> "e" + i % 25 + (i % 2 == 0 ? ",near" : ",far") + ",e" + (i + 3) % 25));

        assertThat(draft.edges()).hasSize(30).contains("node/e1 -far-> node/e4", "node/e2 -near-> node/e5");
    }

    @Test
    void partsWithoutAnIdAreOneTableIfAColumnTellsThemApart() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "catch_may.csv",
                "day,fish,tons,wind,sea\n2031-05-01,cod,2,4,calm\n",
                "catch_june.csv",
                "day,fish,tons,wind,sea\n2031-06-01,cod,2,4,calm\n");

        assertThat(draft.vertices()).hasSize(2).allMatch(vertex -> vertex.startsWith("catch "));
    }

    @Test
    void namesThatRecurInListsAreThingsBesideOtherTablesToo() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "films.csv",
                rows("id,genres\n", 20, i -> i + ",g" + i % 10 + (i % 2 == 0 ? "" : "|ga|gb")),
                "shows.csv",
                "id,film_id\n1,3\n");

        assertThat(draft.edges()).hasSize(40 + 1).contains("films/3 -has_genres-> genres/ga");
    }

    @Test
    void wordsThatRecurBesideAReferenceAreTheEndsOfItsEdges() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                rows("id,name\n", 4, i -> i + ",Port " + i),
                "trades.csv",
                rows(
                        "port_id,cargo,tons\n",
                        12,
                        i -> (i % 4 + 1) + "," + List.of("cod", "tar", "salt").get(i % 3) + "," + i),
                "cargos.csv",
                "id,hold\n1,aft\n");

        assertThat(draft.vertices()).hasSize(4 + 3 + 1);
        assertThat(draft.edges()).hasSize(12).contains("ports/2 -trades-> cargo/tar {tons:1}");
    }

    @Test
    void aRowDoesNotJoinAVisitToThePatientThatItHasAlready() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "patients.csv",
                "id,name\n1,Ann\n2,Bo\n",
                "visits.csv",
                "id,patient_id\n1,2\n2,1\n",
                "findings.csv",
                "patient_id,visit_id,what\n2,1,cough\n2,1,rash\n1,2,cough\n");

        assertThat(draft.vertices()).hasSize(2 + 2 + 3);
        assertThat(draft.edges())
                .filteredOn(edge -> edge.startsWith("findings/"))
                .hasSize(6);
    }

    @Test
    void largeNumbersAndNumbersThatSpanAKeyReferToIt() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "sailors.csv",
                rows("id,name\n", 30, i -> 5000 + i + ",Sailor " + i),
                "ports.csv",
                rows("id,name\n", 200, i -> i + ",Port " + i),
                "ships.csv",
                rows("id,cook,base_id,tons\n", 25, i -> "s" + i + "," + (5001 + i % 5) + "," + i * 8 + "," + i * 5));

        assertThat(draft.edges()).hasSize(50).contains("ships/s2 -cook-> sailors/5003", "ships/s2 -base-> ports/16");
    }

    @Test
    void aColumnThatIsNamedAsAKeyRefersToItHoweverThatIsSpelled() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                "P_PORTKEY,P_NAME\n1,Oakby\n2,Elmby\n3,Ashby\n",
                "ships.csv",
                "S_SHIPKEY,S_PORTKEY,S_MASTS\n1,2,1\n2,2,2\n3,1,2\n");

        assertThat(draft.edges()).hasSize(3).contains("ships/3 -s_port-> ports/1");
    }

    @Test
    void thePartsOfATableMayRepeatItsIds() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "crew-1.csv",
                "id,name\nann,Ann\nbo,Bo\n",
                "crew-2.csv",
                "id,name\nann,Ann\nbo,Bo\ncy,Cy\n",
                "talks.csv",
                "source,target\nann,bo\nbo,cy\n");

        assertThat(draft.vertices()).hasSize(3);
        assertThat(draft.edges()).contains("crew/bo -talks-> crew/cy");
    }

    @Test
    void numbersThatFitAKeysGapsReferToItAndOthersDoNot() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                rows("id,name\n", 20, i -> i * 7 + ",Port " + i),
                "days.csv",
                rows("id,weather\n", 30, i -> i + ",fine"),
                "ships.csv",
                rows("id,base,masts\n", 20, i -> "s" + i + "," + (i % 10 + 1) * 7 + "," + (i % 9 + 1)));
        assertThat(draft.edges()).hasSize(20).allMatch(edge -> edge.contains("-base-> ports/"));
    }

    @Test
    void aKeyTooLargeToSampleIsSearchedWhole() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "words.csv",
                rows("word,length\n", 1500, i -> "w" + i + ",5"),
                "poems.csv",
                "id,rhyme\n1,w3\n2,w700\n3,w1499\n");
        assertThat(draft.edges()).hasSize(3).contains("poems/3 -rhyme-> words/w1499");
    }

    @Test
    void twoColumnsTogetherMayBeAKeyAndAReference() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "teams.csv",
                "year,team_id,wins\n2030,red,3\n2031,red,3\n2030,tan,3\n2031,tan,4\n",
                "players.csv",
                "player_id,name\nann,Ann\nbo,Bo\n",
                "wages.csv",
                "year,team_id,player_id,pay\n2030,red,ann,5\n2031,tan,ann,6\n2030,red,bo,5\n");
        assertThat(draft.vertices()).hasSize(6).contains("teams {team_id:tan,wins:4,year:2031}");
        assertThat(draft.edges())
                .hasSize(3)
                .anyMatch(edge -> edge.matches("teams/.*tan.* -wages-> players/ann \\{pay:6}"));
    }

    @Test
    void aCopiedNameGivesNoSecondEdge() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ports.csv",
                rows("id,name\n", 12, i -> i + ",Port " + i),
                "ships.csv",
                rows("id,port_id,home\n", 24, i -> i + "," + (i % 12 + 1) + ",Port " + (i % 12 + 1)));
        assertThat(draft.edges()).hasSize(24).allMatch(edge -> edge.contains("-has_port->"));
    }

    @Test
    void aBillOfMaterialsHasOneType() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "parts.csv",
                rows("part_id,name\n", 9, i -> i + ",Part " + i),
                "bom.csv",
                "assembly_id,component_id,count\n2,3,4\n2,5,1\n5,9,2\n");
        assertThat(draft.vertices()).hasSize(9);
        assertThat(draft.edges()).hasSize(3).contains("parts/5 -bom-> parts/9 {count:2}");
    }

    @Test
    void usersAreNoFilmsAlthoughTheirNumbersAre() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "films.csv",
                rows("film_id,title\n", 30, i -> i + ",Film " + i),
                "rated.csv",
                rows("user_id,film_id\n", 20, i -> (i % 5 + 1) + "," + (i + 9)));
        assertThat(draft.edges()).hasSize(20).allMatch(edge -> edge.startsWith("user/"));
    }

    @Test
    void aTableWithARowForEachOfAnothersAddsToIt() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "links.csv",
                rows("film_id,archive_id,title\n", 12, i -> i + "," + i * 101 + ",Link " + i),
                "films.csv",
                rows("film_id,title\n", 12, i -> i + ",Film " + i));
        assertThat(draft.vertices())
                .hasSize(12)
                .contains("films {archive_id:303,id:3,links_title:Link 3,title:Film 3}");
    }

    @Test
    void tablesWithTheSameColumnsAndOtherIdsAreOneIfTheirNamesAgree() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ships_north.csv",
                "id,name,tons\n1,Gull,4\n",
                "ships_south.csv",
                "id,name,tons\n2,Tern,5\n",
                "barges.csv",
                "id,name,tons\n3,Ox,9\n");
        assertThat(draft.vertices())
                .containsExactlyInAnyOrder(
                        "ships {id:1,name:Gull,tons:4}",
                        "ships {id:2,name:Tern,tons:5}",
                        "barges {id:3,name:Ox,tons:9}");
    }

    @Test
    void filesOfOneShapeAreOneTypeAndSoAreTheObjectsThatRepeatThem() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ann-repos.jsonl",
                "{'id':71,'name':'oar','owner':{'id':1,'login':'ann'}}\n",
                "bo-repos.jsonl",
                "{'id':72,'name':'keel','owner':{'id':2,'login':'bo'}}\n",
                "people.jsonl",
                "{'id':1,'login':'ann','type':'User'}\n{'id':2,'login':'bo','type':'User'}\n");
        assertThat(draft.vertices()).hasSize(4);
        assertThat(draft.edges()).containsExactlyInAnyOrder("repos/71 -owner-> User/1", "repos/72 -owner-> User/2");
    }

    @Test
    void namesThatRecurInListsJoinATableThatNothingElseDoes() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "films.csv",
                rows(
                        "id,cast,added\n",
                        20,
                        i -> i + ",\"A" + i % 12 + (i % 2 == 0 ? "" : ", A" + (i + 1) % 12 + ", A" + (i + 2) % 12)
                                + "\",\"May " + i % 11 + ", 2031\""));
        assertThat(draft.vertices()).hasSize(20 + 12).contains("films {added:May 2, 2031,id:2}");
        assertThat(draft.edges()).hasSize(40).contains("films/1 -has_cast-> cast/A3");
    }

    @Test
    void aCellMayListIds() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "films.csv",
                "id,title\nf1,A\nf2,B\nf3,C\n",
                "actors.csv",
                "id,known_for\n1,f1|f2\n2,f3\n3,f2|f3\n");
        assertThat(draft.edges())
                .hasSize(5)
                .contains("actors/2 -known_for-> films/f3", "actors/1 -known_for-> films/f2");
    }

    @Test
    void objectsWithoutAnIdOnlyCarryTheEdgeToWhatTheyHold() throws IOException {
        Drafted draft = Drafted.of(folder, "orders.jsonl", """
                {'id':1,'lines':[{'count':2,'item':{'sku':'a'}},{'count':3,'item':{'sku':'b'}}],'meta':{'by':{'id':7}}}
                """);
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "orders/1 -lines-> item/a {count:2}",
                        "orders/1 -lines-> item/b {count:3}",
                        "orders/1 -has_by-> by/7");
    }

    @Test
    void listsOfNumbersAreTyped() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "a.jsonl",
                "{'id':1,'vector':[1,0.5,1e-7],'sizes':[1,2],'tags':['1']}\n",
                "b.csv",
                "id,vector\n1,\"[1, 0.5]\"\n");
        assertThat(draft.manifest())
                .contains(
                        "{name: vector, type: LIST, item_type: DOUBLE}, {name: sizes, type: LIST, item_type: INT}, tags]");
        assertThat(draft.vertices()).contains("b {id:1,vector:[1.0,0.5]}");
    }

    @Test
    void aHeaderMayStandBelowTitlesWithSeveralCells() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "gdp.csv",
                "Data Source,Harbour Board\n\nLast Updated,Monday\n\nname,code,2030,2031,2032\nOakby,OAK,1,2,3\n");
        assertThat(draft.vertices()).containsExactly("gdp {2030:1,2031:2,2032:3,code:OAK,id:Oakby}");
    }

    @Test
    @Tag("slow")
    void aSocialNetworkInPartsHasNoTwins() throws IOException {
        Cli.Result draft = Cli.run(Stream.concat(Stream.of("draft"), filesIn(Cli.shared("data/ldbc-snb/csv")).stream())
                .toArray());

        assertThat(draft.expect(0).err()).isEmpty();
        assertThat(draft.out().lines().filter(line -> line.contains("identity: [id]")))
                .hasSize(8);
        assertThat(draft.out().lines().filter(line -> line.contains("- {source: ")))
                .hasSize(23);
        assertThat(draft.out()).contains("{source: comment, target: post, relation: replyOf} # 1109 rows");
    }
}
