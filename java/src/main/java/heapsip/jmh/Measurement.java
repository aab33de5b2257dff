package heapsip.jmh;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The bytes of one fork's measured iterations, without what JMH allocates between them. */
final class Measurement {
    private final Map<String, Double> sites = new HashMap<>();
    private double bytes;

    Measurement(Options options, Path capture, int iterations) {
        for (int iteration = 1; iteration <= iterations; iteration++) {
            add((Map<?, ?>) Json.parse(options.heapsip(List.of(
                    "report", capture.toString(), "--format", "json", "--by", options.by,
                    "--from", startMark(iteration), "--to", endMark(iteration)))));
        }
    }

    static String startMark(int iteration) {
        return "start-" + iteration;
    }

    static String endMark(int iteration) {
        return "end-" + iteration;
    }

    /** The JVM's exact count, where it has one. */
    double bytes() {
        return bytes;
    }

    List<Map.Entry<String, Double>> largestSites(int count) {
        double sampled = sites.values().stream().mapToDouble(Double::doubleValue).sum();
        return sites.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(count)
                .map(site -> Map.entry(site.getKey(), site.getValue() / sampled * bytes))
                .collect(Collectors.toList());
    }

    private void add(Map<?, ?> report) {
        Object exact = report.get("counter_bytes");
        bytes += (Double) (exact == null ? report.get("bytes") : exact);
        for (Object element : (List<?>) report.get("rows")) {
            Map<?, ?> row = (Map<?, ?>) element;
            sites.merge((String) row.get("name"), (Double) row.get("bytes"), Double::sum);
        }
    }
}
