import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Burns CPU, waits for a monitor, waits for a lock, idles and allocates, each in a method of its own.
 *
 * <p>Usage: {@code Contended ROUNDS}. Prints {@code round N} after each round of about 0.1 s. With 0 rounds
 * it runs until stdin ends.
 */
public final class Contended {
    static final class Ledger {}

    static final Ledger LEDGER = new Ledger();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final long HOLD_NANOS = 25_000_000;
    static volatile Object sink;
    static volatile long result;
    static volatile boolean ended;

    static void burn() {
        long value = 1;
        for (long step = 0; step < 30_000_000; step++) value = value * 31 + (value >>> 7);
        result = value;
    }

    static void enterMonitor() {
        synchronized (LEDGER) {
            result++;
        }
    }

    static void takeLock() {
        LOCK.lock();
        LOCK.unlock();
    }

    static void idle() throws InterruptedException {
        new LinkedBlockingQueue<Object>().poll(HOLD_NANOS, TimeUnit.NANOSECONDS);
    }

    static void allocateLarge() {
        for (int i = 0; i < 3000; i++) sink = new byte[4000];
    }

    static void allocateSmall() {
        for (int i = 0; i < 5000; i++) sink = new String[200];
    }

    /** Returns once the new thread has been held up for a while. */
    static Thread holdUp(Runnable task) {
        Thread waiter = new Thread(task, "waiter");
        waiter.start();
        while (waiter.getState() == Thread.State.RUNNABLE) LockSupport.parkNanos(100_000);
        LockSupport.parkNanos(HOLD_NANOS);
        return waiter;
    }

    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        if (rounds == 0) new Thread(Contended::awaitEndOfInput).start();
        Runnable allocate = Contended::allocateSmall;
        for (int round = 1; !ended; round++) {
            burn();
            Thread waiter;
            synchronized (LEDGER) {
                waiter = holdUp(Contended::enterMonitor);
            }
            waiter.join();
            LOCK.lock();
            waiter = holdUp(Contended::takeLock);
            LOCK.unlock();
            waiter.join();
            idle();
            allocateLarge();
            allocate.run();
            System.out.println("round " + round);
            if (round == rounds) return;
        }
    }

    static void awaitEndOfInput() {
        new java.util.Scanner(System.in).tokens().forEach(word -> {});
        ended = true;
    }
}
