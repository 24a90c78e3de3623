package io.nifigraflo.put;

import io.nifigraflo.store.StoreException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A write that runs on a thread of its own, while the task that began it reads on. */
final class WriteBehind {
    private final FutureTask<@Nullable Void> task;
    private final Thread thread;

    @FunctionalInterface
    interface Write {
        void run() throws StoreException;
    }

    WriteBehind(Write write) {
        task = new FutureTask<>(() -> {
            write.run();
            return null;
        });
        thread = Thread.ofPlatform().daemon().name("nifi-graflo write").start(task);
    }

    /** Throws what the write threw. It passes an interrupt on but still waits, so that no later write can be overtaken. */
    void await() throws StoreException {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                thread.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (task.state() == Future.State.FAILED) {
            switch (task.exceptionNow()) {
                case StoreException failure -> throw failure;
                case Error error -> throw error;
                case Throwable unchecked -> throw (RuntimeException) unchecked;
            }
        }
    }
}
