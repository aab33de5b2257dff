package heapsip.selftest;

import java.util.SplittableRandom;

/**
 * The program that {@code heapsip selftest} profiles; no part of the API. It needs only {@code java.base}.
 *
 * <p>Arguments: the milliseconds and the bytes after which to stop, and the share of the heap to stay within, or
 * 0 if there is a collector. Prints {@code truth METHOD OBJECTS} for each site.
 */
final class KnownSites {
    private static final String[] NAMES = {"tiny", "small", "medium", "large", "huge"};
    /** Roughly: the size of a header depends on the JVM's flags. */
    private static final int[] SIZES = {16, 256, 4 << 10, 128 << 10, 1 << 20};

    private static final int TURN_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 40;

    /** Whatever is stored here escapes, so the compiler cannot leave its allocation out. */
    static volatile Object sink;

    private KnownSites() {}

    public static void main(String[] args) {
        long deadline = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000;
        long bytes = Long.parseLong(args[1]);
        double heapShare = Double.parseDouble(args[2]);
        if (heapShare > 0) {
            bytes = Math.min(bytes, (long) (Runtime.getRuntime().maxMemory() * heapShare));
        }
        SplittableRandom random = new SplittableRandom();
        long[] objects = new long[NAMES.length];
        for (; bytes > 0 && System.nanoTime() - deadline < 0; bytes -= TURN_BYTES) {
            int site = random.nextInt(NAMES.length);
            int count = random.nextInt(1, 2 * TURN_BYTES / SIZES[site]);
            turn(random.nextInt(MAX_DEPTH), site, count);
            objects[site] += count;
        }
        for (int site = 0; site < NAMES.length; site++) {
            System.out.println(new StringBuilder("truth ").append(NAMES[site]).append(' ').append(objects[site]));
        }
    }

    /** Recurses first, to give the stack walker something to do. */
    private static void turn(int depth, int site, int count) {
        if (depth > 0) {
            turn(depth - 1, site, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            sink = site == 0 ? tiny() : site == 1 ? small() : site == 2 ? medium() : site == 3 ? large() : huge();
        }
    }

    private static Object tiny() {
        return new Object();
    }

    private static Object small() {
        return new byte[SIZES[1] - 16];
    }

    private static Object medium() {
        return new byte[SIZES[2] - 16];
    }

    private static Object large() {
        return new byte[SIZES[3] - 16];
    }

    private static Object huge() {
        return new byte[SIZES[4] - 16];
    }
}
