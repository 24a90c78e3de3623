package io.nifigraflo.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import io.nifigraflo.architecture.wrong.high.High;
import io.nifigraflo.architecture.wrong.low.Low;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each rule fails on code that breaks it. */
class RulesTest {
    private static final JavaClasses WRONG = new ClassFileImporter().importClasses(Low.class, High.class);
    private static final Rules RULES = new Rules("io.nifigraflo.architecture.wrong");

    @Test
    void findsACycleAlsoBetweenNestedPackages() {
        assertFails(new Rules("io.nifigraflo").noCycles(), "Cycle detected");
    }

    @Test
    void findsTheUpwardUseAndNotTheDownwardOne() {
        ArchRule rule = RULES.layered(List.of(List.of("low"), List.of("high")));

        assertThat(rule.evaluate(WRONG).getFailureReport().getDetails())
                .isNotEmpty()
                .allMatch(violation -> violation.contains("<" + Low.class.getName() + "."));
    }

    @Test
    void findsAPackageThatIsInNoLayer() {
        assertFails(RULES.layered(List.of(List.of("low"))), High.class.getName() + "> does not reside");
    }

    @Test
    void findsNifi() {
        Rules.noNifiIn(List.of(High.class.getName())).check(WRONG);
        assertFails(Rules.noNifiIn(List.of(Low.class.getName())), "org.apache.nifi.flowfile.FlowFile");
    }

    @Test
    void findsTheWordsOfDatabases() {
        String wrong = "// as ArangoDB does\nArcadeStore store;\nNEO4J_PORT\nrunAql();\n";

        assertThat(Rules.linesThatNameADatabase(wrong + "int equal;\ndb_flavor: neo4j\n"))
                .isEqualTo(wrong.lines().toList());
    }

    private static void assertFails(ArchRule rule, String message) {
        assertThatThrownBy(() -> rule.check(WRONG))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }
}
