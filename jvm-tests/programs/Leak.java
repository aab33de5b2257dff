import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Leaks a little among much garbage, collects, and prints "leaked BYTES"; then collects for each line of stdin.
 *
 * <p>Usage: Leak LEAK_MIB CHURN_MIB SHAPE [MIB_PER_SECOND]. The shapes are "small" (arrays of 1 KiB), "large"
 * (arrays of 1 MiB), "mixed" (one site makes both the leak and the garbage), and "request" and "document" (the
 * garbage is graphs of 32 KiB or 4 MiB, all of which any one part keeps alive; the leak is arrays of references).
 */
public class Leak {
    static final int HEADER = 16;
    static final int STRIDE = 4 << 20;
    static final List<Object> kept = new ArrayList<>();
    static volatile Object sink;

    static final class Part {
        final Object[] whole;

        Part(Object[] whole) {
            this.whole = whole;
        }
    }

    static byte[] leak(int size) {
        return new byte[size - HEADER];
    }

    /** Of the given size where references take 8 bytes, as under ZGC. */
    static Object[] leakReferences(int size) {
        return new Object[(size - HEADER) / 8];
    }

    static byte[] churn(int size) {
        return new byte[size - HEADER];
    }

    /** Half is a buffer, and half is parts of about 24 bytes with the slots that hold them. */
    static Object graph(int size) {
        Object[] whole = new Object[size / 48];
        whole[0] = churn(size / 2);
        for (int i = 1; i < whole.length; i++) {
            whole[i] = new Part(whole);
        }
        return whole;
    }

    public static void main(String[] args) throws InterruptedException, IOException {
        long leak = Long.parseLong(args[0]) << 20;
        long churn = Long.parseLong(args[1]) << 20;
        String shape = args[2];
        double nanosPerByte = args.length > 3 ? 1e9 / (Long.parseLong(args[3]) << 20) : 0;
        int graph = shape.equals("request") ? 32 << 10 : shape.equals("document") ? 4 << 20 : 0;
        boolean mixed = shape.equals("mixed");
        int size = shape.equals("large") ? 1 << 20 : 1 << 10;
        long leaked = 0;
        long due = System.nanoTime();
        for (long done = 0; done < churn; done += graph > 0 ? graph : size) {
            sink = graph > 0 ? graph(graph) : churn(size);
            for (; leaked < (double) done / churn * leak; leaked += size) {
                kept.add(mixed ? churn(size) : graph > 0 ? leakReferences(size) : leak(size));
            }
            if (done % STRIDE == 0) {
                // Time lost is not made up in a burst.
                due = Math.max(due + (long) (STRIDE * nanosPerByte), System.nanoTime());
                TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
            }
        }
        sink = null;
        System.gc();
        // From here on next to nothing is allocated, so the leak lasts to the end of the samples.
        System.out.print("leaked ");
        System.out.println(leaked);
        while (System.in.read() >= 0) {
            System.gc();
        }
    }
}
