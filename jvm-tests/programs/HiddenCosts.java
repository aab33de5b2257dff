import java.util.ArrayList;
import java.util.List;

/** Allocates through the JDK in well-known wasteful ways, on a pool of two threads; main then keeps 4 MiB. */
public final class HiddenCosts {
    static volatile Object sink;
    static final long[][] kept = new long[512][];

    static void growList() {
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < 2000; i++) list.add(list); // line:grow
        sink = list;
    }

    static void box(long value) {
        for (int i = 0; i < 1000; i++) sink = value + i; // line:box
    }

    static void format(int value) {
        for (int i = 0; i < 20; i++) sink = String.format("%d items", value); // line:format
    }

    static void match(String text) {
        for (int i = 0; i < 20; i++) sink = text.matches("[a-z]+-[0-9]+"); // line:match
    }

    static void buffers() {
        for (int i = 0; i < 1000; i++) sink = new byte[i % 2 == 0 ? 1008 : 60_000];
    }

    public static void main(String[] args) throws InterruptedException {
        for (int number = 1; number <= 2; number++) {
            Thread worker = new Thread(() -> {
                for (int round = 0; round < 500; round++) {
                    growList();
                    box(1000);
                    format(round);
                    match("item-1");
                }
            }, "worker-" + number);
            worker.start();
            worker.join();
        }
        for (int i = 0; i < kept.length; i++) kept[i] = new long[1022];
        // The death of these shows that the older arrays have faced a collection.
        buffers();
        System.gc();
    }
}
