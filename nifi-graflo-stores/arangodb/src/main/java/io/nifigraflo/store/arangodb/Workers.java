package io.nifigraflo.store.arangodb;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The threads that encode and send the requests of one call side by side. */
final class Workers implements AutoCloseable {
    private final ExecutorService threads;

    interface Task<T, R> {
        List<R> run(List<T> part) throws ArangoException;
    }

    Workers(int count) {
        threads = Executors.newFixedThreadPool(
                count, Thread.ofPlatform().name("graflo-arangodb-", 1).daemon().factory());
    }

    static <T> List<List<T>> split(List<T> items, int size) {
        return IntStream.range(0, Math.ceilDiv(items.size(), size))
                .mapToObj(part -> items.subList(part * size, Math.min(items.size(), (part + 1) * size)))
                .toList();
    }

    /**
     * The results of all parts, in order. After a failure no further part starts. It returns only when every part has
     * ended, even if interrupted, so that none of its writes can overtake the caller's next ones.
     */
    <T, R> List<R> runAll(List<List<T>> parts, Task<T, R> task) throws ArangoException {
        if (parts.size() == 1) {
            return task.run(parts.getFirst());
        }
        AtomicReference<@Nullable ArangoException> failure = new AtomicReference<>();
        List<CompletableFuture<List<R>>> running = new ArrayList<>();
        try {
            for (List<T> part : parts) {
                running.add(CompletableFuture.supplyAsync(() -> runUnlessFailed(task, part, failure), threads));
            }
        } catch (RejectedExecutionException e) {
            failure.set(ArangoException.disabled());
        }
        CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new)).join();
        ArangoException first = failure.get();
        if (first != null) {
            throw first;
        }
        return running.stream().flatMap(part -> part.join().stream()).toList();
    }

    @Override
    public void close() {
        threads.close();
    }

    private static <T, R> List<R> runUnlessFailed(
            Task<T, R> task, List<T> part, AtomicReference<@Nullable ArangoException> failure) {
        try {
            return failure.get() == null ? task.run(part) : List.of();
        } catch (ArangoException e) {
            failure.compareAndSet(null, e);
            return List.of();
        }
    }
}
