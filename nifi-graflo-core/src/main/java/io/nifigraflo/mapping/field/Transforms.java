package io.nifigraflo.mapping.field;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Fault;
import io.nifigraflo.function.TransformFunction;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles a resource's casts and transform steps into changes to a frame. */
public final class Transforms {
    private final Resource resource;
    private final FieldTable fields;

    public Transforms(Resource resource, FieldTable fields) {
        this.resource = resource;
        this.fields = fields;
    }

    public List<Consumer<Frame>> casts() {
        List<Consumer<Frame>> casts = new ArrayList<>();
        resource.casts().forEach((name, cast) -> {
            int field = fields.named(name);
            casts.add(frame -> {
                Object value = frame.column(field);
                try {
                    if (!Values.isAbsent(value)) {
                        frame.replace(field, cast.apply(Collections.singletonList(value), frame.decimalMark()));
                    }
                } catch (BadValueException e) {
                    throw Fault.badValue(name, e).rejection();
                }
            });
        });
        return casts;
    }

    public List<Consumer<Frame>> of(List<Step> pipeline) {
        List<Consumer<Frame>> transforms = new ArrayList<>();
        for (Step step : pipeline) {
            switch (step) {
                case Step.Guarded guarded -> transforms.add(guarded(guarded));
                case Step.Rename rename -> transforms.add(rename(rename));
                case Step.Call call -> call.invocations().forEach(each -> transforms.add(call(call, each)));
                case Step.Dress dress -> transforms.add(dress(dress));
                case Step.CallOnKeys keys -> transforms.add(callOnKeys(keys));
                default -> {}
            }
        }
        return transforms;
    }

    /** Whether a transform of this level may give, change or remove a field of this name. */
    public static boolean changes(List<Step> pipeline, String name) {
        return pipeline.stream()
                .map(Step::unguarded)
                .flatMap(step -> switch (step) {
                    case Step.Rename rename ->
                        Stream.concat(rename.newNames().keySet().stream(), rename.newNames().values().stream());
                    case Step.Call call -> call.invocations().stream().flatMap(each -> each.outputs().stream());
                    case Step.CallOnKeys keys -> Stream.of(name);
                    default -> Stream.<String>empty();
                })
                .map(Names::loose)
                .anyMatch(FieldPath.suppliers(name).map(Names::loose).toList()::contains);
    }

    private Consumer<Frame> guarded(Step.Guarded step) {
        int field = fields.named(step.field());
        List<Consumer<Frame>> parts = of(List.of(step.transform()));
        return frame -> {
            if (frame.get(field) instanceof String text && step.texts().contains(text)) {
                parts.forEach(part -> part.accept(frame));
            }
        };
    }

    private Consumer<Frame> rename(Step.Rename step) {
        int[] from = step.newNames().keySet().stream().mapToInt(fields::named).toArray();
        int[] to = step.newNames().values().stream().mapToInt(fields::implied).toArray();
        return frame -> {
            if (!(frame.value() instanceof Fields) && to.length == 1 && !frame.has(from[0])) {
                frame.output(to[0], frame.value());
                return;
            }
            // All are read before any is written, so that two names can swap.
            @Nullable Object[] values = new Object[from.length];
            boolean[] present = new boolean[from.length];
            for (int i = 0; i < from.length; i++) {
                present[i] = hasInput(frame, from[i], "rename");
                values[i] = frame.get(from[i]);
                frame.remove(from[i]);
            }
            for (int i = 0; i < to.length; i++) {
                if (present[i]) {
                    frame.output(to[i], Values.isAbsent(values[i]) && frame.offers(to[i]) ? null : values[i]);
                }
            }
        };
    }

    private Consumer<Frame> call(Step.Call step, Step.Invocation invocation) {
        int[] inputs = invocation.inputs().stream().mapToInt(fields::named).toArray();
        int[] outputs = invocation.outputs().stream().mapToInt(fields::implied).toArray();
        boolean[] inPlace = new boolean[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            inPlace[i] = invocation.inputs().contains(invocation.outputs().get(i));
        }
        TransformFunction function = step.function();
        String what = step.name() + on(invocation.inputs());
        return frame -> {
            List<@Nullable Object> arguments = arguments(step, inputs, frame);
            if (arguments == null) {
                return;
            }
            @Nullable Object[] results = spread(apply(what, function, frame, arguments), outputs.length);
            boolean ofNothing = function.acceptsAbsent() && arguments.stream().allMatch(Objects::isNull);
            for (int i = 0; i < outputs.length; i++) {
                frame.markDefault(outputs[i], ofNothing);
                if (inPlace[i]) {
                    frame.replace(outputs[i], results[i]);
                }
                frame.output(outputs[i], results[i]);
            }
        };
    }

