package io.nifigraflo.function;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function before its parameters are bound. */
record Definition(String name, Arity arity, List<String> parameters, Function<Parameters, TransformFunction> binder) {

    /** A function of one input. */
    static Definition of(String name, Function<Parameters, TransformFunction> binder, String... parameters) {
        return new Definition(name, Arity.ONE, List.of(parameters), binder);
    }

    /** A function of one text, without parameters. */
    static Definition ofText(String name, Function<String, @Nullable Object> function) {
        return of(name, unused -> Inputs.onText(function));
    }

    TransformFunction bind(Fields given) {
        for (String parameter : given.names().asList()) {
            if (!parameters.contains(parameter)) {
                throw new BadValueException(name + " has no parameter " + Names.quoted(parameter)
                        + (parameters.isEmpty() ? "; it takes none" : Functions.choices(parameter, parameters)));
            }
        }
        try {
            return binder.apply(new Parameters(given));
        } catch (BadValueException e) {
            throw e.at(name);
        }
    }
}
