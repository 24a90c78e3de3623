package io.nifigraflo.put;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One write to a store. Elements with one key are merged in their order of arrival, which makes the later value win
 * whatever the store does. Each record still gets its own result.
 */
final class MergedWrite<K, T> {
    private final BinaryOperator<T> merge;
    private final Target<T> target;
    private final Map<K, Group<T>> byKey = new HashMap<>();
    private final List<Group<T>> groups = new ArrayList<>();
    private int size;

    @FunctionalInterface
    interface Target<T> {
        List<Refusal> write(List<T> elements) throws StoreException;
    }

    /** One record's element, linked to the one before it with the same key. */
    private record Part<T>(Entry entry, T element, @Nullable Part<T> earlier) {}

    private static final class Group<T> {
        T merged;
        Part<T> last;
        boolean refused;

        Group(Part<T> first) {
            merged = first.element();
            last = first;
        }
    }

    MergedWrite(BinaryOperator<T> merge, Target<T> target) {
        this.merge = merge;
        this.target = target;
    }

    void add(K key, T element, Entry entry) {
        size++;
        Group<T> group = byKey.get(key);
        if (group == null) {
            group = new Group<>(new Part<>(entry, element, null));
            byKey.put(key, group);
            groups.add(group);
        } else {
            group.merged = merge.apply(group.merged, element);
            group.last = new Part<>(entry, element, group.last);
        }
    }

    /** The number of elements added, merged or not: each is held until the write. */
    int size() {
        return size;
    }

    /** After the write: whether an element with this key is now surely stored. */
    boolean stored(K key) {
        Group<T> group = byKey.get(key);
        return group != null && !group.refused;
    }

    /** After the write: visits the elements that are now surely stored. */
    void forEachStored(Consumer<T> action) {
        for (Group<T> group : groups) {
            if (!group.refused) {
                action.accept(group.merged);
            }
        }
    }

    /** Writes, and rejects the records whose elements the store refuses. */
    void write() throws StoreException {
        if (groups.isEmpty()) {
            return;
        }
        List<T> elements = new ArrayList<>(groups.size());
        groups.forEach(group -> elements.add(group.merged));
        for (Refusal refusal : target.write(elements)) {
            Group<T> group = groups.get(refusal.position());
            group.refused = true;
            findCulprits(group, refusal);
        }
    }

    /** Writes the parts one by one, as they would have been had they come in different batches. */
    private void findCulprits(Group<T> group, Refusal ofMerged) throws StoreException {
        List<Part<T>> parts = new ArrayList<>();
        for (Part<T> part = group.last; part != null; part = part.earlier()) {
            parts.add(part);
        }
        Collections.reverse(parts);
        T tried = group.merged;
        List<Refusal> refusals = List.of(ofMerged);
        for (Part<T> part : parts) {
            if (!part.element().equals(tried)) {
                tried = part.element();
                refusals = target.write(List.of(tried));
            }
            for (Refusal refusal : refusals) {
                part.entry().reject(Fault.refused(refusal.reason()));
            }
        }
    }
}
