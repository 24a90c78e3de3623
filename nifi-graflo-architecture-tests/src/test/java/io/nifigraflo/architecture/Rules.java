package io.nifigraflo.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.CompositeArchRule;
import java.util.List;
import java.util.regex.Pattern;

/** What the packages below a root package must not do. */
record Rules(String root) {
    private static final Pattern DATABASE = Pattern.compile("(?i)arango|arcade|neo4j|aql");

    ArchRule noCycles() {
        return slices().matching(root + ".(**)").should().beFreeOfCycles();
    }

    /** @param layers the package patterns of each layer, from the bottom up; every class must be in one */
    ArchRule layered(List<List<String>> layers) {
        CompositeArchRule rule = CompositeArchRule.of(classes().should().resideInAnyPackage(packagesOf(layers)));
        for (int above = 1; above < layers.size(); above++) {
            rule = rule.and(noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(layers.subList(above - 1, above)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packagesOf(layers.subList(above, layers.size()))));
        }
        return rule.as("each package is in a layer, and uses none above it");
    }

    private String[] packagesOf(List<List<String>> layers) {
        return layers.stream()
                .flatMap(List::stream)
                .map(name -> root + "." + name)
                .toArray(String[]::new);
    }

    /** The classes that are nested in the named ones count too. */
    static ArchRule noNifiIn(List<String> classNames) {
        return noClasses()
                .that(describe(
                        "are in the core",
                        (JavaClass type) -> classNames.contains(type.getName().replaceFirst("\\$.*", ""))))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.nifi..");
    }

    /** Comments and strings count. Only a line about the manifest's key {@code db_flavor} may name one. */
    static List<String> linesThatNameADatabase(String source) {
        return source.lines()
                .filter(DATABASE.asPredicate())
                .filter(line -> !line.contains("db_flavor"))
                .toList();
    }
}
