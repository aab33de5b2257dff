import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;

/**
 * A service that allocates gently in {@code work} until its stdin closes.
 *
 * <p>Usage: {@code Steady [exit status = 0]}. Prints {@code ready PID} once it has allocated 64 MiB, and
 * {@code goodbye} from a shutdown hook.
 */
public final class Steady {
    static volatile Object sink;

    static void work(int kibibytes) {
        for (int i = 0; i < kibibytes; i++) sink = new byte[1024 - 16];
    }

    public static void main(String[] args) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("goodbye")));
        work(64 << 10);
        Thread worker = new Thread(() -> {
            while (true) {
                work(512);
                LockSupport.parkNanos(10_000_000);
            }
        }, "worker");
        worker.setDaemon(true);
        worker.start();
        System.out.println("ready " + ProcessHandle.current().pid());
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(args.length > 0 ? Integer.parseInt(args[0]) : 0);
    }
}
