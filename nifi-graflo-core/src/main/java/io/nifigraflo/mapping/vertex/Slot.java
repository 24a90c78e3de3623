package io.nifigraflo.mapping.vertex;

import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.schema.Typing;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where one step gets one property of a vertex from. It learns of its rivals once all steps are compiled. */
public final class Slot {
    private final int field;
    private final Source source;
    private final Purpose purpose;
    private final Typing typing;
    private List<Claim> claims = List.of();
    private boolean contested;

    public enum Source {
        /** The field that {@code from} names. */
        MAPPED,
        /** The field of the property's name, as a router sees it. */
        FIELD,
        /** A transform's output of that name, which is then used up, or else the column. */
        OUTPUT_OR_COLUMN,
        /** Only such an output. */
        OUTPUT,
        NOWHERE
    }

    public enum Purpose {
        /** It identifies the vertex, or belongs to an end that is looked up. */
        FINDS,
        /** It holds an id that is generated unless the record brings one. */
        OVERRIDES_ID,
        DESCRIBES
    }

    /** Another step's {@code from} takes this field, at the places for which the claim holds. */
    public record Claim(int field, Predicate<Frame> holds) {}

    Slot(int field, Source source, Purpose purpose, Typing typing) {
        this.field = field;
        this.source = source;
        this.purpose = purpose;
        this.typing = typing;
    }

    public int field() {
        return field;
    }

    public Source source() {
        return source;
    }

    public Purpose purpose() {
        return purpose;
    }

    Typing typing() {
        return typing;
    }

    public void share(List<Claim> othersClaims) {
        claims = List.copyOf(othersClaims);
        contested = true;
    }

    /** Whether it copies by name a field that another step may read too. */
    boolean isContested() {
        return contested;
    }

    @Nullable
    Object read(Frame frame) {
        if (isClaimed(frame)) {
            // The claim is then on the output, and leaves the column of the same name.
            return source == Source.OUTPUT_OR_COLUMN && frame.isDerived(field) ? frame.column(field) : null;
        }
        return switch (source) {
            case MAPPED, FIELD -> frame.get(field);
            case OUTPUT_OR_COLUMN -> frame.offers(field) ? frame.take(field) : frame.column(field);
            case OUTPUT -> frame.offers(field) ? frame.take(field) : null;
            case NOWHERE -> null;
        };
    }

    public boolean mayBeClaimed() {
        return !claims.isEmpty();
    }

    boolean isClaimed(Frame frame) {
        for (int i = 0; i < claims.size(); i++) {
            Claim claim = claims.get(i);
            if (frame.isSameField(field, frame, claim.field()) && claim.holds().test(frame)) {
                return true;
            }
        }
        return false;
    }

    public boolean copiesByName() {
        return source != Source.MAPPED && source != Source.NOWHERE;
    }

    public boolean readsColumns() {
        return source != Source.OUTPUT && source != Source.NOWHERE;
    }

    public boolean readsOutputs() {
        return source != Source.NOWHERE;
    }

    /** What {@code dress} has for this slot, if anything. */
    @Nullable
    Object read(Frame.Dressed dressed) {
        if (!readsOutputs()) {
            return null;
        }
        return field == dressed.keyField() ? dressed.key() : field == dressed.valueField() ? dressed.value() : null;
    }
}
