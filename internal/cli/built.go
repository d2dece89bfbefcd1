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
)

// The limits on one file of a built site.
const (
	maxSiteFile = 128 << 20
	siteTimeout = 2 * time.Minute
)

// siteReader returns what reads the files of a built site, in a folder or on the web, by their paths from its root.
func (a *app) siteReader(ctx context.Context, site string) (func(path string) ([]byte, error), error) {
	if !strings.Contains(site, "://") {
		if info, err := os.Stat(site); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s: there is no such folder; name the one that almanac build wrote, or a URL with its https://", site)
		}
		return func(path string) ([]byte, error) {
			file, err := os.DirFS(site).Open(path[1:])
			if err != nil {
				return nil, err
			}
			defer file.Close()
			return readSiteFile(path, file)
		}, nil
	}
	root, err := url.Parse(site)
	switch {
	case err != nil || root.Host == "" || root.Scheme != "http" && root.Scheme != "https":
		return nil, usagef("--site is a folder, or a URL that starts with https:// or http://")
	case a.offline:
		return nil, usagef("--offline forbids reading a --site from the web")
	}
	// People copy the address of the upgrade page, which is no more than a folder below the root.
	if root.Query().Has("from") || root.Query().Has("to") {
		root.Path = strings.TrimSuffix(root.Path, "upgrade/")
	}
	root.RawQuery, root.Fragment = "", ""
	return func(path string) ([]byte, error) { return download(ctx, root.JoinPath(path), path) }, nil
}

func download(ctx context.Context, address *url.URL, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: siteTimeout}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("cannot get %s: %w; check the address and your connection", path[1:], failed.Err)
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

// siteName returns a site as messages call it, with no password.
func siteName(site string) string {
	if address, err := url.Parse(site); err == nil && address.User != nil {
		return address.Redacted()
	}
	return site
}
