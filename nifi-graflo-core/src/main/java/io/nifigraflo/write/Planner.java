package io.nifigraflo.write;

import io.nifigraflo.claim.Claim;
import io.nifigraflo.claim.ClaimRules;
import io.nifigraflo.claim.Element;
import io.nifigraflo.claim.Plan;
import io.nifigraflo.claim.Stamp;
import io.nifigraflo.claim.Subject;
import io.nifigraflo.claim.ValueDigest;
import io.nifigraflo.claim.Winner;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.ledger.ArrivalNotes;
import io.nifigraflo.store.OnExisting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out, from the claims on a subject and from what is stored, what the graph must undergo. It calls no store. */
final class Planner {
    private final ClaimRules rules;
    private final Winner winner;
    private final StoredElements stored;
    private final ArrivalNotes notes;
    private final Plan plan;

    Planner(Writer writer, StoredElements stored, ArrivalNotes notes, Plan plan) {
        rules = writer.rules();
        winner = writer.winner();
        this.stored = stored;
        this.notes = notes;
        this.plan = plan;
    }

    /** Decides which element stands for the subject. A slot's stored edges must have been read. */
    void choose(Contest contest) {
        if (!(contest.subject instanceof Subject.Slot slot)) {
            contest.shown = (Element) contest.subject;
            return;
        }
        List<Claim> claims = new ArrayList<>(contest.ofRows());
        claims.addAll(earlierTargets(contest, slot));
        claims.addAll(contest.arrived);
        Claim best = winner.ofSubject(claims);
        Standing standing = contest.standing;
        contest.shown = best == null
                ? null
                : claims.stream()
                        .map(Claim::element)
                        .filter(best.element()::equals)
                        .reduce((first, last) -> last)
                        .orElseThrow();
        if (standing != null && best != null && !best.element().equals(standing.shown)) {
            standing.shown = contest.shown;
            standing.isShared = false;
            standing.leftover.clear();
        }
    }

    /** An exclusive target that is stored has come before any record at hand. */
    private List<Claim> earlierTargets(Contest contest, Subject.Slot slot) {
        if (contest.arrived.isEmpty()
                || !rules.isExclusive(contest.arrived.getFirst().element())) {
            return contest.isTimed ? notes.ofTarget(slot) : List.of();
        }
        Set<Element> wanted = contest.arrived.stream().map(Claim::element).collect(Collectors.toSet());
        return stored.in(slot).stream()
                .map(Element.OfEdge::new)
                .max(Comparator.comparing(wanted::contains))
                .map(edge -> new Claim(edge, Fields.NONE, Stamp.Earlier.UNKNOWN))
                .stream()
                .toList();
    }

    /** Whether {@link #plan} must know what the graph holds of the element that is shown. */
    boolean compares(Contest contest, Element shown) {
        Standing standing = contest.standing;
        if (shown instanceof Element.OfVertex vertex && rules.of(vertex.type()).isSought()) {
            return true;
        }
        if (standing == null || (standing.claims.isEmpty() && !standing.isSwept)) {
            return contest.isTimed && rules.keepsFirst(shown);
        }
        return standing.wasKnown
                || standing.isDeleted
                || !standing.isGiven()
                || !standing.lacking.isEmpty()
                || (shown instanceof Element.OfEdge(Edge edge) && rules.of(edge).isShared());
    }

    void plan(Contest contest) {
        Element shown = contest.shown;
        Standing standing = contest.standing;
        // After a change of merge, the claims that have yet to move to their new subject have no say.
        if (shown != null
                && !(shown instanceof Element.Sought)
                && rules.subjectOf(shown).equals(contest.subject)) {
            List<Claim> ofRows = on(shown, contest.ofRows());
            List<Claim> arrived = standing != null && standing.isDeleted ? List.of() : on(shown, contest.arrived);
            if (standing != null && shown instanceof Element.OfEdge edge) {
                arrived = share(standing, edge, !ofRows.isEmpty(), arrived);
            }
            if (!ofRows.isEmpty() && standing != null) {
                planClaimed(contest, standing, shown, ofRows, arrived);
            } else if (!arrived.isEmpty()) {
                planArrived(contest, shown, arrived);
            }
            if (contest.subject instanceof Subject.Slot slot && !contest.rivals.isEmpty()) {
                replaceOthers(slot, (Element.OfEdge) shown, ofRows.isEmpty());
            }
        }
        if (standing != null && standing.isSwept && !standing.isGiven()) {
            sweep(standing);
        }
    }