    /** Null if the record lacks an input, which leaves the step out. */
    private @Nullable List<@Nullable Object> arguments(Step.Call step, int[] inputs, Frame frame) {
        boolean onItem = !(frame.value() instanceof Fields) && (inputs.length == 0 || !frame.has(inputs[0]));
        if (onItem) {
            return Collections.singletonList(orNull(frame.value()));
        }
        if (step.takesRecord()) {
            return Collections.singletonList(frame.current());
        }
        boolean tolerant = step.function().acceptsAbsent();
        @Nullable Object[] arguments = new Object[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            if (!hasInput(frame, inputs[i], step.name()) && !tolerant) {
                return null;
            }
            Object value = frame.get(inputs[i]);
            arguments[i] = Values.isAbsent(value) && !step.function().takesEmptyText() ? null : value;
        }
        if (inputs.length == 0 && !tolerant) {
            return null;
        }
        return Arrays.<@Nullable Object>asList(arguments);
    }

    private static @Nullable Object[] spread(@Nullable Object result, int outputs) {
        List<?> several = result instanceof TransformFunction.Tuple tuple
                ? tuple.values()
                : outputs > 1 && result instanceof List<?> list ? list : null;
        if (several != null) {
            return Arrays.copyOf(several.toArray(), outputs);
        }
        @Nullable Object[] results = new Object[outputs];
        if (outputs > 0) {
            results[outputs - 1] = result;
        }
        return results;
    }

    private Consumer<Frame> dress(Step.Dress step) {
        int input = fields.named(step.input());
        int keyField = fields.implied(step.key());
        int valueField = fields.implied(step.value());
        TransformFunction function = step.function();
        String what = step.name() + on(List.of(step.input()));
        return frame -> {
            if (hasInput(frame, input, "dress")) {
                Object result = apply(what, function, frame, Collections.singletonList(orNull(frame.get(input))));
                Object value = orNull(spread(result, 1)[0]);
                if (value != null) {
                    frame.dress(new Frame.Dressed(keyField, step.input(), valueField, value));
                }
            }
        };
    }

    private Consumer<Frame> callOnKeys(Step.CallOnKeys step) {
        Set<String> listed = step.keys().stream().map(Names::loose).collect(Collectors.toSet());
        TransformFunction function = step.function();
        String what = step.name() + " on a field's name";
        return frame -> {
            Fields current = frame.current();
            for (int i = 0; i < current.size(); i++) {
                String name = current.names().get(i);
                if (listed.contains(Names.loose(name)) != step.exclude()
                        && apply(what, function, frame, Collections.singletonList(name)) instanceof String newName
                        && fields.find(newName) != FieldTable.MISSING) {
                    frame.output(fields.find(newName), current.get(i));
                }
            }
        };
    }

    private @Nullable Object apply(
            String what, TransformFunction function, Frame frame, List<@Nullable Object> arguments) {
        if (!function.acceptsAbsent() && arguments.contains(null)) {
            return null;
        }
        try {
            return function.apply(arguments, frame.decimalMark());
        } catch (BadValueException e) {
            if (resource.toleratesTransformErrors()) {
                return null;
            }
            throw new Fault("a value that fails " + what, ": " + e.getMessage()).rejection();
        }
    }

    private boolean hasInput(Frame frame, int field, String step) {
        boolean present = frame.has(field) && !(resource.dropsTrivialFields() && Values.isAbsent(frame.get(field)));
        if (!present && resource.failsFast()) {
            throw new Fault(
                            "no field " + Names.quoted(fields.name(field)),
                            ", which " + step + " needs under fail_fast")
                    .rejection();
        }
        return present;
    }

    private static String on(List<String> inputs) {
        return inputs.isEmpty() ? "" : inputs.stream().map(Names::quoted).collect(Collectors.joining(", ", " in ", ""));
    }

    private static @Nullable Object orNull(@Nullable Object value) {
        return Values.isAbsent(value) ? null : value;
    }
}
