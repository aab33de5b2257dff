package heapsip;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * Tells heapsip what the application is doing. Every method is safe on any thread, and does nothing until the
 * agent is loaded.
 *
 * <pre>{@code
 * try (Operation.Scope scope = Heapsip.operation("checkout").begin()) {
 *     checkout(cart);
 * }
 * }</pre>
 */
public final class Heapsip {
    /** The longest name kept, in characters. */
    static final int NAME_LENGTH = 200;

    private static final ConcurrentMap<String, Operation> BY_NAME = new ConcurrentHashMap<>();
    private static final Operation TABLE_FULL = new Operation("[table full]");

    private Heapsip() {}

    /**
     * Returns the operation of this name. Only the first call with a name allocates. Names after the first
     * 1,000 share the operation {@code [table full]}, and a name is cut at 200 characters.
     */
    public static Operation operation(String name) {
        Operation known = BY_NAME.get(name);
        if (known != null) {
            return known;
        }
        if (name.isEmpty()) {
            return Operation.NONE;
        }
        if (name.length() > NAME_LENGTH) {
            return operation(name.substring(0, NAME_LENGTH));
        }
        return BY_NAME.size() < Operation.NAMES ? BY_NAME.computeIfAbsent(name, Operation::new) : TABLE_FULL;
    }

    /** Returns the calling thread's operation, for another thread to {@link Operation#resume}. Never null. */
    public static Operation current() {
        return Agent.linked ? Operation.withLabel(Agent.current(Thread.currentThread())) : Operation.NONE;
    }

    /** Counts operations that have no label. */
    public static void count(long operations) {
        Operation.NONE.count(operations);
    }

    /** Names this moment, so that reports can start or end at it. */
    public static void mark(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("a mark needs a name");
        }
        if (Agent.linked) {
            Agent.mark(name);
        }
    }
}
