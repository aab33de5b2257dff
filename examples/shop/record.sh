#!/bin/sh
# record.sh JAR CAPTURE [SERVICE ARGUMENT...]
# One run of the load test: starts the shop, warms it up, and measures between the marks "warm" and "done".
set -eu
jar=$1 capture=$2
shift 2
load="$(dirname "$0")/Load.java"
log=$(mktemp)
mkdir -p "$(dirname "$capture")"

java "-agentpath:$(heapsip agent-path)=file=$capture,overwrite,interval=64k" -Xmx256m -XX:+UseSerialGC \
    -jar "$jar" "$@" >"$log" &
pid=$!
# The capture is complete once the JVM has exited.
trap 'kill "$pid" && wait "$pid" || true; rm "$log"' EXIT

until port=$(sed -n 's/^listening on port //p' "$log") && [ -n "$port" ]; do
    kill -0 "$pid" || { cat "$log" >&2 && exit 1; }
    sleep 0.1
done

java "$load" "$port" "${WARM_UP:-60000}" >/dev/null
heapsip mark "$pid" warm
java "$load" "$port" "${REQUESTS:-20000}"
heapsip mark "$pid" 'done'
