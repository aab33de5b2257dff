package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/google/pprof/profile"
)

// Pyroscope's defaults.
const (
	maxProfileBytes = 4 << 20
	maxDepth        = 1000
	maxLabels       = 30
	bytesPerSecond  = 4 << 20
	burstBytes      = 2 << 20
)

var (
	seriesSyntax = regexp.MustCompile(`^([\w./-]+)\{([^{}]*)\}$`)
	labelSyntax  = regexp.MustCompile(`^([a-zA-Z_][\w.]*)=(.+)$`)
)

type pyroscope struct {
	sync.Mutex
	maxSamples    int
	authorization string
	tenant        string
	allowance     float64
	lastRequest   time.Time
	// A query takes profiles of one series and millisecond for copies, and keeps one.
	stored map[string]bool
}

func servePyroscope(arguments []string) {
	handler := &pyroscope{stored: map[string]bool{}}
	flags := flag.NewFlagSet("pyroscope", flag.ExitOnError)
	flags.IntVar(&handler.maxSamples, "samples", 16000, "max_profile_stacktrace_samples")
	flags.StringVar(&handler.authorization, "authorization", "", "the header to insist on")
	flags.StringVar(&handler.tenant, "tenant", "", "the tenant to insist on")
	authority := flags.String("tls", "", "serve HTTPS, and write the authority's certificate to this file")
	check(flags.Parse(arguments))
	server := httptest.NewUnstartedServer(handler)
	if *authority == "" {
		server.Start()
	} else {
		server.TLS = privateAuthority(*authority)
		server.StartTLS()
	}
	obeyStdin(server.URL)
}

func (p *pyroscope) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	p.Lock()
	defer p.Unlock()
	if status, reason := p.ingest(request); status != 200 {
		fmt.Println("refused", status, reason)
		http.Error(response, reason, status)
	}
}

func (p *pyroscope) ingest(request *http.Request) (int, string) {
	query, body := request.URL.Query(), must(io.ReadAll(request.Body))
	series := seriesSyntax.FindStringSubmatch(query.Get("name"))
	switch authorization := request.Header.Get("Authorization"); {
	case answer.Load() != 200:
		return int(answer.Load()), "as told"
	case authorization != p.authorization || request.Header.Get("X-Scope-OrgID") != p.tenant:
		// A careless gateway repeats what it was sent.
		return 401, "unknown credentials " + authorization
	case request.Method != "POST" || request.URL.Path != "/ingest":
		return 404, "no such page"
	case series == nil || query.Get("format") != "pprof":
		return 400, "bad parameters"
	}
	result := newReceived()
	result.Labels["service_name"] = series[1]
	for _, pair := range strings.Split(series[2], ",") {
		label := labelSyntax.FindStringSubmatch(pair)
		if label == nil {
			return 400, "bad label"
		}
		result.Labels[strings.ReplaceAll(label[1], ".", "_")] = label[2]
	}
	plain := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(body)))))
	parsed := must(profile.ParseUncompressed(plain))
	check(parsed.CheckValid())
	p.allowance = min(burstBytes, p.allowance+time.Since(p.lastRequest).Seconds()*bytesPerSecond)
	p.lastRequest = time.Now()
	switch age := time.Since(time.Unix(0, parsed.TimeNanos)); {
	case len(plain) > maxProfileBytes:
		return 422, "the profile exceeds the size limit"
	case float64(len(plain)) > p.allowance:
		return 429, "push rate limit exceeded"
	case len(parsed.Sample) > p.maxSamples:
		return 422, "the profile exceeds the samples count limit"
	// The server adds three labels of its own.
	case len(result.Labels)+3 > maxLabels:
		return 422, "too many labels"
	case age > time.Hour || age < -10*time.Minute:
		return 422, "outside of ingestion window"
	}
	p.allowance -= float64(len(plain))
	key := fmt.Sprint(result.Labels, parsed.TimeNanos/1e6)
	if p.stored[key] {
		return 200, ""
	}
	p.stored[key] = true
	result.TimeNanos = parsed.TimeNanos
	for _, sample := range parsed.Sample {
		var stack []string
		// The server cuts a deep stack at its leaf end.
		for _, location := range sample.Location[max(0, len(sample.Location)-maxDepth):] {
			stack = append(stack, location.Line[0].Function.Name)
		}
		if !utf8.ValidString(strings.Join(stack, "")) {
			return 422, "invalid utf8"
		}
		for index, sampleType := range parsed.SampleType {
			result.add(sampleType.Type, stack, sample.Value[index])
		}
	}
	emit("received", result)
	return 200, ""
}