    private static List<Claim> on(Element shown, List<Claim> claims) {
        return claims.isEmpty()
                        || !(shown instanceof Element.OfEdge)
                        || (claims.size() == 1 && claims.getFirst().element().equals(shown))
                ? claims
                : claims.stream().filter(claim -> claim.element().equals(shown)).toList();
    }

    /**
     * Notes whether a resource without {@code mirror} gives this edge too, now or before any mirror did. Returns those
     * of its claims that count.
     */
    private List<Claim> share(Standing standing, Element.OfEdge edge, boolean isClaimed, List<Claim> arrived) {
        boolean cameFirst = isClaimed
                && !standing.wasKnown
                && stored.get(edge) != null
                && rules.of(edge.edge()).isShared();
        boolean hadItsFirst = standing.isShared || cameFirst;
        standing.isShared = hadItsFirst || (!arrived.isEmpty() && (isClaimed || standing.wasKnown));
        if (!isClaimed || arrived.isEmpty() || !rules.keepsFirst(edge)) {
            return arrived;
        }
        return hadItsFirst ? List.of() : List.of(winner.first(arrived));
    }

    private void planArrived(Contest contest, Element shown, List<Claim> arrived) {
        List<Claim> sinceReplaced = sinceReplaced(contest, shown);
        if (!sinceReplaced.isEmpty()) {
            contest.rivals = rules.keepsFirst(shown) ? List.of(winner.first(sinceReplaced)) : sinceReplaced;
            plan.writes().add(new Plan.Write(shown, winner.values(contest.rivals), OnExisting.REPLACE));
            Optional.ofNullable(contest.standing).ifPresent(standing -> standing.leftover.clear());
            return;
        }
        contest.rivals = arrived;
        if (rules.keepsFirst(shown)) {
            planFirstVersion(contest, shown, arrived);
            return;
        }
        contest.rivals = withEarlier(contest, shown, arrived);
        Fields values = winner.values(contest.rivals);
        Standing standing = contest.standing;
        if (standing != null) {
            values.forEach((name, value) -> standing.leftover.remove(name));
        }
        plan.writes().add(new Plan.Write(shown, values, OnExisting.UPDATE));
    }

    /** The claims that came after another target had removed this edge with its values; none if no other came before them. */
    private List<Claim> sinceReplaced(Contest contest, Element shown) {
        if (!(contest.subject instanceof Subject.Slot) || contest.isTimed || rules.isExclusive(shown)) {
            return List.of();
        }
        int first = contest.arrived.size();
        while (first > 0 && contest.arrived.get(first - 1).element().equals(shown)) {
            first--;
        }
        return first == 0 ? List.of() : contest.arrived.subList(first, contest.arrived.size());
    }

    private List<Claim> withEarlier(Contest contest, Element shown, List<Claim> arrived) {
        return contest.isTimed && !rules.keepsFirst(shown)
                ? Stream.concat(notes.ofValues(shown).stream(), arrived.stream())
                        .toList()
                : arrived;
    }

    /** Its arrival is noted before the write, since a replay could no longer tell which edges were new. */
    private void planFirstVersion(Contest contest, Element edge, List<Claim> arrived) {
        boolean mayOvertake = contest.isTimed && stored.get(edge) != null;
        Claim first = winner.first(
                mayOvertake
                        ? Stream.concat(Stream.of(notes.ofFirstVersion(edge)), arrived.stream())
                                .toList()
                        : arrived);
        if (!(first.stamp() instanceof Stamp.Earlier)) {
            plan.writes().add(new Plan.Write(edge, first.values(), mayOvertake ? OnExisting.REPLACE : OnExisting.KEEP));
            if (contest.isTimed) {
                notes.noteFirstVersion(edge, ((Stamp.Arrived) first.stamp()).arrival());
            }
        }
    }

