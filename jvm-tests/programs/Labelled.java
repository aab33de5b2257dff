import heapsip.Heapsip;
import heapsip.Operation;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Uses heapsip.jar as each line of its input says, and answers "did LINE". Each block is 1,000 bytes. */
@SuppressWarnings("try")
public class Labelled {
    static final int REQUESTS = 5000;
    /** Made before any agent attaches. */
    static final Operation CHECKOUT = Heapsip.operation("checkout");

    static volatile Object sink;

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.println("ready");
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Heapsip.mark(line);
            if (line.equals("pool")) {
                serve(Executors.newFixedThreadPool(2));
            } else if (line.equals("virtual")) {
                serve((ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
            } else if (line.equals("names")) {
                for (int name = 0; name < 3000; name++) {
                    Heapsip.operation("/user/" + name).count(1);
                }
            } else {
                calls(1000);
                System.out.println("allocated " + calls(100_000));
            }
            Heapsip.mark("done");
            System.out.println("did " + line);
        }
    }

    /** A checkout takes 6 blocks and hands 4 to another thread, a browse takes 4, and 8 have no label. */
    static void serve(ExecutorService executor) throws Exception {
        CountDownLatch allBegun = new CountDownLatch(1);
        List<Future<?>> tasks = new ArrayList<>();
        for (int request = 0; request < REQUESTS; request++) {
            try (Operation.Scope scope = CHECKOUT.begin()) {
                allocate(3);
                try (Operation.Scope inner = Heapsip.operation("browse 😀").begin()) {
                    allocate(4);
                }
                allocate(3);
                Operation operation = Heapsip.current();
                tasks.add(executor.submit(() -> {
                    try (Operation.Scope handedOver = operation.resume()) {
                        allBegun.await();
                        allocate(4);
                    }
                    return null;
                }));
            }
            // These run on the same carriers as the virtual threads that wait with their labels on.
            tasks.add(executor.submit(() -> allocate(8)));
        }
        allBegun.countDown();
        for (Future<?> task : tasks) {
            task.get();
        }
        executor.shutdown();
    }

    static void allocate(int blocks) {
        for (int block = 0; block < blocks; block++) {
            sink = new byte[984];
        }
    }

    /** Returns the bytes that the calls allocated. */
    @SuppressWarnings("deprecation")
    static long calls(int times) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long id = Thread.currentThread().getId();
        long before = threads.getThreadAllocatedBytes(id);
        for (int time = 0; time < times; time++) {
            try (Operation.Scope scope = Heapsip.operation("checkout").begin()) {
                Heapsip.current().resume().close();
                Heapsip.count(1);
            }
        }
        return threads.getThreadAllocatedBytes(id) - before;
    }
}
