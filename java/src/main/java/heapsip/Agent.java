package heapsip;

/** The agent's entry points. HotSpot finds native methods in agent libraries, so nothing is loaded here. */
final class Agent {
    /** Whether the other methods may be called. An agent that attaches later sets it. */
    static volatile boolean linked;

    static {
        try {
            current(Thread.currentThread());
            linked = true;
        } catch (UnsatisfiedLinkError noAgent) {
            // Not an error: the application runs the same with and without the agent.
        }
    }

    private Agent() {}

    /** Returns the label for a name: from 1 up to, but not including, {@link Operation#LABELS}. */
    static native int define(String name);

    /** Labels the calling thread, counts operations under that label, and returns the previous label. */
    static native int enter(Thread caller, int label, int operations);

    static native int current(Thread caller);

    static native void count(int label, long operations);

    static native void mark(String name);
}
