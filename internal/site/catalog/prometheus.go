package catalog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// readScrape reads a saved /metrics page, in Prometheus' text format or in OpenMetrics.
// A page with a line that is neither is left out whole, since what it lacks would count as removed.
func readScrape(f *source.File, text []byte, problems *diag.List) (metrics []*Metric) {
	families := map[string]*Metric{}
	family := func(name string) *Metric {
		if families[name] == nil {
			name = strings.Clone(name)
			families[name] = &Metric{Name: name, Scraped: true}
			metrics = append(metrics, families[name])
		}
		return families[name]
	}
	number := 0
	for line := range strings.Lines(string(text)) {
		if number++; len(metrics) > maxEntries {
			break
		}
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			keyword, rest := cutWord(comment)
			switch name, value := cutWord(rest); {
			case !isMetricName(name) || value == "":
			case keyword == "HELP":
				family(name).setHelp(value)
			case keyword == "TYPE":
				family(name).Type = strings.ToUpper(value[:1]) + strings.ToLower(value[1:])
			}
			continue
		}
		name, labels, ok := readSample(line)
		if !ok {
			problems.Warn(f.Pos(number), "this line is no sample of a metric, so the file is left out", "save the whole of a /metrics page as text, or give a YAML list of metrics")
			return nil
		}
		m := families[name]
		if m == nil {
			m = familyOfSeries(families, name)
		}
		if m == nil {
			m = family(name)
		}
		for _, label := range labels {
			if label != "le" && label != "quantile" && len(label) <= maxName && len(m.Labels) < maxNames && !slices.Contains(m.Labels, label) {
				m.Labels = append(m.Labels, strings.Clone(label))
			}
		}
	}
	if metrics == nil {
		noEntries(f, "no metric is here", "the file should hold a /metrics page, or a YAML list of metrics", problems)
	}
	return metrics
}

// familyOfSeries returns the metric that a sample such as x_bucket belongs to, or nil.
// OpenMetrics declares the counter x for the samples x_total, which is the name that queries use.
func familyOfSeries(families map[string]*Metric, name string) *Metric {
	at := strings.LastIndexByte(name, '_')
	m := families[name[:max(at, 0)]]
	if m == nil {
		return nil
	}
	switch suffix := name[at+1:]; {
	case m.Type == "Counter" && suffix == "total", m.Type == "Info" && suffix == "info":
		m.Name = strings.Clone(name)
	case suffix == "created" && m.Type != "Gauge":
	case !slices.Contains([]string{"bucket", "sum", "count", "gsum", "gcount"}, suffix) || m.Type != "Summary" && !strings.HasSuffix(m.Type, "istogram"):
		return nil
	}
	return m
}

// readSample reads `name{label="value"} 1`.
func readSample(line string) (name string, labels []string, ok bool) {
	end := strings.IndexAny(line, "{ \t")
	if end < 0 || !isMetricName(line[:end]) {
		return "", nil, false
	}
	rest, braced := strings.CutPrefix(strings.TrimSpace(line[end:]), "{")
	for braced {
		if rest = strings.TrimLeft(rest, ", \t"); strings.HasPrefix(rest, "}") {
			rest = rest[1:]
			break
		}
		label, value, _ := strings.Cut(rest, "=")
		value = strings.TrimSpace(value)
		quoted, err := strconv.QuotedPrefix(value)
		if err != nil {
			return "", nil, false
		}
		labels, rest = append(labels, strings.TrimSpace(label)), value[len(quoted):]
	}
	value, _ := cutWord(rest)
	_, err := strconv.ParseFloat(value, 64)
	return line[:end], labels, err == nil
}

func isMetricName(name string) bool { return name != "" && isName("a"+name, "_:.") }

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if at := strings.IndexAny(text, " \t"); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

// helpMarks matches what Kubernetes' library of metrics puts before a help text.
var helpMarks = regexp.MustCompile(`^(?:\[(ALPHA|BETA|STABLE|INTERNAL)\] ?)?(?:\(Deprecated since ([\w.]+)\) ?)?`)

var helpEscapes = strings.NewReplacer(`\\`, `\`, `\n`, " ", `\"`, `"`)

func (m *Metric) setHelp(text string) {
	text = strings.Clone(text)
	marks := helpMarks.FindStringSubmatch(text)
	m.Stability, m.Deprecated, m.Help = marks[1], marks[2], helpEscapes.Replace(text[len(marks[0]):])
}
