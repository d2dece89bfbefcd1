// Package cli is the almanac command: flags, progress and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitBreaks      = 3
	exitInterrupted = 130
)

// errFailed ends a command whose problems have been printed already.
var errFailed = errors.New("failed")

// errBreaks ends a command that found something that breaks, and has printed it.
var errBreaks = errors.New("something breaks")

// usageError is a wrong command line.
type usageError struct{ error }

// usagef returns an error that ends the command with the status for wrong usage.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// app is one run of the command: its streams and the flags that all commands share.
type app struct {
	stdout, stderr io.Writer
	progress       *progress
	started        bool // the command line was accepted

	config, out, baseURL   string
	strict, offline, quiet bool
	cpuProfile, memProfile string
}

// grace is how long a command may go on after a signal. Parsers do not look for one, and a CI job gets no second Ctrl-C.
const grace = 20 * time.Second

// Run runs the command with its arguments and returns the exit status.
func Run(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	finished := make(chan struct{})
	defer close(finished)
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the process at once
		select {
		case <-finished:
		case <-time.After(grace):
			fmt.Fprintln(stderr, "almanac: interrupted")
			os.Exit(exitInterrupted)
		}
	})
	return RunContext(ctx, args, stdout, stderr)
}

// RunContext is Run, interrupted by a context instead of a signal.
func RunContext(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // nil would make cobra read os.Args
	cmd, err := root.ExecuteContextC(ctx)
	a.progress.clear()
	var usage usageError
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errBreaks):
		return exitBreaks
	case !a.started || errors.As(err, &usage):
		fmt.Fprintf(stderr, "almanac: %s; see \"%s --help\"\n", oneLine(err.Error()), cmd.CommandPath())
		return exitUsage
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "almanac: interrupted")
		return exitInterrupted
	case !errors.Is(err, errFailed):
		fmt.Fprintln(stderr, "almanac:", diag.Printable(err.Error()))
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "almanac",
		Short: "Build a cross-linked, searchable site from changelogs and API files",
		Long: `Almanac builds a cross-linked, searchable site from a project's changelogs and API files.

Without --config it reads ./almanac.yaml, else ./content/almanac.yaml, else what "almanac init"
would find. Exit status: 0 done, 1 an error or a dead link, 2 wrong usage, 3 something breaks.`,
		Example: `  almanac init     # write almanac.yaml for this repository
  almanac serve    # look at the site while you edit
  almanac build    # write it to public/
  almanac check    # find problems and dead links, in CI`,
		Version:       versionString(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("almanac {{.Version}}\n")

	flags := root.PersistentFlags()
	flags.StringVar(&a.config, "config", "", "read this config `FILE`")
	flags.StringVar(&a.out, "out", "public", "write the site into `DIR`")
	flags.StringVar(&a.baseURL, "base-url", "", "the `URL` that the site is published at, instead of the config's base_url")
	flags.BoolVar(&a.strict, "strict", false, "fail on warnings")
	flags.BoolVar(&a.offline, "offline", false, "read git sources from the cache, without fetching")
	flags.BoolVar(&a.quiet, "quiet", false, "print only warnings and errors")
	flags.StringVar(&a.cpuProfile, "cpuprofile", "", "write a CPU profile to `FILE`")
	flags.StringVar(&a.memProfile, "memprofile", "", "write a memory profile to `FILE`")
	flags.Lookup("cpuprofile").Hidden = true
	flags.Lookup("memprofile").Hidden = true
	// These fail only for a flag that does not exist.
	_ = root.MarkPersistentFlagFilename("config", "yaml", "yml")
	_ = root.MarkPersistentFlagDirname("out")
	_ = root.RegisterFlagCompletionFunc("base-url", cobra.NoFileCompletions)

	for _, cmd := range []*cobra.Command{
		a.buildCommand(),
		a.upgradeCommand(),
		a.diffCommand(),
		a.notesCommand(),
		a.referenceCommand(),
		a.serveCommand(),
		a.checkCommand(),
		a.initCommand(),
		a.templatesCommand(),
	} {
		if cmd.Args == nil {
			cmd.Args, cmd.ValidArgsFunction = noArguments, cobra.NoFileCompletions
		}
		cmd.RunE = a.guard(cmd.RunE)
		root.AddCommand(cmd)
	}
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics makes wrong usage of cobra's own commands fail, which by
// themselves print help and succeed.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		}
	}
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags, not %q", cmd.Name(), args[0])
	}
	return nil
}

// checkFlags refuses an empty value, which is most often a shell variable that is not set.
func (a *app) checkFlags(cmd *cobra.Command) error {
	if a.out == "" {
		return errors.New("--out is empty; name a folder")
	}
	if a.config == "" && cmd.Flags().Changed("config") {
		return errors.New("--config is empty; name a file")
	}
	var err error
	if a.baseURL, err = config.BaseURL(a.baseURL); err != nil {
		return fmt.Errorf("--base-url: %w", err)
	}
	return nil
}

// guard gives a command its progress line and profiles, and turns a panic into a message.
func (a *app) guard(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		if err := a.checkFlags(cmd); err != nil {
			return err
		}
		a.started = true
		if !a.quiet {
			a.progress = newProgress(a.stderr)
		}
		defer func() {
			if value := recover(); value != nil {
				err = a.internalError(value)
			}
		}()
		stop, err := a.startProfiles()
		if err != nil {
			return err
		}
		return errors.Join(run(cmd, args), stop())
	}
}

// internalError words a recovered panic. Its stack is printed only on request.
func (a *app) internalError(value any) error {
	if os.Getenv("ALMANAC_DEBUG") != "" {
		stack := debug.Stack()
		if p, ok := value.(*par.Panic); ok {
			stack = p.Stack
		}
		fmt.Fprintf(a.stderr, "%s\n", stack)
	}
	return fmt.Errorf("internal error: %v; this is a bug in Almanac: please report it with what ALMANAC_DEBUG=1 prints", value)
}
