package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/serve"
	"almanac/internal/site/diag"
)

func (a *app) serveCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the site, and reload it when a source changes",
		Long: `Serve shows the site as a static host would. When a source or the config changes, it
builds again and reloads the browser. A failed build shows in the browser, over the last
good site. It writes nothing to --out.`,
		Example: `  almanac serve
  almanac serve --addr 127.0.0.1:8080 --base-url /project/
  almanac serve --addr 0.0.0.0:1313   # for other machines too`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), addr) },
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:1313", "listen on `HOST:PORT`; port 0 picks a free one")
	_ = cmd.RegisterFlagCompletionFunc("addr", cobra.NoFileCompletions)
	return cmd
}

func (a *app) serve(ctx context.Context, addr string) error {
	listener, err := listen(addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	p := &preview{app: a, live: serve.NewLive(), watcher: serve.NewWatcher(), reaching: map[string]reach{}}
	defer p.watcher.Close()

	// A broken config can be mended while this runs, but a missing one is a slip of the command line.
	if _, err := os.Stat(a.configFile()); err != nil {
		var problems diag.List
		if p.discovered = a.loadConfig(ctx, &problems); p.discovered == nil {
			return errors.Join(a.report(ctx, &problems), ctx.Err())
		}
	}
	if p.refresh(ctx); ctx.Err() != nil {
		return ctx.Err()
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	server := &http.Server{Handler: p.live, ReadHeaderTimeout: 10 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	origin := listener.Addr().(*net.TCPAddr)
	if origin.IP.IsLoopback() {
		server.Handler = serve.LocalOnly(p.live)
	}
	defer server.Close()
	go func() { stop(serveError{server.Serve(listener)}) }()
	a.say("Serving at http://%s%s/ (Ctrl-C stops)", browsable(origin), p.base)

	for p.watcher.Wait(ctx) {
		p.refresh(ctx)
	}
	failure, _ := errors.AsType[serveError](context.Cause(ctx))
	return failure.error // nil after Ctrl-C, which is how serve is meant to end
}

// serveError is why the server stopped by itself.
type serveError struct{ error }

// listen takes loopback for an address with no host.
func listen(addr string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return nil, usagef("--addr %q is not a host and a port, such as 127.0.0.1:1313", addr)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	var failure *net.OpError
	if errors.As(err, &failure) {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another --addr, such as 127.0.0.1:0 for any free port", addr, failure.Err)
	}
	return listener, err
}

// browsable returns an address that a browser on this machine can open.
func browsable(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return "localhost:" + strconv.Itoa(addr.Port)
	}
	return addr.String()
}
