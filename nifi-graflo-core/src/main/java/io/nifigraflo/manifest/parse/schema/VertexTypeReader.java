package io.nifigraflo.manifest.parse.schema;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.parse.language.FilterReader;
import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads one vertex type, with its identities. */
final class VertexTypeReader {
    private static final List<String> GENERATED_IDENTITY = List.of("id");

    private final Section section;
    private final PropertySet properties;
    private final boolean propertiesSound;
    private final boolean gstl;

    VertexTypeReader(Section section, boolean gstl) {
        this.gstl = gstl;
        int before = section.problems().reports();
        this.section = section;
        this.properties = PropertySet.ofVertex(section.get("properties"));
        this.propertiesSound = section.problems().reports() == before;
    }

    VertexDeclaration read(String name, boolean identityFromAll) {
        IdentitySource source = identitySource();
        List<String> identity =
                source instanceof IdentitySource.Natural ? naturalIdentity(identityFromAll) : generatedIdentity(source);
        Map<String, List<String>> secondary = secondaryIdentities();
        if (source instanceof IdentitySource.Blank && !secondary.isEmpty()) {
            section.refuse("cannot be used on a blank type", "secondary_identities");
        }
        if (!identity.isEmpty() && !identity.equals(List.of(VertexKeys.KEY_FIELD))) {
            properties.refuseKey();
        }
        List<Filter> filters = FilterReader.readAll(section.get("filters"));
        SchemaReader.checkDocumentation(section, Shape.SEMANTICS);
        return new VertexDeclaration(
                name, section.get("name"), properties.toList(), identity, source, secondary, filters);
    }

    private IdentitySource identitySource() {
        Map<String, IdentitySource> modes = new LinkedHashMap<>();
        if (section.has("identity_funnel")) {
            modes.put("identity_funnel", funnel(section.get("identity_funnel").section(Shape.FUNNEL)));
        }
        Node hashed = section.get("hash_identity_properties");
        List<String> fields = hashed.names();
        if (!fields.isEmpty() || (hashed.isPresent() && !hashed.isList())) {
            properties.addIdentifying(fields, hashed);
            modes.put(
                    "hash_identity_properties",
                    new IdentitySource.Digest(List.of(new IdentitySource.Branch(null, fields, List.of())), gstl));
        }
        if (section.get("blank").flag(false)) {
            modes.put("blank", new IdentitySource.Blank());
        }
        if (section.get("assigned").flag(false)) {
            modes.put("assigned", new IdentitySource.Assigned());
        }
        if (modes.size() > 1) {
            section.report(String.join(" and ", modes.keySet()) + " exclude each other; keep one");
        }
        return modes.values().stream().findFirst().orElseGet(IdentitySource.Natural::new);
    }

    private IdentitySource funnel(Section funnel) {
        funnel.get("digest").word("sha256");
        boolean labelled = funnel.get("include_branch_id").flag(true);
        Node list = funnel.required("branches");
        if (list.isList() && list.items().isEmpty()) {
            list.report("must not be empty");
        }
        Set<String> ids = new HashSet<>();
        List<IdentitySource.Branch> branches = new ArrayList<>();
        for (Node item : list.items()) {
            Section branch = item.section(Shape.BRANCH);
            String id = branch.required("id").text();
            if (id != null && !ids.add(id)) {
                branch.get("id").report("the branch " + quoted(id) + " is declared twice");
            }
            List<String> fields = branch.required("fields").someNames();
            properties.addIdentifying(fields, branch.get("fields"));
            Node condition = branch.get("when_all_present");
            List<String> needed = condition.isPresent() ? condition.someNames() : fields;
            needed.stream()
                    .filter(field -> !fields.isEmpty() && !fields.contains(field))
                    .forEach(field -> condition.report(
                            quoted(field) + " is not among the branch's fields" + Names.suggestion(field, fields)));
            branches.add(new IdentitySource.Branch(labelled ? id : null, fields, needed));
        }
        return new IdentitySource.Digest(List.copyOf(branches), gstl);
    }

    private List<String> naturalIdentity(boolean fromAll) {
        Node node = section.get("identity");
        List<String> identity = node.names();
        if (node.isPresent() && !(node.isList() && node.items().isEmpty())) {
            properties.addIdentifying(identity, node);
            return identity;
        }
        List<String> all = properties.toList().stream().map(Property::name).toList();
        if (!propertiesSound || !section.isIntact()) {
            return List.of();
        }
        if (!fromAll || all.isEmpty()) {
            section.report("the type needs an identity, such as identity: [id]");
            return List.of();
        }
        properties.addIdentifying(all, section.get("properties"));
        return all;
    }

    private List<String> generatedIdentity(IdentitySource source) {
        Node node = section.get("identity");
        List<String> written = node.names();
        List<String> identity = written.isEmpty() ? GENERATED_IDENTITY : written;
        ValueType type = properties.typeOf(identity.getFirst());
        if (identity.size() > 1) {
            node.report("a generated id goes into one field, so the identity must name exactly one");
        } else if (type != null && !type.list() && !canHold(type.scalar(), source)) {
            section.get("properties")
                    .report(quoted(identity.getFirst()) + " holds the generated id, so it cannot be " + type.scalar());
        }
        properties.addIdentifying(identity, node);
        return identity;
    }

    private static boolean canHold(ValueType.Scalar type, IdentitySource source) {
        return type == ValueType.Scalar.STRING
                || (type == ValueType.Scalar.UUID && !(source instanceof IdentitySource.Digest));
    }

    private Map<String, List<String>> secondaryIdentities() {
        Map<String, List<String>> byName = new LinkedHashMap<>();
        List<Node> items = section.get("secondary_identities").items();
        for (int i = 0; i < items.size(); i++) {
            Node item = items.get(i);
            String name = "secondary_" + i;
            Node fieldsNode = item;
            if (item.isMap()) {
                Section named = item.section(Shape.SECONDARY_IDENTITY);
                name = Objects.requireNonNullElse(named.get("name").text(), name);
                fieldsNode = named.required("fields");
            }
            List<String> fields = fieldsNode.isList() ? fieldsNode.someNames() : Node.texts(fieldsNode.oneOrMore());
            properties.addIdentifying(fields, fieldsNode);
            if (byName.putIfAbsent(name, fields) != null) {
                item.report("the secondary identity " + quoted(name) + " is declared twice");
            }
        }
        return byName;
    }
}
