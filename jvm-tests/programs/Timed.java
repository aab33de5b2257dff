import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntConsumer;

/**
 * Usage: {@code Timed CLASS REQUESTS}, where CLASS is an IntConsumer that serves the request of that number.
 *
 * <p>Prints {@code ready}, warms up with as many requests as it then times, and prints throughput and latency
 * as the example shop's load does.
 */
public final class Timed {
    public static void main(String[] args) throws Exception {
        IntConsumer service = (IntConsumer) Class.forName(args[0]).getConstructor().newInstance();
        long[] nanos = new long[Integer.parseInt(args[1])];
        System.out.println("ready");
        for (int request = 0; request < 2 * nanos.length; request++) {
            long start = System.nanoTime();
            service.accept(request);
            nanos[request % nanos.length] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        System.out.printf(Locale.ROOT, "requests_per_second %.1f%n", nanos.length * 1e9 / Arrays.stream(nanos).sum());
        System.out.printf(Locale.ROOT, "p99_micros %.0f%n", nanos[(int) (nanos.length * 0.99)] / 1e3);
    }
}
