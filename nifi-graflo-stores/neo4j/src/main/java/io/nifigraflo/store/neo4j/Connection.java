package io.nifigraflo.store.neo4j;

import io.nifigraflo.store.Backoff;
import io.nifigraflo.store.Pages;
import io.nifigraflo.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.AsyncTransaction;
import org.neo4j.driver.async.ResultCursor;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.SummaryCounters;

/** Runs each statement in a transaction of its own, and rides out deadlocks and broken connections. Thread-safe. */
final class Connection implements AutoCloseable {
    private static final int MAX_HICCUPS = 3;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);
    private static final long MAX_TEXT = 4 << 20;

    private final Neo4jSettings settings;
    private final Driver driver;

    private final AtomicLong outages = new AtomicLong();

    /** Transactions share this. One that lost a deadlock takes it alone, so that it cannot lose again and again. */
    private final ReadWriteLock turns = new ReentrantReadWriteLock(true);

    private volatile boolean closed;

    /** @param created the number of nodes and relationships */
    record Answer(List<Record> rows, int created) {}

    Connection(Neo4jSettings settings) {
        this.settings = settings;
        this.driver = Drivers.create(settings);
    }

    static StoreException disabled() {
        return new StoreException(StoreException.Kind.UNAVAILABLE, "The Neo4j store is disabled");
    }

    Neo4jSettings settings() {
        return settings;
    }

    /** Grows with each outage, after which the database may be another one. */
    long outages() {
        return outages.get();
    }

    List<Record> run(Statement statement) throws StoreException {
        try {
            return attempt(statement).rows();
        } catch (Failure e) {
            throw giveUp(statement, e);
        }
    }

    /** Runs the statement for each part of the rows, which it gets as {@code $rows}, and joins the results. */
    List<Record> runInParts(Statement statement, Collection<?> rows) throws StoreException {
        List<Record> results = new ArrayList<>();
        for (List<?> part : parts(rows, StoredValues::size)) {
            results.addAll(run(statement.withRows(part)));
        }
        return results;
    }

    /**
     * Hands a long answer over in pages, while its transaction stays open. That has no time limit and takes no turn,
     * since the visitor may be slow and may write. So the statement must only read.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    void stream(Statement statement, Pages<Record> pages) throws StoreException {
        int size = settings.elementsPerTransaction();
        AsyncSession session = null;
        try {
            session = driver.session(
                    AsyncSession.class, sessions().withFetchSize(size).build());
            AsyncTransaction transaction = await(session.beginTransactionAsync(
                    TransactionConfig.builder().withTimeout(Duration.ZERO).build()));
            ResultCursor cursor = await(transaction.runAsync(statement.cypher(), statement.parameters()));
            List<Record> page;
            do {
                page = nextPage(cursor, size);
            } while (pages.offer(page) && page.size() == size);
        } catch (Failure e) {
            throw giveUp(statement, e);
        } catch (InterruptedException e) {
            throw giveUp(statement, interrupted());
        } finally {
            if (session != null) {
                session.closeAsync();
            }
        }
    }

    private List<Record> nextPage(ResultCursor cursor, int size) throws Failure, InterruptedException {
        List<Record> page = new ArrayList<>();
        while (page.size() < size) {
            Record row = await(cursor.nextAsync());
            if (row == null) {
                break;
            }
            page.add(row);
        }
        return page;
    }

    /**
     * Sessions are for writing by default, so in a cluster the reads go to the leader too. They share their bookmarks,
     * so that a new leader first catches up with what this service has written.
     */
    private SessionConfig.Builder sessions() {
        SessionConfig.Builder sessions =
                SessionConfig.builder().withBookmarkManager(driver.executableQueryBookmarkManager());
        return settings.database() == null ? sessions : sessions.withDatabase(settings.database());
    }

    private static Failure interrupted() {
        Thread.currentThread().interrupt();
        return new Failure(Failure.Cause.OUTAGE, "the task was interrupted");
    }

    /** Splits items into what one transaction takes. */
    <T> List<List<T>> parts(Collection<T> items, ToLongFunction<? super T> size) {
        List<List<T>> parts = new ArrayList<>();
        long text = MAX_TEXT;
        for (T item : items) {
            if (text >= MAX_TEXT || parts.getLast().size() == settings.elementsPerTransaction()) {
                parts.add(new ArrayList<>());
                text = 0;
            }
            parts.getLast().add(item);
            text += size.applyAsLong(item);
        }
        return parts;
    }

    StoreException giveUp(Statement statement, Failure failure) {
        if (closed) {
            return disabled();
        }
        if (failure.kind() != StoreException.Kind.UNSUITABLE) {
            outages.incrementAndGet();
        }
        return new StoreException(
                failure.kind(),
                "Could not " + statement.purpose() + " in Neo4j at " + settings.location() + ": " + failure.reason()
                        + (failure.why() == Failure.Cause.LOGIN
                                ? " " + settings.login().advice()
                                : ""));
    }

    /** Like {@link #run}, for a caller who may know what to do about a failure. */
    Answer attempt(Statement statement) throws Failure {
        return attempt(statement, answer -> true);
    }

    /** Rolls the transaction back unless its answer is good. */
    Answer attempt(Statement statement, Predicate<Answer> isGood) throws Failure {
        return attempt(statement, isGood, turns.readLock());
    }

    /** While none of the service's other transactions runs. */
    Answer attemptAlone(Statement statement) throws Failure {
        return attempt(statement, answer -> true, turns.writeLock());
    }

    private Answer attempt(Statement statement, Predicate<Answer> isGood, Lock firstTurn) throws Failure {
        Backoff backoff = new Backoff(FIRST_PAUSE, LONGEST_PAUSE, settings.timeout());
        backoff.startClock();
        Lock turn = firstTurn;
        int hiccups = 0;
        try {
            while (true) {
                try {
                    return transact(statement, isGood, turn);
                } catch (Failure e) {
                    boolean contended = e.why() == Failure.Cause.CONTENTION;
                    boolean passing = contended || (e.why() == Failure.Cause.HICCUP && ++hiccups <= MAX_HICCUPS);
                    if (!passing || closed || !backoff.pause()) {
                        throw e;
                    }
                    turn = contended ? turns.writeLock() : turn;
                }
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Commits only after the answer has come, so a stalled server cannot apply a statement that was given up. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private Answer transact(Statement statement, Predicate<Answer> isGood, Lock turn)
            throws Failure, InterruptedException {
        AsyncSession session = null;
        turn.lockInterruptibly();
        try {
            session = driver.session(AsyncSession.class, sessions().build());
            AsyncTransaction transaction = await(session.beginTransactionAsync(
                    TransactionConfig.builder().withTimeout(settings.timeout()).build()));
            ResultCursor cursor = await(transaction.runAsync(statement.cypher(), statement.parameters()));
            List<Record> rows = await(cursor.listAsync());
            SummaryCounters counters = await(cursor.consumeAsync()).counters();
            Answer answer = new Answer(rows, counters.nodesCreated() + counters.relationshipsCreated());
            await(isGood.test(answer) ? transaction.commitAsync() : transaction.rollbackAsync());
            return answer;
        } catch (IllegalStateException | Neo4jException e) {
            throw Failure.of(e);
        } finally {
            turn.unlock();
            if (session != null) {
                session.closeAsync();
            }
        }
    }

    private <T> T await(CompletionStage<T> answer) throws Failure, InterruptedException {
        try {
            return answer.toCompletableFuture().get(settings.timeout().toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw Failure.of(Objects.requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            throw new Failure(
                    Failure.Cause.OUTAGE,
                    "no answer within the Timeout of " + settings.timeout().toSeconds() + " s");
        }
    }

    @Override
    public void close() {
        closed = true;
        driver.closeAsync()
                .toCompletableFuture()
                .exceptionally(ignored -> null)
                .completeOnTimeout(null, settings.timeout().toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }
}
