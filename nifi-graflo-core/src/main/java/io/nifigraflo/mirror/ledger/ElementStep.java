package io.nifigraflo.mirror.ledger;

import java.util.Set;

/**
 * What a batch does to one element, in the graph and in the ledger.
 *
 * @param element as the ledger is to know it afterwards
 * @param cleared the properties that it loses
 * @param encoded the element's text, which goes into the journal and then into its own entry
 */
record ElementStep(Element element, Action action, Set<String> cleared, String encoded) {

    ElementStep(Element element, Action action, Set<String> cleared) {
        this(element, action, cleared, element.encoded());
    }

    enum Action {
        /** Only the ledger changes. */
        NONE,
        WRITE,

        /** A vertex that was removed is written, and then the edges that rows still give it. */
        RESTORE,

        /** A vertex is written with its identity alone, unless it is stored. */
        CREATE,

        /** A vertex loses all but its identity. */
        STRIP,
        REMOVE,

        /** A vertex is removed if it has no edge and no property but its identity. */
        REMOVE_IF_BARE
    }
}
