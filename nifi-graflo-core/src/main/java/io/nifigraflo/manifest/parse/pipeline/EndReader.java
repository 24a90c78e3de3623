package io.nifigraflo.manifest.parse.pipeline;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.Step;
import io.nifigraflo.manifest.parse.language.Declared;
import io.nifigraflo.manifest.parse.schema.VertexDeclaration;
import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of an edge step that say which vertices are its source or its target. */
final class EndReader {
    private final Section section;
    private final Declared<VertexDeclaration> types;
    private final PipelineScope level;

    /** @param types those that the end may have */
    record Resolved(Step.End end, Set<String> types) {
        Resolved(Step.End end, List<VertexDeclaration> candidates) {
            this(end, candidates.stream().map(VertexDeclaration::name).collect(Collectors.toSet()));
        }

        boolean mayBe(String type) {
            return types.contains(type);
        }
    }

    EndReader(Section section, Declared<VertexDeclaration> types, PipelineScope level) {
        this.section = section;
        this.types = types;
        this.level = level;
    }

    /** @param side {@code source} or {@code target} */
    @Nullable
    Resolved read(String side) {
        Node typeNode = section.get(side);
        Node roleNode = section.get(side + "_role");
        Node match = section.get(side + "_match");
        List<String> within = Stream.concat(location("match"), location("match_" + side))
                .distinct()
                .toList();
        List<String> outside = Node.texts(section.get("exclude_" + side).oneOrMore());
        if (typeNode.isPresent() && roleNode.isPresent()) {
            roleNode.report("the " + side + " is either a type or a role; keep one");
            return null;
        }
        if (!typeNode.isPresent() && !roleNode.isPresent()) {
            section.lacks("the edge needs " + side + " (a type) or " + side + "_role");
        }
        VertexDeclaration type = types.find(typeNode);
        if (type != null) {
            level.useType(type.name(), typeNode);
            List<VertexDeclaration> candidates = List.of(type);
            return new Resolved(
                    new Step.End(type.name(), null, within, outside, secondaryIdentities(match, candidates)),
                    candidates);
        }
        String role = roleNode.text();
        List<PipelineScope.Giver> givers = role == null ? List.of() : level.useRole(role, roleNode);
        if (givers.isEmpty()) {
            return null;
        }
        List<VertexDeclaration> candidates =
                givers.stream().flatMap(giver -> giver.types().stream()).toList();
        boolean among = givers.stream().anyMatch(giver -> giver.mode() == PipelineScope.Mode.AMONG);
        if (among && section.isSet("emit_inverse")) {
            section.refuse("cannot be used with an end from among, whose type is not known yet", "emit_inverse");
        }
        if (among && asksForSecondary(match)) {
            match.report("an end from among is found by its identity, not by a secondary one");
            return null;
        }
        return new Resolved(
                new Step.End(null, role, within, outside, secondaryIdentities(match, candidates)), candidates);
    }

    private Stream<String> location(String key) {
        Node node = section.get(key);
        List<String> names = Node.texts(node.oneOrMore());
        names.forEach(name -> level.useLocation(name, node));
        return names.stream();
    }

    private static boolean asksForSecondary(Node match) {
        return match.isPresent() && !(match.isScalar() && "identity".equals(match.literal()));
    }

    /** One selector counts for every type that the end may have. A map gives some of them one each. */
    private Map<String, List<String>> secondaryIdentities(Node match, List<VertexDeclaration> candidates) {
        Map<String, List<String>> byType = new LinkedHashMap<>();
        if (!match.isMap()) {
            List<String> fields = secondaryIdentity(match, candidates);
            if (fields != null) {
                candidates.forEach(type -> byType.put(type.name(), fields));
            }
            return byType;
        }
        if (match.entries().isEmpty()) {
            match.report("must not be empty");
        }
        match.entries().forEach((name, selector) -> {
            VertexDeclaration type = types.find(name, selector);
            if (type != null && !candidates.contains(type)) {
                selector.report("this end never has the type " + quoted(name));
            } else if (type != null && selector.isMap()) {
                selector.expected("a secondary identity's name or fields");
            } else if (type != null) {
                byType.putAll(secondaryIdentities(selector, List.of(type)));
            }
        });
        return byType;
    }

    private @Nullable List<String> secondaryIdentity(Node match, List<VertexDeclaration> candidates) {
        if (!asksForSecondary(match)) {
            return null;
        }
        int before = section.problems().reports();
        List<String> written = match.isList() ? match.someNames() : Node.texts(List.of(match));
        if (section.problems().reports() > before
                || !candidates.stream().allMatch(type -> types.isSound(type.name()))) {
            return null;
        }
        List<List<String>> found = candidates.stream()
                .flatMap(type -> match.isList() ? byFields(type, written) : byName(type, written.getFirst()))
                .distinct()
                .toList();
        if (found.size() == 1) {
            return found.getFirst();
        }
        if (found.size() > 1) {
            match.report("this could be any of the secondary identities " + found + "; name one, or list its fields");
        } else if (!match.isList() || candidates.stream().noneMatch(type -> sameFields(type.identity(), written))) {
            List<String> names = Stream.concat(
                            candidates.stream().flatMap(type -> type.secondaryIdentities().keySet().stream()),
                            Stream.of("identity"))
                    .distinct()
                    .toList();
            match.report(Spelling.unknown("secondary identity", String.join(", ", written), names));
        }
        return null;
    }

    private static Stream<List<String>> byName(VertexDeclaration type, String name) {
        List<String> named = type.secondaryIdentities().get(name);
        if (named != null) {
            return Stream.of(named);
        }
        return name.equals("secondary") ? type.secondaryIdentities().values().stream() : byFields(type, List.of(name));
    }

    private static Stream<List<String>> byFields(VertexDeclaration type, List<String> fields) {
        return type.secondaryIdentities().values().stream()
                .filter(identity -> sameFields(identity, fields))
                .limit(1);
    }

    private static boolean sameFields(List<String> some, List<String> others) {
        return Set.copyOf(some).equals(Set.copyOf(others));
    }
}
