package cli

import (
	"errors"
	"os"
	"runtime/pprof"
)

// startProfiles begins the profiles that the hidden flags ask for. Calling stop writes them.
func (a *app) startProfiles() (stop func() error, err error) {
	if a.cpuProfile == "" {
		return a.writeMemProfile, nil
	}
	f, err := os.Create(a.cpuProfile)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(f); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return func() error {
		pprof.StopCPUProfile()
		return errors.Join(f.Close(), a.writeMemProfile())
	}, nil
}

// writeMemProfile does not collect first, so its in-use figures are those of
// the build's last collection, when the site was still alive.
func (a *app) writeMemProfile() error {
	if a.memProfile == "" {
		return nil
	}
	f, err := os.Create(a.memProfile)
	if err != nil {
		return err
	}
	return errors.Join(pprof.Lookup("allocs").WriteTo(f, 0), f.Close())
}
