import heapsip.Heapsip;
import heapsip.Operation;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** LabelCost platform|virtual THREADS: prints the nanoseconds per call of heapsip.jar, on the slowest thread. */
public class LabelCost {
    static final int CALLS = 500_000;
    static final Operation CHECKOUT = Heapsip.operation("checkout");

    static Operation sink;

    public static void main(String[] arguments) throws Exception {
        int threads = Integer.parseInt(arguments[1]);
        ExecutorService executor = arguments[0].equals("virtual")
                ? (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
                : Executors.newCachedThreadPool();
        for (Runnable calls : new Runnable[] {LabelCost::beginAndClose, LabelCost::count, LabelCost::current}) {
            Callable<Double> task = () -> medianNanos(calls);
            double slowest = 0;
            for (Future<Double> nanos : executor.invokeAll(Collections.nCopies(threads, task))) {
                slowest = Math.max(slowest, nanos.get());
            }
            System.out.println(slowest);
        }
        executor.shutdown();
    }

    static double medianNanos(Runnable calls) {
        long[] rounds = new long[15];
        for (int round = 0; round < rounds.length; round++) {
            long start = System.nanoTime();
            calls.run();
            rounds[round] = System.nanoTime() - start;
        }
        Arrays.sort(rounds);
        return (double) rounds[rounds.length / 2] / CALLS;
    }

    /** Each pass counts as one call, although it makes two. */
    static void beginAndClose() {
        for (int call = 0; call < CALLS; call++) {
            CHECKOUT.begin().close();
        }
    }

    static void count() {
        for (int call = 0; call < CALLS; call++) {
            Heapsip.count(1);
        }
    }

    static void current() {
        for (int call = 0; call < CALLS; call++) {
            sink = Heapsip.current();
        }
    }
}
