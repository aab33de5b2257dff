package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/consumer/xconsumer"
	"go.opentelemetry.io/collector/pdata/pprofile"
	"go.opentelemetry.io/collector/pdata/pprofile/pprofileotlp"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
	"go.opentelemetry.io/collector/receiver/xreceiver"
)

func serveOTLP(arguments []string) {
	flags := flag.NewFlagSet("otlp", flag.ExitOnError)
	limit := flags.Int64("limit", 0, "max_request_body_size")
	check(flags.Parse(arguments))

	// The receiver does not tell which port it took, so find a free one first.
	probe := must(net.Listen("tcp", "127.0.0.1:0"))
	address := probe.Addr().String()
	check(probe.Close())

	factory := otlpreceiver.NewFactory().(xreceiver.Factory)
	config := factory.CreateDefaultConfig().(*otlpreceiver.Config)
	server := &config.Protocols.HTTP.GetOrInsertDefault().ServerConfig
	server.NetAddr.Endpoint = address
	server.MaxRequestBodySize = *limit
	sink := must(xconsumer.NewProfiles(consume))
	settings := receivertest.NewNopSettings(factory.Type())
	receiver := must(factory.CreateProfiles(context.Background(), settings, config, sink))
	check(receiver.Start(context.Background(), componenttest.NewNopHost()))
	obeyStdin("http://" + address)
}

func consume(_ context.Context, profiles pprofile.Profiles) error {
	status := answer.Load()
	if status == 200 {
		emit("received", summarise(profiles))
		return nil
	}
	fmt.Println("refused", status)
	if status == 503 {
		return errors.New("the backend is down")
	}
	return consumererror.NewPermanent(errors.New("the backend will never take this"))
}

func readOTLP(path string) {
	request := pprofileotlp.NewExportRequest()
	check(request.UnmarshalProto(must(os.ReadFile(path))))
	emit("received", summarise(request.Profiles()))
}

// Counts the uses of a dictionary table's entries, by their content.
type uses struct {
	table  string
	length int
	seen   map[string]int32
}

func (u *uses) note(index int32, content string) string {
	if first, known := u.seen[content]; known && first != index {
		check(fmt.Errorf("the %s table holds %q twice", u.table, content))
	}
	u.seen[content] = index
	return content
}

func (u *uses) checkAllUsed() {
	if len(u.seen) != u.length {
		check(fmt.Errorf("%d of the %d entries of the %s table are used", len(u.seen), u.length, u.table))
	}
}

// Also holds the dictionary to the protocol: a zero value first, and no entry twice or unused.
func summarise(profiles pprofile.Profiles) *received {
	dictionary := profiles.Dictionary()
	table := func(name string, length int) *uses { return &uses{name, length, map[string]int32{"": 0}} }
	texts := table("string", dictionary.StringTable().Len())
	functions := table("function", dictionary.FunctionTable().Len())
	locations := table("location", dictionary.LocationTable().Len())
	stacks := table("stack", dictionary.StackTable().Len())
	attributes := table("attribute", dictionary.AttributeTable().Len())
	text := func(index int32) string { return texts.note(index, dictionary.StringTable().At(int(index))) }

	frames := func(index int32) (names []string) {
		indices := dictionary.StackTable().At(int(index)).LocationIndices()
		stacks.note(index, fmt.Sprint(indices.AsRaw()))
		for _, location := range indices.All() {
			line := dictionary.LocationTable().At(int(location)).Lines().At(0)
			locations.note(location, fmt.Sprint(line.FunctionIndex(), line.Line()))
			function := dictionary.FunctionTable().At(int(line.FunctionIndex()))
			name := text(function.NameStrindex())
			functions.note(line.FunctionIndex(),
				fmt.Sprintln(name, text(function.SystemNameStrindex()), text(function.FilenameStrindex())))
			names = append(names, name)
		}
		return names
	}

	result := newReceived()
	for _, resource := range profiles.ResourceProfiles().All() {
		for key, value := range resource.Resource().Attributes().All() {
			result.Labels[key] = value.AsString()
		}
		for _, profile := range resource.ScopeProfiles().At(0).Profiles().All() {
			result.TimeNanos = int64(profile.Time())
			text(profile.PeriodType().TypeStrindex())
			text(profile.PeriodType().UnitStrindex())
			text(profile.SampleType().UnitStrindex())
			sampleType := text(profile.SampleType().TypeStrindex())
			for _, sample := range profile.Samples().All() {
				result.add(sampleType, frames(sample.StackIndex()), sample.Values().At(0))
			}
		}
	}
	mappings, links := table("mapping", dictionary.MappingTable().Len()), table("link", dictionary.LinkTable().Len())
	for _, each := range []*uses{texts, functions, locations, stacks, attributes, mappings, links} {
		each.checkAllUsed()
	}
	return result
}
