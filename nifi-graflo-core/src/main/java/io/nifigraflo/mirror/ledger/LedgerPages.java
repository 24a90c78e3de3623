package io.nifigraflo.mirror.ledger;

import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.StoreException;
import java.util.Map;

/** Goes through a section of the ledger, a page at a time. */
final class LedgerPages {
    static final int SIZE = 2000;

    private LedgerPages() {}

    static void forEach(Ledger ledger, String section, StoreCall<Map<String, String>> visitor) throws StoreException {
        String after = null;
        do {
            Ledger.Page page = ledger.scan(section, after, SIZE);
            visitor.with(page.entries());
            after = page.next();
        } while (after != null);
    }
}
