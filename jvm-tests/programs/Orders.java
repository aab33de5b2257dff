import heapsip.Heapsip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Orders WARM_UP OPERATIONS [new|grown BYTES]: prices random orders with streams, boxes and strings, so that
 * the bytes per order depend on the JIT and on chance. The last two arguments plant a regression of about
 * BYTES per order, at a new site or at one that is already there.
 */
public class Orders {
    static final class Item {
        final String name;
        final int group;
        final long cents;

        Item(String name, int group, long cents) {
            this.name = name;
            this.group = group;
            this.cents = cents;
        }
    }

    static volatile Object sink;
    static int auditBytes;
    static int receiptBytes = 400;

    public static void main(String[] arguments) {
        if (arguments.length > 2 && arguments[2].equals("new")) {
            auditBytes = Integer.parseInt(arguments[3]);
        } else if (arguments.length > 2) {
            receiptBytes += Integer.parseInt(arguments[3]);
        }
        serve(Integer.parseInt(arguments[0]));
        Heapsip.mark("warm");
        serve(Integer.parseInt(arguments[1]));
        Heapsip.mark("done");
    }

    static void serve(int orders) {
        SplittableRandom random = new SplittableRandom();
        for (int order = 0; order < orders; order++) {
            List<Item> items = pick(random);
            sink = describe(totals(items), dearest(items));
            receipt();
            audit();
        }
        Heapsip.count(orders);
    }

    static List<Item> pick(SplittableRandom random) {
        List<Item> items = new ArrayList<>();
        for (int left = random.nextInt(1, 16); left > 0; left--) {
            items.add(new Item("item-" + random.nextInt(10_000), random.nextInt(4), random.nextInt(5000)));
        }
        return items;
    }

    static Map<Integer, Long> totals(List<Item> items) {
        return items.stream()
                .collect(Collectors.groupingBy(item -> item.group, Collectors.summingLong(item -> item.cents)));
    }

    static Optional<String> dearest(List<Item> items) {
        return items.stream().max(Comparator.comparingLong(item -> item.cents)).map(item -> item.name.toUpperCase());
    }

    static String describe(Map<Integer, Long> totals, Optional<String> dearest) {
        StringBuilder text = new StringBuilder(dearest.orElse(""));
        totals.forEach((group, cents) -> text.append(group + ": " + cents + " cents\n"));
        return text.toString();
    }

    static void receipt() {
        sink = new byte[receiptBytes];
    }

    static void audit() {
        if (auditBytes > 0) {
            sink = new byte[auditBytes - 16];
        }
    }
}
