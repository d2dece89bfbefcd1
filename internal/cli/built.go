package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"almanac/internal/site/page/upgradepage"
)

// The limits on one file of a built site.
const (
	maxSiteFile = 128 << 20
	siteTimeout = 2 * time.Minute
)

// openSite reads what an upgrade needs of a built site, in a folder or on the web.
func (a *app) openSite(ctx context.Context, flags upgradeFlags) (*upgradepage.Built, error) {
	name, address := flags.site, ""
	read := func(path string) ([]byte, error) {
		file, err := os.DirFS(flags.site).Open(path[1:])
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return readSiteFile(path, file)
	}
	if strings.Contains(name, "://") {
		root, err := a.siteRoot(name)
		if err != nil {
			return nil, err
		}
		read = func(path string) ([]byte, error) { return download(ctx, root.JoinPath(path), path) }
		name = (&url.URL{Scheme: root.Scheme, Host: root.Host, Path: root.Path}).String() // less any password
		address = name
	} else if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: there is no such folder; name the one that almanac build wrote, or a URL with its https://", name)
	}
	built, err := upgradepage.Open(read, flags.from, flags.to)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	built.URL = address
	return built, nil
}

func (a *app) siteRoot(address string) (*url.URL, error) {
	root, err := url.Parse(address)
	switch {
	case err != nil || root.Host == "" || root.Scheme != "http" && root.Scheme != "https":
		return nil, usagef("--site is a folder, or a URL that starts with https:// or http://")
	case a.offline:
		return nil, usagef("--offline forbids reading a --site from the web")
	case root.Query().Has("from") || root.Query().Has("to"): // the address of a report
		root.Path = strings.TrimSuffix(root.Path, "upgrade/")
	}
	root.RawQuery, root.Fragment = "", ""
	return root, nil
}

func download(ctx context.Context, address *url.URL, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: siteTimeout}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("cannot get %s: %w; check the address and your connection", path[1:], failed.Err)
	} else if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return readSiteFile(path, response.Body)
	case http.StatusNotFound:
		return nil, fmt.Errorf("%s: %w", path[1:], fs.ErrNotExist)
	}
	return nil, fmt.Errorf("cannot get %s: the server answers %s", path[1:], response.Status)
}

func readSiteFile(path string, content io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(content, maxSiteFile+1))
	if len(data) > maxSiteFile {
		return nil, fmt.Errorf("%s is larger than %d MB, which is more than a site's data may be", path[1:], maxSiteFile>>20)
	}
	return data, err
}
