package io.nifigraflo.fault;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sums up any number of faults in a few sentences. */
public final class FaultSummary {
    private static final int MAX_KINDS = 10;
    private static final int MAX_DETAIL = 400;

    private final Map<String, Kind> kinds = new LinkedHashMap<>();
    private long count;

    private static final class Kind {
        final long firstRecord;
        final String firstDetail;
        long count;

        Kind(long firstRecord, String firstDetail) {
            this.firstRecord = firstRecord;
            this.firstDetail =
                    firstDetail.length() > MAX_DETAIL ? firstDetail.substring(0, MAX_DETAIL) + "..." : firstDetail;
        }
    }

    public void add(long record, Fault fault) {
        count++;
        Kind kind = kinds.get(fault.kind());
        if (kind == null && kinds.size() < MAX_KINDS) {
            kind = new Kind(record, fault.detail());
            kinds.put(fault.kind(), kind);
        }
        if (kind != null) {
            kind.count++;
        }
    }

    public long count() {
        return count;
    }

    /** One sentence for each of the first kinds of fault, and one for all the rest. */
    public List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        long others = count;
        for (Map.Entry<String, Kind> entry : kinds.entrySet()) {
            Kind kind = entry.getValue();
            String where = (kind.count == 1 ? " (record " : " (first: record ") + kind.firstRecord + ")";
            sentences.add(recordsHave(kind.count) + entry.getKey() + where + kind.firstDetail);
            others -= kind.count;
        }
        if (others > 0) {
            sentences.add(recordsHave(others) + "other faults");
        }
        return sentences;
    }

    private static String recordsHave(long count) {
        return count == 1 ? "1 record has " : String.format(Locale.ROOT, "%,d records have ", count);
    }

    @Override
    public String toString() {
        return String.join("\n", sentences());
    }
}
