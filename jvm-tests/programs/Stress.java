import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Loads that are hard on a stack walker or on an agent's tables, each on a thread of its own.
 *
 * <p>Usage: {@code Stress LOAD...}. Prints {@code round LOAD N} after each load's first, second, fourth, ... round,
 * and ends when stdin does. The load {@code redefine} needs this class as a {@code -javaagent}.
 */
public final class Stress {
    interface Load { void round(int round) throws Throwable; }

    static final Map<String, Load> LOADS = Map.ofEntries(
            Map.entry("frames", Stress::everyKindOfFrame),
            Map.entry("deopt", Stress::deoptimise),
            Map.entry("classes", Stress::loadAndUnloadClasses),
            Map.entry("redefine", Stress::redefine),
            Map.entry("virtual", round -> virtualThreads(2_000)),
            Map.entry("virtual-frozen", Stress::frozenFrames),
            Map.entry("million-virtual", round -> virtualThreads(1_000_000)),
            Map.entry("live-threads", round -> liveThreads()),
            Map.entry("short-threads", Stress::shortThreads),
            Map.entry("deep", round -> recurse(10_000, Stress::allocate)),
            Map.entry("stacks", round -> newStacks()),
            Map.entry("overflow", round -> overflowStack()));

    public static volatile Object sink;
    static volatile boolean running = true;
    static Instrumentation instrumentation;

    public static void premain(String options, Instrumentation given) { instrumentation = given; }

