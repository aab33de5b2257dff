import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;

/**
 * Eight sites with sizes from 16 B to 4 MiB, which take turns in random order and for runs of random length.
 *
 * <p>Usage: {@code RandomSites SEED MIB_PER_SITE [threads = 1] [trials = 1]}. The seed picks the sizes and the
 * run lengths; odd sites vary their size from object to object. Trial N runs under N frames of {@code trial}.
 * Prints {@code truth SITE BYTES OBJECTS} for each site of each trial.
 */
public final class RandomSites {
    static final int SITES = 8;
    static final int HEADER = emptyArrayBytes();

    final SplittableRandom random;
    final int[] sizes;
    final int[] runs;
    final long[] bytes = new long[SITES];
    final long[] objects = new long[SITES];
    Object sink;

    RandomSites(SplittableRandom random, int[] sizes, int[] runs) {
        this.random = random;
        this.sizes = sizes;
        this.runs = runs;
    }

    /** 16, or 24 without compressed class pointers, as under JDK 11's ZGC. */
    @SuppressWarnings("deprecation")
    static int emptyArrayBytes() {
        ThreadMXBean counters = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long self = Thread.currentThread().getId();
        Object[] arrays = new Object[10_000];
        long before = counters.getThreadAllocatedBytes(self);
        for (int i = 0; i < arrays.length; i++) arrays[i] = new byte[0];
        return (int) ((counters.getThreadAllocatedBytes(self) - before) / arrays.length);
    }

    static Object site0(int length) { return new byte[length]; }
    static Object site1(int length) { return new byte[length]; }
    static Object site2(int length) { return new byte[length]; }
    static Object site3(int length) { return new byte[length]; }
    static Object site4(int length) { return new byte[length]; }
    static Object site5(int length) { return new byte[length]; }
    static Object site6(int length) { return new byte[length]; }
    static Object site7(int length) { return new byte[length]; }

    static Object allocate(int site, int length) {
        switch (site) {
            case 0: return site0(length);
            case 1: return site1(length);
            case 2: return site2(length);
            case 3: return site3(length);
            case 4: return site4(length);
            case 5: return site5(length);
            case 6: return site6(length);
            default: return site7(length);
        }
    }

    void trial(int depth, long bytesPerSite) {
        if (depth > 1) {
            trial(depth - 1, bytesPerSite);
            return;
        }
        // A site's turn comes the more often, the less it allocates in one.
        double shortest = Double.MAX_VALUE;
        for (int site = 0; site < SITES; site++) shortest = Math.min(shortest, (double) sizes[site] * runs[site]);
        for (long left = bytesPerSite * SITES; left > 0; ) {
            int site = random.nextInt(SITES);
            if (random.nextDouble() * sizes[site] * runs[site] < shortest) left -= run(site);
        }
    }

    long run(int site) {
        int count = random.nextInt(1, 2 * runs[site]);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int size = site % 2 == 0 ? sizes[site] : (sizes[site] / 2 + random.nextInt(sizes[site])) & ~7;
            sink = allocate(site, size - HEADER);
            sum += size;
        }
        bytes[site] += sum;
        objects[site] += count;
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(Long.parseLong(args[0]));
        int threads = args.length > 2 ? Integer.parseInt(args[2]) : 1;
        int trials = args.length > 3 ? Integer.parseInt(args[3]) : 1;
        long share = (Long.parseLong(args[1]) << 20) / threads;
        int[] sizes = new int[SITES];
        int[] runs = new int[SITES];
        for (int site = 0; site < SITES; site++) {
            sizes[site] = Math.max(HEADER, (int) Math.pow(2, 4 + 2.2 * (site + random.nextDouble())) & ~7);
            runs[site] = (int) Math.ceil(Math.pow(2, random.nextDouble(15, 22)) / sizes[site]);
        }
        for (int trial = 1; trial <= trials; trial++) {
            int depth = trial;
            RandomSites[] workers = new RandomSites[threads];
            Thread[] others = new Thread[threads - 1];
            for (int i = 0; i < threads; i++) workers[i] = new RandomSites(random.split(), sizes, runs);
            for (int i = 0; i < others.length; i++) {
                RandomSites worker = workers[i + 1];
                others[i] = new Thread(() -> worker.trial(depth, share), "worker-" + i);
                others[i].start();
            }
            workers[0].trial(depth, share);
            for (Thread other : others) other.join();
            for (int site = 0; site < SITES; site++) {
                long bytes = 0;
                long objects = 0;
                for (RandomSites worker : workers) {
                    bytes += worker.bytes[site];
                    objects += worker.objects[site];
                }
                System.out.println("truth site" + site + " " + bytes + " " + objects);
            }
        }
    }
}
