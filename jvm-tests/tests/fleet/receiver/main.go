// Command receiver reads what heapsip sends, with other people's parsers, and prints one line per message.
//
//	receiver otlp [-limit BYTES]     the OpenTelemetry Collector's own receiver
//	receiver pyroscope [flags]       a stand-in that enforces Pyroscope's default limits
//	receiver otlp-file FILE          an exported request
//	receiver metrics                 Prometheus text on stdin
//
// A server listens on a free loopback port, prints "listening URL", and ends with its stdin. A line
// "answer STATUS" there makes it refuse every request that way, until "answer 200".
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"sync/atomic"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// What one request held.
type received struct {
	Labels map[string]string `json:"labels"`
	// By sample type, then by the two leaf frames as "site class".
	Values    map[string]map[string]int64 `json:"values"`
	Depth     int                         `json:"depth"`
	TimeNanos int64                       `json:"time_nanos"`
}

func newReceived() *received {
	return &received{Labels: map[string]string{}, Values: map[string]map[string]int64{}}
}

// The stack is leaf first.
func (r *received) add(sampleType string, stack []string, value int64) {
	if r.Values[sampleType] == nil {
		r.Values[sampleType] = map[string]int64{}
	}
	name := stack[0]
	if len(stack) > 1 {
		name = stack[1] + " " + name
	}
	r.Values[sampleType][name] += value
	r.Depth = max(r.Depth, len(stack))
}

func emit(prefix string, value any) {
	fmt.Printf("%s %s\n", prefix, must(json.Marshal(value)))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

var answer atomic.Int64

func obeyStdin(url string) {
	fmt.Println("listening", url)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var status int64
		must(fmt.Sscanf(lines.Text(), "answer %d", &status))
		answer.Store(status)
		fmt.Println("answering", status)
	}
}

func readMetrics() {
	parser := expfmt.NewTextParser(model.LegacyValidation)
	series := []map[string]any{}
	for name, family := range must(parser.TextToMetricFamilies(os.Stdin)) {
		for _, metric := range family.Metric {
			one := map[string]any{"name": name, "value": metric.Gauge.GetValue() + metric.Counter.GetValue()}
			for _, label := range metric.Label {
				one[label.GetName()] = label.GetValue()
			}
			series = append(series, one)
		}
	}
	emit("series", series)
}

func main() {
	answer.Store(200)
	switch arguments := os.Args[2:]; os.Args[1] {
	case "otlp":
		serveOTLP(arguments)
	case "otlp-file":
		readOTLP(arguments[0])
	case "pyroscope":
		servePyroscope(arguments)
	case "metrics":
		readMetrics()
	default:
		log.Fatal("unknown mode")
	}
}
