package upgrade

import (
	"fmt"
	"regexp"
	"strings"

	"almanac/internal/site/version"
)

// Find returns the end of a version in any spelling. Its error names the nearest known ones.
func (h *History) Find(name string) (*End, error) {
	if len(h.Ends) == 0 {
		return nil, fmt.Errorf("%q is not known, since the project has no release and no API version", name)
	}
	v, ok := version.Parse(strings.TrimSpace(name))
	if !ok {
		return nil, fmt.Errorf("%q is not a version; give one such as %s", name, h.Latest().Version)
	}
	i, found := h.at(v)
	switch {
	case found:
		return h.Ends[i], nil
	case v == version.Latest:
		return h.Latest(), nil
	case i == 0 || i == len(h.Ends):
		return nil, fmt.Errorf("%s is not a known version; the nearest is %s", v, h.Ends[max(0, i-1)].Version)
	}
	return nil, fmt.Errorf("%s is not a known version; the nearest are %s and %s", v, h.Ends[i-1].Version, h.Ends[i].Version)
}

// vendorVersion has the project's own version, with a pre-release's suffix, and then what a vendor adds.
// static/js/upgrade-data.js has its twin.
var vendorVersion = regexp.MustCompile(`(?i)^(v?\d+(?:\.\d+){1,3}(?:[-.]?(?:alpha|beta|rc|pre|dev|a|b)[-.]?\d+\b|-(?:alpha|beta|rc|pre|dev)\b)?)([-+_~][\w.+~-]{1,64})?$`)

// Resolve is Find that also takes a vendor's version, and a patch that is newer than
// all known ones of its line. It returns a sentence for each thing that it assumes.
func (h *History) Resolve(name string) (end *End, assumed []string, err error) {
	name = strings.TrimSpace(name)
	end, err = h.Find(name)
	parts := vendorVersion.FindStringSubmatch(name)
	if err == nil || parts == nil {
		return end, nil, err
	}
	v, _ := version.Parse(parts[1])
	if parts[2] != "" {
		assumed = []string{fmt.Sprintf("%s is taken to be a vendor's build of %s; what the vendor changed is not known.", name, v)}
	}
	at, found := h.at(v)
	if found {
		return h.Ends[at], assumed, nil
	}
	if at == 0 || v.IsPre() {
		return nil, nil, err
	}
	if last := h.Ends[at-1]; last.Version.SameLine(v) && at == last.Line.End && !last.Version.IsPre() {
		return last, append(assumed, fmt.Sprintf("%s is newer than the last known patch of its line, so %s stands in for it; what the patches after that changed is not known.", v, last.Version)), nil
	}
	return nil, nil, err
}
