package io.nifigraflo.store.arangodb;

import io.nifigraflo.store.StoreException;

/** Something that asks the server. */
interface Work<R> {
    R run() throws ArangoException;

    /** For the methods of the store's API. */
    static <R> R reported(Work<R> work) throws StoreException {
        try {
            return work.run();
        } catch (ArangoException e) {
            throw e.toStoreException();
        }
    }
}
