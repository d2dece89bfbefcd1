package openapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

// documentServers returns where a document's operations are served.
func documentServers(root tree.Value) []string {
	host, base := root.Get("host").Text(), strings.TrimRight(root.Get("basePath").Text(), "/")
	switch {
	case host != "":
		return withSchemes([]string{"https://" + host + base}, root.Get("schemes"))
	case base != "":
		return []string{base}
	}
	return readServers(root.Get("servers"))
}

// withSchemes gives the server of OpenAPI 2 each of a list of schemes.
func withSchemes(servers []string, schemes tree.Value) (urls []string) {
	if len(servers) == 0 || schemes.Empty() || !strings.Contains(servers[0], "://") {
		return servers
	}
	_, rest, _ := strings.Cut(servers[0], "://")
	for _, scheme := range schemes.Texts() {
		urls = append(urls, scheme+"://"+rest)
	}
	return urls
}

// readServers gives each variable of a URL its default and then, one variable at a time, each other value of its enum.
func readServers(list tree.Value) (urls []string) {
	var variants []string
	for server := range list.Items() {
		var defaults []string
		var others [][]string
		for name, variable := range server.Get("variables").Pairs() {
			usual := variable.Get("default").Text()
			for i, value := range append([]string{usual}, variable.Get("enum").Texts()...) {
				switch pair := []string{"{" + name.Text() + "}", value}; {
				case len(value) > maxVariable:
				case i == 0:
					defaults = append(defaults, pair...)
				case value != usual && len(variants)+len(others) < maxVariants:
					others = append(others, pair)
				}
			}
		}
		fill := func(pair ...string) string {
			return strings.TrimRight(strings.NewReplacer(slices.Concat(pair, defaults)...).Replace(server.Get("url").Text()), "/")
		}
		urls = append(urls, fill())
		for _, pair := range others {
			if url := fill(pair...); url != urls[len(urls)-1] {
				variants = append(variants, url)
			}
		}
	}
	return slices.DeleteFunc(append(urls, variants...), func(url string) bool { return url == "" })
}

const (
	maxVariable = 256 // the longest value that is put into a URL, which may repeat it
	maxVariants = 64  // URLs that are made of other values than the defaults
)

func securitySchemes(root tree.Value) tree.Value {
	return cmp.Or(root.Get("securityDefinitions"), root.Get("components").Get("securitySchemes"))
}

func (r *reader) readSecurity(list, root tree.Value) (choices [][]api.Credential) {
	if list.Empty() {
		return nil
	}
	schemes := securitySchemes(root)
	for requirement := range list.Items() {
		var all []api.Credential
		for name, scopes := range requirement.Pairs() {
			c := readScheme(name.Text(), r.deref(schemes.Lookup(name.Text())))
			c.Scopes = slices.Sorted(slices.Values(scopes.Texts()))
			all = append(all, c)
		}
		slices.SortFunc(all, func(a, b api.Credential) int { return cmp.Compare(a.Scheme, b.Scheme) })
		choices = append(choices, all)
	}
	return choices
}

// readScheme names a scheme by what a client sends, so that its name in the document does not count.
func readScheme(name string, v tree.Value) (c api.Credential) {
	switch v.Get("type").Text() {
	case "apiKey":
		in, key := v.Get("in").Text(), v.Get("name").Text()
		if in == "header" {
			key = strings.ToLower(key)
		}
		c.Scheme = "API key in the " + in + " " + key
	case "basic":
		c.Scheme = "HTTP basic"
	case "http":
		c.Scheme = "HTTP " + strings.ToLower(v.Get("scheme").Text())
	case "mutualTLS":
		c.Scheme = "client certificate"
	case "openIdConnect":
		c.Scheme, c.Grants = "OpenID Connect", []string{v.Get("openIdConnectUrl").Text()}
	case "oauth2":
		c.Scheme = "OAuth 2"
		if flow := v.Get("flow").Text(); flow != "" {
			c.Grants = grants(cmp.Or(map[string]string{"accessCode": "authorizationCode", "application": "clientCredentials"}[flow], flow), v)
		}
		for flow, settings := range v.Get("flows").Pairs() {
			c.Grants = append(c.Grants, grants(flow.Text(), settings)...)
		}
	default:
		c.Scheme = "the scheme " + strconv.Quote(name)
	}
	return c
}

func grants(flow string, settings tree.Value) (list []string) {
	for key, url := range settings.Pairs() {
		if strings.HasSuffix(key.Text(), "Url") {
			list = append(list, flow+" "+key.Text()+" "+url.Text())
		}
	}
	return list
}
