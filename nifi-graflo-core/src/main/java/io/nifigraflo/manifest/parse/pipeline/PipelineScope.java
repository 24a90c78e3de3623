package io.nifigraflo.manifest.parse.pipeline;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.parse.schema.VertexDeclaration;
import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one pipeline of a resource gives and uses, by which edge steps and their ends are checked against each other. */
final class PipelineScope {
    private final @Nullable PipelineScope parent;
    private final List<PipelineScope> children = new ArrayList<>();
    private final List<Giver> givers = new ArrayList<>();
    private final Set<String> keys = new LinkedHashSet<>();
    private final Set<String> usedRoles = new HashSet<>();
    private final Set<String> usedTypes = new HashSet<>();
    private final List<Runnable> lastChecks = new ArrayList<>();
    private boolean anyKey;
    private boolean sound = true;

    enum Mode {
        WRITTEN,
        LOOKUP_ONLY,
        AMONG
    }

    /**
     * A step that gives a vertex.
     *
     * @param types those that the vertex may have
     * @param mapped the properties that its {@code from} maps name
     */
    record Giver(List<VertexDeclaration> types, @Nullable String role, Set<String> mapped, Mode mode, Section place) {

        boolean gives(String type) {
            return mode != Mode.AMONG
                    && types.stream().anyMatch(candidate -> candidate.name().equals(type));
        }
    }

    PipelineScope(@Nullable PipelineScope parent) {
        this.parent = parent;
    }

    PipelineScope descend(@Nullable String key, boolean everyKey) {
        PipelineScope child = new PipelineScope(this);
        children.add(child);
        anyKey |= everyKey;
        if (key != null) {
            keys.add(key);
        }
        return child;
    }

    boolean isTop() {
        return parent == null;
    }

    void add(Giver giver) {
        givers.add(giver);
    }

    boolean hasGivers() {
        return !givers.isEmpty();
    }

    /** Notes that a step here could not be read. What seems to be missing may be that step's, so it is not reported. */
    void markUnsound() {
        sound = false;
    }

    /** The steps of this level that have the role; an edge uses them. */
    List<Giver> useRole(String role, Node place) {
        usedRoles.add(role);
        List<Giver> found =
                givers.stream().filter(giver -> role.equals(giver.role())).toList();
        if (found.isEmpty() && sound) {
            List<String> roles = roles().distinct().toList();
            boolean elsewhere = top().all().flatMap(PipelineScope::roles).anyMatch(role::equals);
            place.report(
                    elsewhere
                            ? "no step at this level has the role " + quoted(role)
                                    + "; to reach a nested vertex, name its type and use match_source or match_target"
                            : Spelling.unknown("role", role, roles)
                                    + (roles.isEmpty() ? "; no step at this level has one" : ""));
        }
        return found;
    }

    /** An edge here has an end of this fixed type. */
    void useType(String type, Node place) {
        all().forEach(level -> level.usedTypes.add(type));
        if (isSound() && giversOf(type).findAny().isEmpty()) {
            place.report("no step at or below this level gives a vertex of the type " + quoted(type));
        }
    }

    /** An edge here copies these fields from a vertex anywhere in the record. */
    void useWeight(VertexDeclaration type, Set<String> fields, Section place) {
        PipelineScope top = top();
        top.lastChecks.add(() -> {
            top.all().forEach(level -> level.usedTypes.add(type.name()));
            Set<String> known = new LinkedHashSet<>(type.propertyNames());
            top.giversOf(type.name()).forEach(giver -> known.addAll(giver.mapped()));
            if (top.giversOf(type.name()).findAny().isEmpty()) {
                place.report("no step of this resource gives a vertex of the type " + quoted(type.name()));
            } else {
                fields.stream()
                        .filter(field -> !known.contains(field))
                        .forEach(field -> place.report(Spelling.unknown("property", field, known)));
            }
        });
    }

    /** An edge here keeps only the vertices that lie under this key or role. */
    void useLocation(String name, Node place) {
        PipelineScope top = top();
        top.lastChecks.add(() -> {
            List<String> known = top.all()
                    .flatMap(level -> Stream.concat(level.keys.stream(), level.roles()))
                    .distinct()
                    .toList();
            if (top.all().noneMatch(level -> level.anyKey) && !known.contains(name)) {
                place.report(Spelling.unknown("key or role", name, known));
            }
        });
    }

    /**
     * Runs the checks that need the whole resource, on its top level.
     *
     * @param inferred null if a mistake leaves them unknown
     */
    void finish(@Nullable List<EdgeType> inferred) {
        if (!isSound()) {
            return;
        }
        lastChecks.forEach(Runnable::run);
        if (inferred != null) {
            all().forEach(level -> level.givers.forEach(giver -> level.checkUsed(giver, inferred)));
        }
    }

    private void checkUsed(Giver giver, List<EdgeType> inferred) {
        if (giver.mode() == Mode.WRITTEN || usedRoles.contains(giver.role())) {
            return;
        }
        if (giver.mode() == Mode.AMONG) {
            giver.place().report("among only finds an edge's end, but no edge step at this level uses its role");
        } else if (usedTypes.stream().noneMatch(giver::gives)
                && inferred.stream().noneMatch(edge -> canInfer(edge, giver))) {
            giver.place().report("a lookup_only vertex is only an edge's end, but no edge of this resource can use it");
        }
    }

    private boolean canInfer(EdgeType edge, Giver giver) {
        return (giver.gives(edge.source())
                        && top().giversOf(edge.target()).findAny().isPresent())
                || (giver.gives(edge.target())
                        && top().giversOf(edge.source()).findAny().isPresent());
    }

    private Stream<String> roles() {
        return givers.stream().map(Giver::role).filter(Objects::nonNull);
    }

    private Stream<Giver> giversOf(String type) {
        return all().flatMap(level -> level.givers.stream()).filter(giver -> giver.gives(type));
    }

    private boolean isSound() {
        return all().allMatch(level -> level.sound);
    }

    /** This level and those below it. */
    private Stream<PipelineScope> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(PipelineScope::all));
    }

    private PipelineScope top() {
        return parent == null ? this : parent.top();
    }
}
