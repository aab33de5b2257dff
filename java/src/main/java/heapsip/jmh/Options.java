package heapsip.jmh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.profile.ProfilerException;

/** What follows the colon in {@code -prof heapsip.jmh.AllocationProfiler:top=5;dir=captures}. */
final class Options {
    private static final String USAGE = "heapsip's options, separated by semicolons, are heapsip=COMMAND, "
            + "dir=DIRECTORY, interval=SIZE, by=site|caller|method|class and top=NUMBER";

    private String command = "heapsip";
    /** Null if the captures are not to be kept. */
    Path directory;
    /** Null for the agent's default. */
    String interval;
    String by = "site";
    int top = 10;

    Options(String text) throws ProfilerException {
        for (String option : text.split(";")) {
            if (!option.isBlank()) {
                String[] pair = option.split("=", 2);
                String value = pair.length == 2 ? pair[1].trim() : "";
                if (value.isEmpty() || !set(pair[0].trim().toLowerCase(Locale.ROOT), value)) {
                    throw new ProfilerException("cannot use \"" + option + "\": " + USAGE);
                }
            }
        }
    }

    private boolean set(String key, String value) {
        if (key.equals("heapsip")) {
            command = value;
        } else if (key.equals("dir") && !value.contains(",")) {
            directory = Path.of(value).toAbsolutePath();
        } else if (key.equals("interval")) {
            interval = value;
        } else if (key.equals("by") && value.matches("(?i)site|caller|method|class")) {
            by = value;
        } else if (key.equals("top") && value.matches("\\d{1,6}")) {
            top = Integer.parseInt(value);
        } else {
            return false;
        }
        return true;
    }

    /** Runs the command and returns its output. */
    String heapsip(List<String> arguments) {
        List<String> line = new ArrayList<>(arguments);
        line.add(0, command);
        try {
            Process process = new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.INHERIT).start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", line) + " failed");
            }
            return output;
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    "cannot run " + command + "; put it on the PATH or give the option heapsip=COMMAND", failure);
        }
    }
}
