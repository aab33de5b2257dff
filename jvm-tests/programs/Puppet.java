import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Does what each line of stdin says, then prints {@code done}. It prints {@code ready} first.
 *
 * <p>{@code first MIB} and {@code second MIB} allocate at two sites, {@code idle MIB} on a thread that then sleeps
 * and {@code ended MIB} on one that ends. {@code crowd MIB} starts 200 threads, which each allocate that at
 * {@code wake}. {@code exit}, {@code halt}, {@code crash} and {@code leak} end the JVM, and {@code fill} fills its heap
 * for a moment. {@code count} prints the size of the main thread group, and {@code library} starts to load ./library.so.
 */
public final class Puppet {
    static final Semaphore WAKE = new Semaphore(0), WOKEN = new Semaphore(0);
    static volatile Object sink;

    static void first(int mib) {
        for (int i = 0; i < mib * 1024; i++) sink = new byte[1008];
    }

    static void second(int mib) {
        for (int i = 0; i < mib * 1024; i++) sink = new long[126];
    }

    static void onThread(String name, int mib, boolean stay) throws InterruptedException {
        Semaphore finished = new Semaphore(0);
        Thread thread = new Thread(() -> {
            first(mib);
            finished.release();
            while (stay) LockSupport.park();
        }, name);
        thread.setDaemon(true);
        thread.start();
        finished.acquire();
    }

    static void startCrowd(int mib) {
        for (int i = 0; i < 200; i++) {
            Thread thread = new Thread(() -> {
                WAKE.acquireUninterruptibly();
                second(mib);
                WOKEN.release();
                while (true) LockSupport.park();
            }, "crowd-" + i);
            thread.setDaemon(true);
            thread.start();
        }
    }

    static void fillHeap() {
        List<byte[]> kept = new ArrayList<>();
        try {
            while (true) kept.add(new byte[1008]);
        } catch (OutOfMemoryError expected) {
            kept.clear();
        }
    }

    static void leakUntilDeath() {
        while (true) sink = new Object[] {sink, new byte[100]};
    }

    static void crash() throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe.getMethod("putAddress", long.class, long.class).invoke(instance.get(null), 0L, 0L);
    }

    @SuppressWarnings("restricted")
    static void loadLibrary() {
        System.load(new File("library.so").getAbsolutePath());
    }

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("ready");
        for (String line; (line = in.readLine()) != null; System.out.println("done")) {
            String[] words = line.split(" ");
            int mib = words.length > 1 ? Integer.parseInt(words[1]) : 0;
            switch (words[0]) {
                case "first": first(mib); break;
                case "second": second(mib); break;
                case "idle": onThread("idle", mib, true); break;
                case "ended": onThread("ended", mib, false); break;
                case "crowd": startCrowd(mib); break;
                case "wake": WAKE.release(200); WOKEN.acquire(200); break;
                case "count": System.out.println("threads " + Thread.activeCount()); break;
                case "library": new Thread(Puppet::loadLibrary).start(); break;
                case "fill": fillHeap(); break;
                case "leak": leakUntilDeath(); break;
                case "crash": crash(); break;
                case "exit": System.exit(7); break;
                case "halt": Runtime.getRuntime().halt(7); break;
                default: throw new IllegalArgumentException(line);
            }
        }
    }
}
