package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.read.ExpectedColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out, from a table's header alone, whether a resource can find its ids, types and relations there. */
final class ColumnNeeds implements ExpectedColumns {
    private final Scope scope;
    private final Level top;

    ColumnNeeds(Scope scope, Level top) {
        this.scope = scope;
        this.top = top;
    }

    @Override
    public int recognised(List<String> header) {
        return (int) header.stream().distinct().count() - unused(header).size();
    }

    /** The columns that no step could read. */
    List<String> unused(List<String> header) {
        FieldNames columns = new FieldNames(header.stream().distinct().toList());
        List<Integer> used = IntStream.of(scope.fields.bind(columns)).boxed().toList();
        return IntStream.range(0, columns.size())
                .filter(column -> !used.contains(column))
                .mapToObj(columns::get)
                .toList();
    }

    @Override
    public List<String> missing(List<String> header) {
        List<Step> pipeline = scope.resource.pipeline();
        if (pipeline.stream().anyMatch(Step.CallOnKeys.class::isInstance)) {
            return List.of();
        }
        Supply supply = new Supply(
                scope.fields.bind(new FieldNames(header.stream().distinct().toList())));
        pipeline.forEach(supply::follow);
        List<String> missing = new ArrayList<>();
        top.vertices().forEach(plan -> missing.addAll(supply.lacksIdentity(plan)));
        for (RouterPlan router : top.routers()) {
            missing.addAll(supply.lacks(router.step().typeField()));
            if (router.step().typeSeparator() == null) {
                missing.addAll(fewest(router.plans().stream().map(supply::lacksIdentity)));
            }
        }
        top.amongs()
                .forEach(among -> missing.addAll(
                        fewest(among.fields().stream().map(scope.fields::name).map(supply::lacks))));
        Scope.steps(pipeline, Step.Edge.class).map(Step.Edge::relation).forEach(relation -> {
            if (relation.field() != null && relation.fixed() == null) {
                missing.addAll(supply.lacks(relation.field()));
            }
        });
        return missing.stream().distinct().toList();
    }

    /** Of several ways to get something, the one that lacks least. */
    private static List<String> fewest(Stream<List<String>> alternatives) {
        return alternatives.min(Comparator.comparingInt(List::size)).orElse(List.of());
    }

    /** For each field, the columns that are lacking for it to get a value. */
    private final class Supply {
        private final int[] positions;
        private final Map<String, List<String>> outputs = new HashMap<>();

        Supply(int[] positions) {
            this.positions = positions;
        }

        void follow(Step step) {
            switch (step) {
                case Step.Rename rename -> rename.newNames().forEach((from, to) -> output(to, lacks(from)));
                case Step.Dress dress ->
                    List.of(dress.key(), dress.value()).forEach(name -> output(name, lacks(dress.input())));
                case Step.Call call -> {
                    for (Step.Invocation invocation : call.invocations()) {
                        List<String> lacking = call.function().acceptsAbsent()
                                ? fewest(invocation.inputs().stream().map(this::lacks))
                                : all(invocation.inputs(), this::lacks);
                        invocation.outputs().forEach(name -> output(name, lacking));
                    }
                }
                default -> {}
            }
        }

        private void output(String name, List<String> lacking) {
            outputs.merge(name, lacking, (earlier, later) -> fewest(Stream.of(earlier, later)));
        }

        List<String> lacks(String field) {
            int number = scope.fields.find(field);
            boolean isColumn = number != FieldTable.MISSING && positions[number] != FieldTable.MISSING;
            return isColumn ? List.of() : outputs.getOrDefault(field, List.of(field));
        }

        List<String> lacksIdentity(VertexPlan plan) {
            Function<String, List<String>> property = name -> {
                Slot slot = plan.slot(name);
                return slot.readsOutputs() ? lacks(scope.fields.name(slot.field())) : List.of(name);
            };
            List<List<String>> ways = new ArrayList<>();
            plan.secondaryMatches().forEach(fields -> ways.add(all(fields, property)));
            switch (plan.kind().declared().identitySource()) {
                case IdentitySource.Natural natural -> {}
                case IdentitySource.Digest digest ->
                    digest.branches()
                            .forEach(branch -> ways.add(
                                    branch.whenAllPresent().isEmpty()
                                            ? fewest(branch.fields().stream().map(property))
                                            : all(branch.whenAllPresent(), property)));
                case IdentitySource.Blank blank -> ways.add(List.of());
                case IdentitySource.Assigned assigned -> ways.add(List.of());
            }
            ways.add(all(plan.kind().identity().asList(), property));
            return fewest(ways.stream());
        }

        private static List<String> all(List<String> fields, Function<String, List<String>> lacks) {
            return fields.stream().map(lacks).flatMap(List::stream).toList();
        }
    }
}
