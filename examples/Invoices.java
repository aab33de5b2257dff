import java.util.ArrayList;
import java.util.List;

/** Renders invoices for about two seconds, with three common ways of allocating more than is needed. */
public final class Invoices {
    static volatile int sink;

    static List<Long> amounts(int invoice) {
        List<Long> cents = new ArrayList<>();
        for (int line = 0; line < 40; line++) cents.add(1_000L + invoice + line);
        return cents;
    }

    static String describe(long cents) {
        return String.format("%d.%02d EUR", cents / 100, cents % 100);
    }

    static String tidy(String text) {
        return text.replaceAll("\\s+", " ");
    }

    public static void main(String[] args) {
        for (int invoice = 0; invoice < 100_000; invoice++) {
            for (long cents : amounts(invoice)) sink = tidy(describe(cents)).length();
        }
    }
}
