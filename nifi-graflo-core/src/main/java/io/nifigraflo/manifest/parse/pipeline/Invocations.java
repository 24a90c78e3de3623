package io.nifigraflo.manifest.parse.pipeline;

import io.nifigraflo.manifest.Step;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Works out from a call's inputs, outputs, groups and strategy how often its function is called, and on what. */
final class Invocations {

    enum Strategy {
        SINGLE,
        EACH,
        ALL
    }

    private Invocations() {}

    static void checkForms(Section section) {
        strategy(section);
        fields(section.get("input"));
        fields(section.get("output"));
        groups(section.get("input_groups"));
        groups(section.get("output_groups"));
    }

    static Strategy strategy(Section call) {
        return call.get("strategy").constant(Strategy.class).orElse(Strategy.SINGLE);
    }

    /**
     * The invocations; none if the keys do not fit together.
     *
     * @param copies whether the call has no function, so that each input goes to the output in its position
     */
    static List<Step.Invocation> read(Section call, boolean copies) {
        Strategy strategy = strategy(call);
        List<String> inputs = fields(call.get("input"));
        List<String> outputs = fields(call.get("output"));
        List<List<String>> inputGroups = groups(call.get("input_groups"));
        List<List<String>> outputGroups = groups(call.get("output_groups"));
        if (strategy == Strategy.ALL && !(inputs.isEmpty() && inputGroups.isEmpty())) {
            return refuse(call, "strategy: all hands over the whole record, so the call takes no input");
        }
        if (!inputGroups.isEmpty()) {
            return paired(call, inputGroups, outputGroups.isEmpty() ? singly(outputs) : outputGroups, "input group");
        }
        if (!outputGroups.isEmpty()) {
            return refuse(call, "output_groups needs input_groups");
        }
        if (copies && outputs.isEmpty()) {
            return refuse(call, "the call needs a function: module and foo, or use");
        }
        if (!inputs.isEmpty() && (strategy == Strategy.EACH || copies)) {
            return paired(call, singly(inputs), singly(outputs), "input");
        }
        if (inputs.isEmpty() && outputs.isEmpty()) {
            return refuse(
                    call,
                    strategy == Strategy.ALL ? "the call needs an output" : "the call needs an input or an output");
        }
        return List.of(new Step.Invocation(inputs, outputs.isEmpty() ? inputs : outputs));
    }

    private static List<Step.Invocation> paired(
            Section call, List<List<String>> inputs, List<List<String>> outputs, String unit) {
        if (!outputs.isEmpty() && outputs.size() != inputs.size()) {
            return refuse(
                    call,
                    "each " + unit + " needs an output of its own, but there are " + outputs.size() + " for "
                            + inputs.size());
        }
        return IntStream.range(0, inputs.size())
                .mapToObj(i -> new Step.Invocation(inputs.get(i), (outputs.isEmpty() ? inputs : outputs).get(i)))
                .toList();
    }

    private static List<Step.Invocation> refuse(Section call, String message) {
        call.report(message);
        return List.of();
    }

    private static List<List<String>> singly(List<String> fields) {
        return fields.stream().map(List::of).toList();
    }

    private static List<String> fields(Node node) {
        return Node.texts(node.oneOrMore());
    }

    private static List<List<String>> groups(Node node) {
        List<List<String>> groups = new ArrayList<>();
        for (Node group : node.items()) {
            if (group.oneOrMore().isEmpty()) {
                group.report("must not be empty");
            }
            groups.add(fields(group));
        }
        return groups;
    }
}
