package io.nifigraflo.processors;

import io.nifigraflo.text.NameTable;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** The user-defined properties, each of which sends some types or relations to a relationship of its own. */
final class Branches {
    private final Map<String, Relationship> byMember = new HashMap<>();
    private final List<ValidationResult> faults = new ArrayList<>();

    /** The members are the manifest's types or relations; {@code what} is the word for one of them. */
    Branches(
            Map<PropertyDescriptor, String> properties,
            Collection<String> members,
            String what,
            Set<Relationship> builtIn) {
        NameTable<String> known =
                new NameTable<>(members.stream().collect(Collectors.toMap(Function.identity(), Function.identity())));
        properties.forEach((property, list) -> {
            if (!property.isDynamic() || list == null) {
                return;
            }
            Relationship branch = relationship(property.getName());
            if (builtIn.contains(branch)) {
                fault(branch, "that is the name of a built-in relationship");
            }
            for (String name : known.find(list) != null ? List.of(list) : List.of(list.split(",", -1))) {
                String member = known.find(name.strip());
                Relationship earlier = member == null ? null : byMember.put(member, branch);
                if (member == null) {
                    fault(
                            branch,
                            "the manifest has no " + what + " " + Names.quoted(name.strip()) + known.suggestion(name));
                } else if (earlier != null && !earlier.equals(branch)) {
                    fault(branch, Names.quoted(member) + " already goes to " + Names.quoted(earlier.getName()));
                }
            }
        });
    }

    static Relationship relationship(String name) {
        return new Relationship.Builder()
                .name(name)
                .description("What the user-defined property of this name lists.")
                .build();
    }

    private void fault(Relationship branch, String explanation) {
        faults.add(ManifestProperty.invalid(branch.getName(), explanation));
    }

    List<ValidationResult> faults() {
        return faults;
    }

    Relationship route(@Nullable String member, Relationship otherwise) {
        return member == null ? otherwise : byMember.getOrDefault(member, otherwise);
    }
}
