package bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** A JMH benchmark with sites of 3,000 and 1,000 bytes an operation, and a setup that must not count. */
@State(Scope.Benchmark)
public class JmhSites {
    @Setup
    public void setUp(Blackhole blackhole) {
        for (int block = 0; block < 2000; block++) {
            blackhole.consume(new byte[100_000]);
        }
    }

    @Benchmark
    public void both(Blackhole blackhole) {
        blackhole.consume(large());
        blackhole.consume(small());
    }

    static byte[] large() {
        return new byte[2984];
    }

    static byte[] small() {
        return new byte[984];
    }
}
