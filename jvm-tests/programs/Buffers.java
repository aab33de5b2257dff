/** Allocates buffers on either side of G1's humongous limit for 4 MiB regions, in a burst between two lulls. */
public class Buffers {
    static final int HALF_REGION = 2 << 20;
    static final int HEADER = 16;
    static volatile Object sink;

    static void exactlyHalf() {
        sink = new byte[HALF_REGION - HEADER];
    }

    static void halfPayload() {
        sink = new byte[HALF_REGION];
    }

    static void lull(long millis) throws InterruptedException {
        for (long end = System.nanoTime() + millis * 1_000_000; System.nanoTime() < end; Thread.sleep(1)) {
            sink = new long[1000];
        }
    }

    /** Usage: Buffers exact|payload|both */
    public static void main(String[] args) throws InterruptedException {
        lull(500);
        long start = System.nanoTime();
        for (int i = 0; i < 200; i++) {
            if (!args[0].equals("payload")) {
                exactlyHalf();
            }
            if (!args[0].equals("exact")) {
                halfPayload();
            }
        }
        // However slow the machine, the burst is the smaller part of the run.
        lull(2 * (System.nanoTime() - start) / 1_000_000);
    }
}
