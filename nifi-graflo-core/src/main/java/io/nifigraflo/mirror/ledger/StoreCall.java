package io.nifigraflo.mirror.ledger;

import io.nifigraflo.store.StoreException;

/** Work that the store may fail. */
@FunctionalInterface
interface StoreCall<T> {
    void with(T argument) throws StoreException;
}
