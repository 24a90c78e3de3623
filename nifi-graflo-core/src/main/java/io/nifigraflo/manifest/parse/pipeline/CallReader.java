package io.nifigraflo.manifest.parse.pipeline;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.function.Arity;
import io.nifigraflo.function.Functions;
import io.nifigraflo.function.TransformFunction;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.manifest.parse.language.Declared;
import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a transform's {@code call}, laid over the named transform that it uses. */
public final class CallReader {
    private static final List<String> ON_VALUES = List.of("input", "output", "input_groups", "output_groups", "dress");

    /** Keys that exclude each other. A call's own key displaces the other in a named transform. */
    private static final List<List<String>> RIVALS = List.of(
            List.of("use", "module"),
            List.of("input", "input_groups"),
            List.of("output", "output_groups"),
            List.of("dress", "output"),
            List.of("dress", "input_groups"),
            List.of("dress", "output_groups"));

    private final Declared<Section> named = new Declared<>("transform");
    private final boolean gstl;

    /** @param arity null if the call has no function, and hands values on as they are */
    private record Callee(
            String name,
            TransformFunction function,
            @Nullable Arity arity) {}

    public CallReader(Section ingestionModel, boolean gstl) {
        this.gstl = gstl;
        named.readAll(ingestionModel.get("transforms"), Shape.NAMED_TRANSFORM, (name, written) -> {
            Section section = withoutDefaults(written);
            checkOwnKeys(section);
            return section;
        });
        if (!ingestionModel.isIntact()) {
            named.markIncomplete();
        }
    }

    /**
     * The step, or null if it has a mistake.
     *
     * @param nested whether it lies below a descend, where a scalar item may be its argument
     */
    @Nullable
    public Step read(Section written, boolean nested) {
        // Without gstl, an empty value in a call displaces that of the transform which it uses.
        Section own = gstl || !written.has("use") ? withoutDefaults(written) : written;
        int before = own.problems().reports();
        checkOwnKeys(own);
        Section call = own;
        if (own.has("use")) {
            String name = named.name(own.get("use"));
            if (name == null || !named.isSound(name)) {
                return null;
            }
            call = own.over(named.get(name), key -> !isDisplaced(key, own));
        }
        Callee callee = own.problems().reports() == before && call.isIntact() ? callee(call) : null;
        if (callee == null) {
            return null;
        }
        if (isOnKeys(call)) {
            return onKeys(call, callee);
        }
        if (!selectsAllKeys(call.get("keys"))) {
            call.refuse("needs target: keys", "keys");
        }
        return call.has("dress") ? dress(call, callee) : onValues(call, callee, nested);
    }

    /** GraFlo's dumps write these out even where they are empty. */
    private static Section withoutDefaults(Section section) {
        return section.withoutUnset("params", "input_groups", "output_groups")
                .withoutUnset(Stream.of("input", "output")
                        .filter(key -> section.get(key).isList())
                        .toArray(String[]::new));
    }

    private static boolean selectsAllKeys(Node keys) {
        if (!keys.isMap()) {
            return false;
        }
        Section selection = keys.section(Shape.KEY_SELECTION);
        return !selection.isSet("names")
                && (!selection.has("mode") || "all".equals(selection.get("mode").literal()));
    }

    /** Checks what does not depend on the other layer, so that a named transform is checked though nothing uses it. */
    private static void checkOwnKeys(Section section) {
        for (List<String> rivals : RIVALS) {
            if (section.has(rivals.getFirst())) {
                section.refuse("cannot be used with " + rivals.getFirst(), rivals.getLast());
            }
        }
        if (section.has("use") && !section.has("module")) {
            section.refuse("cannot be used with use", "foo");
        } else if (!section.has("use") && (section.has("module") || section.has("foo"))) {
            arity(section);
        }
        Params.read(section.get("params"));
        Invocations.checkForms(section);
        if (section.has("dress")) {
            Section dress = section.get("dress").section(Shape.DRESS);
            String key = dress.required("key").text();
            if (Objects.equals(key, dress.required("value").text()) && key != null) {
                dress.report("key and value need different names");
            }
        }
        if (isOnKeys(section)) {
            section.refuse("cannot be used with target: keys", ON_VALUES.toArray(String[]::new));
        }
    }

    private static boolean isDisplaced(String key, Section own) {
        if (own.has("target") && (isOnKeys(own) ? ON_VALUES.contains(key) : key.equals("keys"))) {
            return true;
        }
        return (own.has("input_groups") && key.equals("output"))
                || (own.has("input") && key.equals("output_groups"))
                || RIVALS.stream()
                        .filter(rivals -> rivals.contains(key) && !rivals.contains("use"))
                        .anyMatch(rivals -> rivals.stream().anyMatch(own::has));
    }

