package heapsip;

/** A kind of work, such as one endpoint, whose bytes are reported apart and divided by its count. */
public final class Operation {
    /** How many names get a label of their own. */
    static final int NAMES = 1000;
    /** Above every label that the agent hands out. */
    static final int LABELS = 1024;

    private static final int UNDEFINED = -1;
    private static final Operation[] BY_LABEL = new Operation[LABELS];
    static final Operation NONE = new Operation(0);

    private final String name;
    private final Scope returnHere = new Scope(this);
    /** Asked for on first use, since the agent may attach after the operation is made. */
    private volatile int label;

    Operation(String name) {
        this.name = name;
        this.label = UNDEFINED;
    }

    private Operation(int label) {
        this.name = null;
        this.label = label;
    }

    /** Counts one operation, and labels the calling thread's allocations until the scope is closed. */
    public Scope begin() {
        return enter(1);
    }

    /** Labels the calling thread's allocations without counting: for work handed over by another thread. */
    public Scope resume() {
        return enter(0);
    }

    /** Counts operations without labelling anything. */
    public void count(long operations) {
        if (operations < 0) {
            throw new IllegalArgumentException("a count of operations cannot be negative: " + operations);
        }
        if (Agent.linked) {
            Agent.count(label(), operations);
        }
    }

    static Operation withLabel(int label) {
        if (label == 0) {
            return NONE;
        }
        Operation known = BY_LABEL[label];
        // A label of another class loader's copy of this class is not known yet.
        return known != null && known.label == label ? known : (BY_LABEL[label] = new Operation(label));
    }

    private Scope enter(int operations) {
        return withLabel(Agent.linked ? Agent.enter(Thread.currentThread(), label(), operations) : 0).returnHere;
    }

    private int label() {
        int known = label;
        if (known == UNDEFINED) {
            known = Agent.define(name);
            label = known;
            BY_LABEL[known] = this;
        }
        return known;
    }

    /** Restores the thread's previous label. Close it on the thread that opened it, innermost first. */
    public static final class Scope implements AutoCloseable {
        private final Operation previous;

        private Scope(Operation previous) {
            this.previous = previous;
        }

        @Override
        public void close() {
            previous.resume();
        }
    }
}
