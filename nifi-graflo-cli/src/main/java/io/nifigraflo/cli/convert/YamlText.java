package io.nifigraflo.cli.convert;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** YAML written line by line, so that it can have comments. Each value is on one line. */
final class YamlText {
    private final StringBuilder text = new StringBuilder();
    private final Yaml flow;

    YamlText() {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.FLOW);
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        flow = new Yaml(options);
    }

    /** A map that keeps its order, from keys and values in turn. Null values are left out. */
    static Map<String, Object> map(@Nullable Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            if (value != null) {
                map.put(String.valueOf(keysAndValues[i]), value);
            }
        }
        return map;
    }

    /** Adds a line that holds no text of the user's. */
    void line(String syntax) {
        text.append(syntax).append('\n');
    }

    void line(String syntax, Object value) {
        // In a list, even a lone scalar is written in flow style.
        String list = flow.dump(List.of(value)).strip();
        line(syntax + " " + list.substring(1, list.length() - 1));
    }

    void comment(String indent, String remark) {
        line((indent + "# " + remark.replaceAll("\\R|\\p{C}", " ")).stripTrailing());
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
