package heapsip.jmh;

import heapsip.Heapsip;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * {@code -prof heapsip.jmh.AllocationProfiler}: bytes per operation by site, for the measured iterations.
 *
 * <p>JMH makes one instance in its own JVM, which adds the agent and reads the capture, and one in each fork,
 * which marks the iterations and counts their operations.
 */
public final class AllocationProfiler implements ExternalProfiler, InternalProfiler {
    private final Options options;
    private Path directory;
    private int measured;
    private String endMark;

    public AllocationProfiler(String options) throws ProfilerException {
        this.options = new Options(options);
    }

    @Override
    public String getDescription() {
        return "Bytes per operation by site, from heapsip";
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams benchmark) {
        String library = options.heapsip(List.of("agent-path")).trim();
        try {
            directory = options.directory == null
                    ? Files.createTempDirectory("heapsip")
                    : Files.createDirectories(options.directory.resolve(benchmark.id().replaceAll("[^\\w.-]", "_")));
        } catch (IOException failure) {
            throw new UncheckedIOException("heapsip cannot make a directory for its captures", failure);
        }
        String interval = options.interval == null ? "" : ",interval=" + options.interval;
        return List.of("-agentpath:" + library + "=overwrite,file=" + directory.resolve("%p.heapsip") + interval);
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT) {
            measured++;
            // Both names are built before the first mark, so that building them is not measured.
            endMark = Measurement.endMark(measured);
            String startMark = Measurement.startMark(measured);
            if (measured == 1) {
                Heapsip.mark("warm");
            }
            Heapsip.mark(startMark);
        }
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        Heapsip.count(result.getMetadata().getAllOps());
        if (iteration.getType() == IterationType.MEASUREMENT) {
            Heapsip.mark(endMark);
            if (measured == iteration.getCount()) {
                Heapsip.mark("done");
            }
        }
        return List.of();
    }

    @Override
    public Collection<ScalarResult> afterTrial(BenchmarkResult result, long pid, File stdout, File stderr) {
        Path capture = directory.resolve(pid + ".heapsip");
        try {
            Measurement measurement = new Measurement(options, capture, result.getIterationResults().size());
            long operations = result.getIterationResults().stream()
                    .mapToLong(iteration -> iteration.getMetadata().getAllOps())
                    .sum();
            List<ScalarResult> results = new ArrayList<>();
            results.add(perOperation("heapsip", measurement.bytes(), operations));
            for (Map.Entry<String, Double> site : measurement.largestSites(options.top)) {
                results.add(perOperation("heapsip:" + site.getKey(), site.getValue(), operations));
            }
            return results;
        } finally {
            if (options.directory == null) {
                capture.toFile().delete();
                directory.toFile().deleteOnExit();
            }
        }
    }

    private static ScalarResult perOperation(String label, double bytes, long operations) {
        return new ScalarResult(label, bytes / operations, "B/op", AggregationPolicy.AVG);
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams benchmark) {
        return List.of();
    }

    @Override
    public void beforeTrial(BenchmarkParams benchmark) {}

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }
}
