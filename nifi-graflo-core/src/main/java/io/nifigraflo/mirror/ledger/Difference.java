package io.nifigraflo.mirror.ledger;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves claims between rows and elements in memory, and works out from the result what the graph must undergo. */
final class Difference {
    private final Ownership ownership;
    private final Map<String, String> storedElements;
    private final Map<String, Touched> touched = new LinkedHashMap<>();
    private final Map<String, @Nullable RowEntry> rows = new LinkedHashMap<>();

    /**
     * What decides the fate of a vertex that is let go.
     *
     * @param ownedTypes the types that some mirror owns. Vertices of other types are only ever written
     */
    record Ownership(Set<String> ownedTypes, boolean createsEndpoints) {}

    private static final class Touched {
        final Element element;
        final Map<String, Object> propertiesBefore;
        final Set<String> lacking = new HashSet<>();
        boolean wasGiven;
        boolean givenAnew;
        boolean pointedAtAnew;

        Touched(Element element) {
            this.element = element;
            propertiesBefore = element.properties();
            wasGiven = element.isHeld(Claim.Hold.GIVES);
        }
    }

    /** @param storedElements the ledger's entries for all elements that the rows held or will hold */
    Difference(Ownership ownership, Map<String, String> storedElements) {
        this.ownership = ownership;
        this.storedElements = storedElements;
    }

    /** Sets the entry that a row is to have; null removes it. */
    void put(String key, @Nullable RowEntry row) {
        rows.put(key, row);
    }

    /** The values that stand for an element now. */
    Map<String, Object> properties(Element.Subject subject) {
        return touch(subject.key(), subject).element.properties();
    }

    Claim claim(Element.Subject subject, Claim.Hold hold, Fields properties, Collection<String> lacking) {
        String key = subject.key();
        Touched one = touch(key, subject);
        one.element.add(hold, properties);
        one.lacking.addAll(lacking);
        one.givenAnew |= hold == Claim.Hold.GIVES;
        one.wasGiven |= hold == Claim.Hold.GIVES;
        one.pointedAtAnew |= hold == Claim.Hold.POINTS;
        Map<String, String> marks = new LinkedHashMap<>();
        properties.forEach((name, value) -> marks.put(name, Claim.mark(value)));
        return new Claim(key, hold, marks, false);
    }

    void release(Claim claim) {
        if (touched.containsKey(claim.element()) || storedElements.containsKey(claim.element())) {
            Touched one = touch(claim.element(), null);
            one.element.remove(claim);
            one.lacking.addAll(claim.values().keySet());
        }
    }

    private Touched touch(String key, Element.@Nullable Subject subject) {
        Touched one = touched.get(key);
        if (one == null) {
            String stored = storedElements.get(key);
            one = new Touched(stored != null ? Element.decode(stored) : new Element(Objects.requireNonNull(subject)));
            touched.put(key, one);
        }
        // A vertex that was only looked up has come without its identity.
        if (subject instanceof Element.OfVertex(Vertex vertex)
                && vertex.properties().size() > 0) {
            one.element.subject = subject;
        }
        return one;
    }

    Journal journal() {
        return new Journal(rows, touched.values().stream().map(this::step).toList());
    }

    private ElementStep step(Touched one) {
        Element element = one.element;
        boolean isOwned = !(element.subject instanceof Element.OfVertex(Vertex vertex))
                || ownership.ownedTypes().contains(vertex.type());
        if (!element.isHeld(Claim.Hold.GIVES)) {
            return new ElementStep(element, isOwned ? fateOfUngiven(one) : creation(one), Set.of());
        }
        Map<String, Object> properties = element.properties();
        if (!one.givenAnew && (!isOwned || properties.equals(one.propertiesBefore))) {
            return new ElementStep(element, ElementStep.Action.NONE, Set.of());
        }
        one.lacking.removeAll(properties.keySet());
        return new ElementStep(
                element, restoredOr(ElementStep.Action.WRITE, element), isOwned ? one.lacking : Set.of());
    }

    private ElementStep.Action fateOfUngiven(Touched one) {
        Element element = one.element;
        boolean isPointedAt = element.isHeld(Claim.Hold.POINTS);
        if (one.wasGiven && isPointedAt && ownership.createsEndpoints()) {
            return ElementStep.Action.STRIP;
        }
        if (one.wasGiven) {
            element.lostEdges = element.isHeld();
            return ElementStep.Action.REMOVE;
        }
        return element.isHeld() ? creation(one) : ElementStep.Action.REMOVE_IF_BARE;
    }

    private ElementStep.Action creation(Touched one) {
        return one.pointedAtAnew && one.element.isHeld(Claim.Hold.POINTS) && ownership.createsEndpoints()
                ? restoredOr(ElementStep.Action.CREATE, one.element)
                : ElementStep.Action.NONE;
    }

    private static ElementStep.Action restoredOr(ElementStep.Action action, Element element) {
        boolean lostEdges = element.lostEdges;
        element.lostEdges = false;
        return lostEdges ? ElementStep.Action.RESTORE : action;
    }
}