    private void planClaimed(
            Contest contest, Standing standing, Element shown, List<Claim> ofRows, List<Claim> arrived) {
        contest.rivals = arrived.isEmpty()
                ? ofRows
                : Stream.concat(ofRows.stream(), withEarlier(contest, shown, arrived).stream())
                        .toList();
        Fields before = stored.get(shown);
        if (before == null && arrived.isEmpty() && !standing.isGiven()) {
            return;
        }
        Fields values = winner.values(contest.rivals);
        ClaimRules.Rule rule = rules.of(shown);
        Set<String> cleared = before == null ? Set.of() : unclaimed(standing, rule, before, values);
        standing.leftover.removeIf(name -> standing.isGiven() || values.get(name) != null);
        Set<String> changed = before == null ? Set.of() : changed(before, stored.asStored(shown, values));
        boolean writes = before == null || !changed.isEmpty();
        if (writes || !cleared.isEmpty()) {
            Set<String> yields = before == null || !arrived.isEmpty() ? Set.of() : yields(changed, before, rule);
            plan.writes()
                    .add(new Plan.Write(
                            shown, writes ? values : null, OnExisting.UPDATE, cleared, yields, arrived.isEmpty()));
        }
    }

    private static Set<String> changed(Fields before, Fields now) {
        Set<String> changed = new HashSet<>();
        now.forEach((name, value) -> {
            if (!ValueDigest.same(value, before.get(name))) {
                changed.add(name);
            }
        });
        return changed;
    }

    private static Set<String> yields(Set<String> changed, Fields before, ClaimRules.Rule rule) {
        return changed.stream()
                .filter(name -> before.get(name) != null && rule.unique().contains(name) && !rule.identifies(name))
                .collect(Collectors.toSet());
    }

    /** The stored properties that must go. What a row has let go waits for the sweep, unless another row gives the element. */
    private static Set<String> unclaimed(Standing standing, ClaimRules.Rule rule, Fields before, Fields values) {
        Set<String> lacking = new HashSet<>(standing.lacking);
        standing.claims.forEach(claim -> lacking.addAll(claim.lacks()));
        Set<String> cleared = new HashSet<>();
        before.forEach((name, value) -> {
            boolean isLetGo = standing.isGiven() && standing.leftover.contains(name);
            boolean isOverruled = rule.isPlain(name) ? standing.isDeleted : lacking.contains(name);
            if (values.get(name) == null && !rule.identifies(name) && (isLetGo || isOverruled)) {
                cleared.add(name);
            }
        });
        return cleared;
    }

    /** A record without a mirror replaces nothing if the database refuses it, and nothing that is exclusive. */
    private void replaceOthers(Subject.Slot slot, Element.OfEdge shown, boolean arrivedAlone) {
        if (arrivedAlone && rules.isExclusive(shown)) {
            return;
        }
        for (Edge other : stored.in(slot)) {
            if (!other.key().equals(shown.id())) {
                plan.removals().add(new Plan.Removal(other, arrivedAlone ? shown : null));
            }
        }
    }

    /** For a subject that no row gives any more. A vertex is removed elsewhere, as that depends on what holds it. */
    private void sweep(Standing standing) {
        Element shown = standing.shown();
        Fields before = shown == null ? null : stored.get(shown);
        if (shown instanceof Element.OfEdge(Edge edge) && !standing.isShared) {
            plan.removals().add(new Plan.Removal(edge, null));
        } else if (shown != null && before != null) {
            ClaimRules.Rule rule = rules.of(shown);
            Set<String> cleared = new HashSet<>(standing.leftover);
            cleared.removeIf(name -> before.get(name) == null || rule.identifies(name));
            if (!cleared.isEmpty()) {
                plan.writes().add(new Plan.Write(shown, null, OnExisting.UPDATE, cleared, Set.of(), true));
            }
        }
        standing.leftover.clear();
    }
}
