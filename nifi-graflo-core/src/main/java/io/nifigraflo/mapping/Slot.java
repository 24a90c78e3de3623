package io.nifigraflo.mapping;

import io.nifigraflo.schema.Typing;
import org.jspecify.annotations.Nullable;

/** Where one step gets one property of a vertex from. */
record Slot(int field, Source source, Typing typing) {

    enum Source {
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

    @Nullable
    Object read(Frame frame) {
        return switch (source) {
            case MAPPED, FIELD -> frame.get(field);
            case OUTPUT_OR_COLUMN -> frame.offers(field) ? frame.take(field) : frame.column(field);
            case OUTPUT -> frame.offers(field) ? frame.take(field) : null;
            case NOWHERE -> null;
        };
    }

    boolean readsColumns() {
        return source != Source.OUTPUT && source != Source.NOWHERE;
    }

    boolean readsOutputs() {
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
