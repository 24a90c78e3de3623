package io.nifigraflo.mapping;

import io.nifigraflo.mapping.field.FieldTable;
import io.nifigraflo.mapping.vertex.RouterPlan;
import io.nifigraflo.mapping.vertex.Scope;
import io.nifigraflo.mapping.vertex.Slot;
import io.nifigraflo.mapping.vertex.VertexPlan;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, while a resource is compiled, the fields that one step copies by name and another step reads too. */
final class SharedColumns {
    /** Stands for {@code any_key} among the keys that lead to a level. */
    private static final Object ANY_KEY = new Object();

    private final FieldTable fields;
    private final List<Reader> readers = new ArrayList<>();

    /** A vertex step or router, with what its plans read under each loose field name. */
    private record Reader(
            Level level,
            List<Object> keys,
            @Nullable RouterPlan router,
            List<VertexPlan> plans,
            Map<String, List<Reading>> readings) {}

    private record Reading(VertexPlan plan, Slot slot) {}

    private SharedColumns(FieldTable fields) {
        this.fields = fields;
    }

    /** Tells each such slot of the other steps' claims. */
    static void settle(Scope scope, Level top) {
        SharedColumns shared = new SharedColumns(scope.fields);
        shared.collect(top, List.of());
        shared.readers.forEach(shared::settle);
    }

    private void collect(Level level, List<Object> keys) {
        level.routers().forEach(router -> add(level, keys, router, router.plans()));
        level.vertices().forEach(plan -> add(level, keys, null, List.of(plan)));
        for (Level.Descent descent : level.descents()) {
            List<Object> longer = new ArrayList<>(keys);
            String key = descent.step().key();
            if (key != null || descent.step().anyKey()) {
                longer.add(key == null ? ANY_KEY : key);
            }
            collect(descent.level(), longer);
        }
    }

    private void add(Level level, List<Object> keys, @Nullable RouterPlan router, List<VertexPlan> plans) {
        Map<String, List<Reading>> readings = new HashMap<>();
        for (VertexPlan plan : plans) {
            plan.slots().stream()
                    .filter(Slot::readsOutputs)
                    .forEach(slot -> readings.computeIfAbsent(
                                    Names.loose(fields.name(slot.field())), name -> new ArrayList<>())
                            .add(new Reading(plan, slot)));
        }
        readers.add(new Reader(level, keys, router, plans, readings));
    }

    private void settle(Reader reader) {
        List<Reader> neighbours = readers.stream()
                .filter(other -> other.plans() != reader.plans() && mayMeet(reader.keys(), other.keys()))
                .toList();
        reader.readings().forEach((name, readings) -> {
            List<Reader> rivals = neighbours.stream()
                    .filter(other -> other.readings().containsKey(name))
                    .toList();
            for (Reading reading : rivals.isEmpty() ? List.<Reading>of() : readings) {
                Slot slot = reading.slot();
                if (slot.copiesByName() && slot.purpose() != Slot.Purpose.FINDS) {
                    slot.share(rivals.stream()
                            .filter(rival -> slot.purpose() == Slot.Purpose.DESCRIBES)
                            .flatMap(rival -> claims(rival, name, reader.level(), reading.plan()))
                            .toList());
                }
            }
        });
    }

    /** What the rival's {@code from} takes away from a plan at this level. */
    private Stream<Slot.Claim> claims(Reader rival, String name, Level level, VertexPlan plan) {
        boolean sameLevel = rival.level().equals(level);
        if (!sameLevel && (rival.level().changes(name) || level.changes(name))) {
            return Stream.empty();
        }
        Map<Integer, Set<VertexPlan>> claimants = new LinkedHashMap<>();
        for (Reading reading : rival.readings().getOrDefault(name, List.of())) {
            Slot slot = reading.slot();
            if (slot.source() == Slot.Source.MAPPED
                    && slot.purpose() == Slot.Purpose.DESCRIBES
                    && !reading.plan().givesSameVertexAs(plan)) {
                claimants
                        .computeIfAbsent(slot.field(), field -> new HashSet<>())
                        .add(reading.plan());
            }
        }
        RouterPlan router = rival.router();
        return claimants.entrySet().stream()
                .map(claim -> new Slot.Claim(
                        claim.getKey(),
                        router == null
                                        || claim.getValue().size()
                                                == rival.plans().size()
                                ? frame -> true
                                : frame -> claim.getValue().contains(router.planFor(frame))));
    }

    /** Whether two levels can run on one object of a record. */
    private static boolean mayMeet(List<Object> keys, List<Object> others) {
        return keys.size() == others.size()
                && IntStream.range(0, keys.size())
                        .allMatch(i -> keys.get(i).equals(others.get(i))
                                || ANY_KEY.equals(keys.get(i))
                                || ANY_KEY.equals(others.get(i)));
    }
}
