import heapsip.Heapsip;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;

/**
 * The {@code app.jar} that the manual's commands assume. Its thread {@code worker} waits for a lock, and computes and
 * allocates between the marks {@code warm} and {@code done}. It then prints {@code ready}, and allocates gently until
 * stdin closes.
 */
public final class Documented {
    static volatile Object sink;

    static void serve(int requests) {
        for (int i = 0; i < requests; i++) sink = new byte[2032];
        Heapsip.count(requests);
    }

    static void measure() {
        synchronized (Documented.class) {
            serve(10_000);
        }
        Heapsip.mark("warm");
        serve(200_000);
        long value = 1;
        for (int step = 0; step < 200_000_000; step++) value = value * 31 + (value >>> 7);
        sink = value;
        Heapsip.mark("done");
    }

    static void idle() {
        while (true) {
            serve(256);
            LockSupport.parkNanos(10_000_000);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(Documented::measure, "worker");
        synchronized (Documented.class) {
            worker.start();
            while (worker.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            Thread.sleep(30);
        }
        worker.join();
        Thread idler = new Thread(Documented::idle, "worker");
        idler.setDaemon(true);
        idler.start();
        System.out.println("ready");
        System.in.transferTo(OutputStream.nullOutputStream());
    }
}