    public static void main(String[] loads) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (String name : loads) {
            Load load = LOADS.get(name);
            threads.add(new Thread(null, () -> {
                try {
                    for (int round = 1; running; round++) {
                        load.round(round);
                        if (Integer.bitCount(round) == 1) System.out.println("round " + name + " " + round);
                    }
                } catch (Throwable failure) {
                    failure.printStackTrace();
                    System.exit(1);
                }
            }, name, name.equals("deep") ? 16 << 20 : 0));
        }
        threads.forEach(Thread::start);
        System.in.readAllBytes();
        running = false;
        for (Thread thread : threads) thread.join();
    }

    public static void allocate() {
        for (int i = 0; i < 16; i++) sink = new byte[240];
    }

    static void recurse(int depth, Runnable leaf) {
        if (depth == 0) leaf.run();
        else recurse(depth - 1, leaf);
    }

    static synchronized void locked() { allocate(); }

    /** Native methods, calls from the JVM back into Java, method handles, proxies, lambdas and exceptions. */
    static void everyKindOfFrame(int round) throws Throwable {
        MethodHandle handle = MethodHandles.lookup().findStatic(Stress.class, "locked", MethodType.methodType(void.class));
        Runnable proxy = (Runnable) Proxy.newProxyInstance(Stress.class.getClassLoader(), new Class<?>[] {Runnable.class},
                (self, method, arguments) -> Stress.class.getDeclaredMethod("allocate").invoke(null));
        for (int i = 0; i < 50; i++) {
            handle.invokeExact();
            recurse(i, proxy);
            sink = Array.newInstance(String.class, 100 + i);
            sink = new long[4][i + 1][8].clone();
            sink = IntStream.range(0, 20).mapToObj(n -> String.format("%d/%d", n, round)).collect(Collectors.joining());
            sink = StackWalker.getInstance().walk(frames -> frames.map(String::valueOf).collect(Collectors.toList()));
            try {
                sink = Integer.parseInt("x" + i);
            } catch (NumberFormatException expected) {
                sink = expected.getStackTrace();
            }
        }
    }

    /** Compiled code that rests on there being one {@link Step}, and on a branch never being taken. */
    public static class Speculation implements Runnable {
        public static class Step { public int next(int n) { return n + 1; } }

        public static class LateStep extends Step { @Override public int next(int n) { return n + 2; } }

        final Step step = new Step();

        @Override public void run() {
            for (int i = 0; i < 30_000; i++) sink = descend(6, i, false);
            sink = descend(100, 0, true);
        }

        Object descend(int depth, int n, boolean surprise) {
            // Scalar-replaced until deoptimisation has to allocate it.
            long[] local = new long[32];
            local[1] = step.next(n);
            if (depth > 0) sink = descend(depth - 1, n, surprise);
            else if (surprise) {
                // Loading the subclass deoptimises every frame above, which then stay while we allocate.
                Thread.yield();
                sink = Late.make();
                Thread.yield();
                for (int i = 0; i < 200; i++) allocate();
                return local;
            }
            return local[1] % 64 == 0 ? new byte[240] : null;
        }

        static class Late { static Object make() { return new LateStep(); } }
    }

    static final class Loader extends ClassLoader {
        Loader() { super(Stress.class.getClassLoader()); }

        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("Stress$Speculation")) return super.loadClass(name, resolve);
            try {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : define(getResourceAsStream(name + ".class").readAllBytes());
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static void deoptimise(int round) throws Exception {
        ((Runnable) new Loader().loadClass("Stress$Speculation").getConstructor().newInstance()).run();
    }

    @SuppressWarnings("unchecked")
    static Consumer<Runnable> instance(Class<?> generated) throws Exception {
        return (Consumer<Runnable>) generated.getConstructor().newInstance();
    }

    static void loadAndUnloadClasses(int round) throws Exception {
        for (int i = 0; i < 200; i++) {
            Consumer<Runnable> caller = instance(new Loader().define(generate("Generated" + round + "_" + i, i + 1, 16)));
            for (int call = 0; call < (i == 0 ? 3_000 : 4); call++) caller.accept(Stress::allocate);
        }
        if (round % 8 == 0) System.gc();
    }

    static Class<?> redefined;

    /** Moves a method's lines, and every other time changes its code, while one of its frames is on the stack. */
    static void redefine(int round) throws Exception {
        if (redefined == null) redefined = new Loader().define(generate("Redefined", 1, 16));
        Consumer<Runnable> caller = instance(redefined);
        ClassDefinition next = new ClassDefinition(redefined, generate("Redefined", round % 5 * 10 + 1, 16 + round / 2 % 3));
        for (int call = 0; call < (round % 4 == 0 ? 6_000 : 100); call++) caller.accept(() -> sink = new byte[240]);
        caller.accept(() -> {
            try {
                instrumentation.redefineClasses(next);
            } catch (ReflectiveOperationException | java.lang.instrument.UnmodifiableClassException e) {
                throw new IllegalStateException(e);
            }
            for (int i = 0; i < 50; i++) allocate();
        });
    }

    /** A {@code Consumer<Runnable>} that allocates {@code size} bytes at {@code line} and runs its argument at the next. */
    static byte[] generate(String name, int line, int size) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        String[] texts = {name, "java/lang/Object", "java/util/function/Consumer", "java/lang/Runnable", "<init>", "()V",
            "run", "accept", "(Ljava/lang/Object;)V", "Code", "LineNumberTable"};
        out.writeInt(0xcafebabe);
        shorts(out, 0, 55, 20);
        for (String text : texts) {
            out.write(1);
            out.writeUTF(text);
        }
        // 12 to 15 are the classes, 16 and 17 names with types, 18 Object's constructor and 19 Runnable.run.
        for (int[] entry : new int[][] {{7, 1}, {7, 2}, {7, 3}, {7, 4}, {12, 5, 6}, {12, 7, 6}, {10, 13, 16}, {11, 15, 17}}) {
            out.write(entry[0]);
            shorts(out, java.util.Arrays.copyOfRange(entry, 1, entry.length));
        }
        shorts(out, 0x21, 12, 13, 1, 14, 0, 2);
        method(out, 5, 6, new int[] {0x2a, 0xb7, 0, 18, 0xb1}, 0, 1);
        method(out, 8, 9, new int[] {0x10, size, 0xbc, 8, 0x57, 0x2b, 0xb9, 0, 19, 1, 0, 0xb1}, 0, line, 5, line + 1);
        shorts(out, 0);
        return bytes.toByteArray();
    }

    static void method(DataOutputStream out, int name, int type, int[] code, int... lines) throws IOException {
        shorts(out, 1, name, type, 1, 10, 0, 20 + code.length + 2 * lines.length, 1, 2, 0, code.length);
        for (int instruction : code) out.write(instruction);
        shorts(out, 0, 1, 11, 0, 2 + 2 * lines.length, lines.length / 2);
        shorts(out, lines);
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) out.writeShort(value);
    }

    static ExecutorService virtualExecutor() throws Exception {
        return (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    /** Deep virtual threads that allocate as they return into frozen frames, some of them deoptimised meanwhile. */
    static void frozenFrames(int round) throws Exception {
        ExecutorService executor = virtualExecutor();
        List<Future<?>> tasks = new ArrayList<>();
        for (int task = 0; task < 16; task++) {
            int depth = 20 + 10 * task;
            tasks.add(executor.submit(() -> climb(depth, 1, 2, 3, 4, 5, 6, round % 4 == 0 && depth == 100)));
        }
        tasks.add(executor.submit(() -> {
            deoptimise(round);
            return null;
        }));
        for (Future<?> task : tasks) task.get();
    }

    /** Some of the arguments go on the stack. A collection makes the next yield start a further chunk. */
    static long climb(int depth, long a, long b, long c, long d, long e, long f, boolean collect) {
        if (depth % 30 == 0) Thread.yield();
        if (collect && depth % 45 == 0) System.gc();
        if (depth == 0) return a;
        long[] result = new long[64];
        if (depth % 3 == 0) recurse(1, () -> result[0] = climb(depth - 1, b, c, d, e, f, a, collect));
        else result[0] = climb(depth - 1, b, c, d, e, f, a, collect);
        if (depth % 17 == 0) LockSupport.parkNanos(1);
        sink = result;
        allocate();
        return result[0] + f;
    }

    static void virtualThreads(int count) throws Exception {
        ExecutorService executor = virtualExecutor();
        Semaphore room = new Semaphore(20_000);
        for (int task = 0; task < count; task++) {
            int depth = task % 64 == 0 ? 200 : task % 4;
            room.acquire();
            executor.execute(() -> {
                recurse(depth, () -> {
                    sink = new byte[500];
                    Thread.yield();
                    sink = new byte[500];
                });
                room.release();
            });
        }
        room.acquire(20_000);
        executor.shutdown();
    }

    static void liveThreads() throws InterruptedException {
        CountDownLatch allStarted = new CountDownLatch(10_000);
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 10_000; t++) {
            threads.add(new Thread(null, () -> {
                allocate();
                allStarted.countDown();
                try {
                    allStarted.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                allocate();
            }, "live-" + t, 256 << 10));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }

    /** A thousand a round, with names that fall into no group. */
    static void shortThreads(int round) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 1_000; t++) {
            threads.add(new Thread(Stress::allocate, "request-" + new UUID(round, ThreadLocalRandom.current().nextLong())));
            threads.get(t).start();
        }
        for (Thread thread : threads) thread.join();
    }

    static void newStacks() {
        for (int i = 0; i < 1_000; i++) wander(ThreadLocalRandom.current().nextLong(), 60);
    }

    static void wander(long path, int depth) {
        if (depth == 0) allocate();
        else if ((path & 1) == 0) wander(path >> 1, depth - 1);
        else wander(path >> 1, depth - 1);
    }

    static void overflowStack() {
        try {
            fall();
        } catch (StackOverflowError expected) {
            allocate();
        }
    }

    static void fall() {
        sink = new byte[100];
        fall();
    }
}
