#!/bin/sh
# Rebuilds heapsip.jar, which is committed so that building the command needs no Maven.
# With --check, changes nothing and fails if the committed jar is not what the sources give.
set -eu
cd "$(dirname "$0")"

case "${1-}" in
'' | --check) ;;
*)
    echo "usage: $0 [--check]" >&2
    exit 2
    ;;
esac

# Each javac lays out class files in its own way.
if ! mvn -B -v | grep '^Java version: 17\b' >/dev/null; then
    echo "heapsip.jar is built with Maven on JDK 17: set JAVA_HOME to one" >&2
    exit 2
fi

rm -rf target
mvn -B -q compile jar:jar

if [ $# -eq 0 ]; then
    cp target/heapsip.jar heapsip.jar
elif ! cmp -s target/heapsip.jar heapsip.jar; then
    echo "java/heapsip.jar does not match its sources: run java/build.sh and commit the result" >&2
    exit 1
fi