    private static boolean isOnKeys(Section section) {
        return "keys".equals(section.get("target").word("values", "keys"));
    }

    private static @Nullable Arity arity(Section section) {
        String module = section.required("module").text();
        String name = section.required("foo").text();
        try {
            return module == null || name == null ? null : Functions.arity(module, name);
        } catch (BadValueException e) {
            section.get("foo").report(String.valueOf(e.getMessage()));
            return null;
        }
    }

    private static @Nullable Callee callee(Section call) {
        String module = call.get("module").text();
        String name = call.get("foo").text();
        if (module == null || name == null) {
            if (Params.read(call.get("params")).size() > 0) {
                call.refuse("needs a function: module and foo, or use", "params");
                return null;
            }
            return new Callee("copy", TransformFunction.IDENTITY, null);
        }
        try {
            return new Callee(name, Functions.resolve(module, name, Params.read(call.get("params"))), arity(call));
        } catch (BadValueException e) {
            call.get("params").report(String.valueOf(e.getMessage()));
            return null;
        }
    }

    private static Step onKeys(Section call, Callee callee) {
        call.refuse("cannot be used with target: keys", ON_VALUES.toArray(String[]::new));
        refuseStrategy(call, "target: keys");
        if (callee.arity() == null) {
            call.report("target: keys needs a function: module and foo, or use");
        }
        checkArity(call, callee, 1);
        Node keys = call.get("keys");
        if (!keys.isMap()) {
            return new Step.CallOnKeys(
                    callee.name(), callee.function(), Node.texts(keys.oneOrMore()), !keys.isPresent());
        }
        Section selection = keys.section(Shape.KEY_SELECTION);
        String mode = selection.has("mode") ? selection.get("mode").word("all", "include", "exclude") : "all";
        List<String> names = Node.texts(selection.get("names").oneOrMore());
        if ("all".equals(mode) && !names.isEmpty()) {
            selection.lacks("names needs mode: include or mode: exclude");
        } else if (mode != null && !mode.equals("all")) {
            selection.required("names");
        }
        return new Step.CallOnKeys(callee.name(), callee.function(), names, !"include".equals(mode));
    }

    private static @Nullable Step dress(Section call, Callee callee) {
        refuseStrategy(call, "dress");
        Section dress = call.get("dress").section(Shape.DRESS);
        String key = dress.get("key").text();
        String value = dress.get("value").text();
        List<String> inputs = Node.texts(call.get("input").oneOrMore());
        if (inputs.size() != 1 || key == null || value == null) {
            call.report("dress needs exactly one input");
            return null;
        }
        checkArity(call, callee, 1);
        return new Step.Dress(callee.name(), callee.function(), inputs.getFirst(), key, value);
    }

    private static Step onValues(Section call, Callee callee, boolean nested) {
        Invocations.Strategy strategy = Invocations.strategy(call);
        Arity arity = callee.arity();
        List<Step.Invocation> invocations = Invocations.read(call, arity == null);
        boolean takesRecord = strategy == Invocations.Strategy.ALL;
        for (Step.Invocation invocation : invocations) {
            int inputs = invocation.inputs().size();
            if (inputs > 0 || takesRecord) {
                checkArity(call, callee, Math.max(1, inputs));
            } else if (arity == null || arity.min() > 0) {
                if (nested) {
                    checkArity(call, callee, 1);
                } else {
                    call.report("the call needs an input; only below a descend can a list's item stand in for it");
                }
            }
        }
        return new Step.Call(callee.name(), callee.function(), invocations, takesRecord);
    }

    private static void refuseStrategy(Section call, String reason) {
        if (Invocations.strategy(call) != Invocations.Strategy.SINGLE) {
            call.refuse("cannot be used with " + reason, "strategy");
        }
    }

    private static void checkArity(Section call, Callee callee, int inputs) {
        Arity arity = callee.arity();
        int min = arity == null ? 1 : arity.min();
        int max = arity == null ? 1 : arity.max();
        if (inputs < min || inputs > max) {
            int bound = inputs < min ? min : max;
            String wanted = (min == max ? "" : inputs < min ? "at least " : "at most ")
                    + bound
                    + (bound == 1 ? " input" : " inputs");
            call.report(callee.name() + " takes " + wanted + ", but gets " + inputs
                    + (max == 1 && inputs > 1 ? "; to call it on each, add strategy: each" : ""));
        }
    }
}
