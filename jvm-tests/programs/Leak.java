import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/**
 * Leaks a little among much garbage, collects, and prints "leaked BYTES"; then waits for the end of stdin.
 *
 * <p>Usage: Leak LEAK_MIB CHURN_MIB SHAPE. The shapes are "small" (arrays of 1 KiB), "large" (arrays of 1 MiB),
 * "graph" (the garbage is requests whose small parts all point back at a buffer) and "mixed" (one site
 * makes both the leak and the garbage).
 */
public class Leak {
    static final int HEADER = 16;
    static final List<Object> kept = new ArrayList<>();
    static volatile Object sink;

    static final class Part {
        final Object[] request;

        Part(Object[] request) {
            this.request = request;
        }
    }

    static byte[] leak(int size) {
        return new byte[size - HEADER];
    }

    static byte[] churn(int size) {
        return new byte[size - HEADER];
    }

    /** About 32 KiB, all of which any one part keeps alive. */
    static Object request() {
        Object[] request = new Object[800];
        request[0] = churn(16 << 10);
        for (int i = 1; i < request.length; i++) {
            request[i] = new Part(request);
        }
        return request;
    }

    public static void main(String[] args) {
        long leak = Long.parseLong(args[0]) << 20;
        long churn = Long.parseLong(args[1]) << 20;
        String shape = args[2];
        boolean graph = shape.equals("graph");
        boolean mixed = shape.equals("mixed");
        int size = shape.equals("large") ? 1 << 20 : 1 << 10;
        long leaked = 0;
        for (long done = 0; done < churn; done += graph ? 32 << 10 : size) {
            sink = graph ? request() : churn(size);
            for (; leaked < (double) done / churn * leak; leaked += size) {
                kept.add(mixed ? churn(size) : leak(size));
            }
        }
        sink = null;
        System.gc();
        System.out.println("leaked " + leaked);
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine()) {
            System.gc();
        }
    }
}
