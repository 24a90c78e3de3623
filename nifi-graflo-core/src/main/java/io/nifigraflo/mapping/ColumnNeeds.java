package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.FieldPath;
import io.nifigraflo.mapping.field.FieldTable;
import io.nifigraflo.mapping.vertex.RouterPlan;
import io.nifigraflo.mapping.vertex.Scope;
import io.nifigraflo.mapping.vertex.Slot;
import io.nifigraflo.mapping.vertex.VertexPlan;
import io.nifigraflo.read.ExpectedColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out, from a table's header alone, whether a resource finds its ids, types, relations and filters' fields. */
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
        return missing(header, true);
    }

    /** As {@link #missing}, for a record that is no table's row and so may well lack what a filter asks about. */
    List<String> missingToIdentify(List<String> names) {
        return missing(names, false);
    }

    private List<String> missing(List<String> header, boolean withFilters) {
        List<Step> pipeline = scope.resource.pipeline();
        if (pipeline.stream().map(Step::unguarded).anyMatch(Step.CallOnKeys.class::isInstance)) {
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
        if (withFilters) {
            scope.resource.filters().stream()
                    .flatMap(Filter::fields)
                    .forEach(field -> missing.addAll(supply.lacks(field)));
            top.vertices().forEach(plan -> missing.addAll(supply.lacksToFilter(plan)));
            top.routers().forEach(router -> missing.addAll(lacksToFilter(router, supply)));
        }
        return missing.stream().distinct().toList();
    }

    /** A table need not hold every type. It holds those that have a column to themselves, and at least one. */
    private static List<String> lacksToFilter(RouterPlan router, Supply supply) {
        if (router.plans().stream()
                .allMatch(plan -> plan.kind().declared().filters().isEmpty())) {
            return List.of();
        }
        Map<Integer, Long> takers = router.plans().stream()
                .flatMap(plan -> supply.describing(plan).distinct())
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        List<String> lacking = new ArrayList<>(fewest(router.plans().stream().map(supply::lacksToFilter)));
        router.plans().stream()
                .filter(plan -> supply.describing(plan).anyMatch(field -> takers.getOrDefault(field, 0L) == 1))
                .forEach(plan -> lacking.addAll(supply.lacksToFilter(plan)));
        return lacking;
    }

    /** Of several ways to get something, the one that lacks least. */
    private static List<String> fewest(Stream<List<String>> alternatives) {
        return alternatives.min(Comparator.comparingInt(List::size)).orElse(List.of());
    }

    /** For each field, the columns that are lacking for it to get a value. */
    private final class Supply {
        private final int[] positions;
        private final Map<String, List<String>> outputs = new HashMap<>();
        private List<String> lackingForGuard = List.of();

        Supply(int[] positions) {
            this.positions = positions;
        }

        void follow(Step step) {
            switch (step) {
                case Step.Guarded guarded -> {
                    lackingForGuard = lacks(guarded.field());
                    follow(guarded.transform());
                    lackingForGuard = List.of();
                }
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
            outputs.merge(
                    name,
                    Stream.concat(lackingForGuard.stream(), lacking.stream()).toList(),
                    (earlier, later) -> fewest(Stream.of(earlier, later)));
        }

        List<String> lacks(String field) {
            int number = scope.fields.find(field);
            boolean isColumn = number != FieldTable.MISSING && positions[number] != FieldTable.MISSING;
            FieldPath path = FieldPath.of(field);
            boolean isReachable = path != null && lacks(path.head()).isEmpty();
            return isColumn || isReachable ? List.of() : outputs.getOrDefault(field, List.of(field));
        }

        /** The fields of this table that describe the plan's vertices. */
        Stream<Integer> describing(VertexPlan plan) {
            return plan.slots().stream()
                    .filter(slot -> slot.purpose() == Slot.Purpose.DESCRIBES && slot.readsColumns())
                    .filter(slot -> !slot.mayBeClaimed())
                    .map(Slot::field)
                    .filter(field -> lacks(scope.fields.name(field)).isEmpty());
        }

        /** A table that only points at vertices is not filtered, and so needs nothing. */
        List<String> lacksToFilter(VertexPlan plan) {
            if (!plan.isFiltered()
                    || (scope.buildsEdges && describing(plan).findAny().isEmpty())) {
                return List.of();
            }
            return plan.kind().declared().filters().stream()
                    .flatMap(Filter::fields)
                    .filter(name -> plan.kind().identity().indexOf(name) < 0)
                    .map(name ->
                            plan.names().indexOf(name) >= 0 && plan.slot(name).readsOutputs()
                                    ? scope.fields.name(plan.slot(name).field())
                                    : name)
                    .flatMap(field -> lacks(field).stream())
                    .toList();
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
