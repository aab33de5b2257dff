import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * java Load.java PORT REQUESTS [CONNECTIONS]
 *
 * <p>Loads the shop on loopback with its two requests in turn, and prints throughput and latency. It speaks
 * just enough HTTP for that, to leave the CPU to the service.
 */
public final class Load {
    private static final byte[][] REQUESTS = {
        request("GET /products?maxCents=400", ""), request("POST /checkout", cart())
    };

    private Load() {}

    public static void main(String[] arguments) throws Exception {
        int port = Integer.parseInt(arguments[0]);
        long[] nanos = new long[Integer.parseInt(arguments[1])];
        int connections = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 4;
        List<Callable<Void>> clients = new ArrayList<>();
        for (int client = 0; client < connections; client++) {
            int from = (int) ((long) nanos.length * client / connections);
            int to = (int) ((long) nanos.length * (client + 1) / connections);
            clients.add(() -> send(port, nanos, from, to));
        }
        ExecutorService pool = Executors.newFixedThreadPool(connections);
        long start = System.nanoTime();
        try {
            for (Future<Void> client : pool.invokeAll(clients)) {
                client.get();
            }
        } finally {
            pool.shutdown();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        Arrays.sort(nanos);
        System.out.printf(Locale.ROOT, "requests %d%n", nanos.length);
        System.out.printf(Locale.ROOT, "requests_per_second %.0f%n", nanos.length / seconds);
        System.out.printf(Locale.ROOT, "p99_micros %.0f%n", nanos[(int) (nanos.length * 0.99)] / 1e3);
    }

    private static Void send(int port, long[] nanos, int from, int to) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(120_000);
            InputStream in = new BufferedInputStream(socket.getInputStream());
            for (int index = from; index < to; index++) {
                long start = System.nanoTime();
                socket.getOutputStream().write(REQUESTS[index % REQUESTS.length]);
                readChunkedResponse(in);
                nanos[index] = System.nanoTime() - start;
            }
        }
        return null;
    }

    private static void readChunkedResponse(InputStream in) throws IOException {
        String status = line(in);
        if (!status.startsWith("HTTP/1.1 200")) {
            throw new IOException("the shop answered " + status);
        }
        while (!line(in).isEmpty()) {
            // The headers are of no interest.
        }
        int length;
        do {
            length = Integer.parseInt(line(in), 16);
            in.readNBytes(length + "\r\n".length());
        } while (length > 0);
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the shop closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().trim();
    }

    private static String cart() {
        StringJoiner lines = new StringJoiner(",", "{\"customer\":\"c-1\",\"lines\":[", "]}");
        for (int line = 0; line < 12; line++) {
            lines.add("{\"product\":" + 37 * line + ",\"quantity\":2}");
        }
        return lines.toString();
    }

    private static byte[] request(String target, String body) {
        String headers = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: " + body.length();
        return (target + " HTTP/1.1\r\n" + headers + "\r\n\r\n" + body).getBytes(StandardCharsets.US_ASCII);
    }
}
