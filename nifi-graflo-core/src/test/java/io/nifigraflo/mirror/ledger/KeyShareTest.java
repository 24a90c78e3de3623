package io.nifigraflo.mirror.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyShareTest {
    @Test
    void theSharesTogetherFindEachMissingKeyAndEachUnchangedRowOnce() {
        List<String> stored = IntStream.range(0, 20_000)
                .mapToObj(i -> RowEntry.key("r", "row " + i))
                .toList();
        List<String> missing = new ArrayList<>();
        List<Integer> unchanged = new ArrayList<>();
        int shares = 1;
        for (int next = 0; next < shares; next++) {
            KeyShare share = new KeyShare(next, shares, 3000);
            for (int row = 500; row < stored.size(); row++) {
                assertThat(share.add(stored.get(row), "content " + row, row)).isTrue();
            }
            for (int row = 0; row < stored.size(); row++) {
                share.rowWith(stored.get(row), "content " + (row % 100 == 0 ? -1 : row))
                        .ifPresent(unchanged::add);
            }
            shares = share.shares();
            stored.stream().filter(share::lacks).forEach(missing::add);
        }

        assertThat(shares).isEqualTo(8);
        assertThat(missing).containsExactlyInAnyOrderElementsOf(stored.subList(0, 500));
        assertThat(unchanged.stream().sorted().toList())
                .isEqualTo(IntStream.range(500, 20_000)
                        .filter(row -> row % 100 != 0)
                        .boxed()
                        .toList());
    }
}
