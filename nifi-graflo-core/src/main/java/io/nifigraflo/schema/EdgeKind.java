package io.nifigraflo.schema;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Property;
import java.util.HashMap;
import java.util.Map;

/** An edge type, made ready for typing values. */
public final class EdgeKind {
    private final EdgeType declared;
    private final Map<String, Typing> typings = new HashMap<>();

    EdgeKind(EdgeType declared) {
        this.declared = declared;
        for (Property property : declared.properties()) {
            typings.put(property.name(), new Typing(property));
        }
    }

    public EdgeType declared() {
        return declared;
    }

    public boolean declares(String property) {
        return typings.containsKey(property);
    }

    public Typing typing(String property) {
        Typing typing = typings.get(property);
        return typing != null ? typing : Typing.untyped(property);
    }
}
