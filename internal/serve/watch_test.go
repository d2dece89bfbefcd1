package serve

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"almanac/internal/testenv"
)

func TestAFolderThatIsSwappedIsWatchedAgain(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"src/notes/C.md": "first", "new/notes/C.md": "second"})
	at := func(name string) string { return filepath.Join(dir, name) }
	roots := []Root{{Dir: at("src/notes")}}
	w := NewWatcher()
	defer w.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	w.Watch(roots)
	w.Wait(ctx) // for what may have been missed

	if err := errors.Join(os.Rename(at("src"), at("old")), os.Rename(at("new"), at("src"))); err != nil || !w.Wait(ctx) {
		t.Fatal("the swap went unseen: ", err)
	}
	w.Watch(roots)
	w.Wait(ctx)
	if err := os.WriteFile(at("src/notes/C.md"), []byte("third"), 0o600); err != nil || !w.Wait(ctx) {
		t.Fatal("the edit went unseen: ", err)
	}
}
