package io.nifigraflo.mirror.ledger;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that one batch changes, as results rather than differences, so that it can be carried out any number of times.
 * It goes into the ledger as one entry before anything else is written, and whoever finds it there finishes it first.
 *
 * @param rows by their keys in the ledger; null for an entry that goes
 */
record Journal(Map<String, @Nullable RowEntry> rows, List<ElementStep> steps) {
    static final String KEY = "journal";

    /** A line for each row and step, with tabs between its parts. Neither keys nor JSON hold a tab or a line break. */
    String encoded() {
        StringBuilder text = new StringBuilder();
        rows.forEach((key, row) -> text.append(key)
                .append('\t')
                .append(row == null ? "" : row.encoded())
                .append('\n'));
        for (ElementStep step : steps) {
            text.append(step.action())
                    .append('\t')
                    .append(step.cleared().isEmpty() ? "[]" : LedgerJson.text(List.copyOf(step.cleared())))
                    .append('\t')
                    .append(step.encoded())
                    .append('\n');
        }
        return text.toString();
    }

    static Journal decode(String text) {
        Journal journal = new Journal(new HashMap<>(), new ArrayList<>());
        text.lines().map(line -> line.split("\t", -1)).forEach(parts -> {
            if (parts.length == 2) {
                journal.rows.put(parts[0], parts[1].isEmpty() ? null : RowEntry.decode(parts[1]));
            } else {
                journal.steps.add(new ElementStep(
                        Element.decode(parts[2]),
                        ElementStep.Action.valueOf(parts[0]),
                        Set.copyOf(LedgerJson.texts(LedgerJson.parseList(parts[1])))));
            }
        });
        return journal;
    }
}
