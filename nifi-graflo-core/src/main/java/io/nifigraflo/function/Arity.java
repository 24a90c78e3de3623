package io.nifigraflo.function;

/**
 * How many inputs a function takes.
 *
 * @param max {@link Integer#MAX_VALUE} for any number
 */
public record Arity(int min, int max) {
    static final Arity ONE = new Arity(1, 1);

    public boolean allows(int inputs) {
        return inputs >= min && inputs <= max;
    }
}
