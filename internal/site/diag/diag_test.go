package diag

import "testing"

func TestProblemsComeOnceAndInOrder(t *testing.T) {
	var l List
	l.Warn(Pos{"b.md", 10}, "odd bullet", "indent it")
	l.Info(Pos{"b.md", 9}, "skipped", "")
	l.Warn(Pos{"b.md", 10}, "odd bullet", "indent it")
	if l.Failed() || l.Count(Warning) != 1 {
		t.Errorf("got %s", &l)
	}
	l.Error(Pos{File: "a.md"}, "missing", "add it")
	const want = "a.md: missing; add it\nb.md:9: note: skipped\nb.md:10: warning: odd bullet; indent it\n"
	if got := l.String(); got != want || !l.Failed() {
		t.Errorf("got\n%s", got)
	}
}

func TestAProblemIsOnePrintableLine(t *testing.T) {
	got := Problem{Pos{"é\n.md", 1}, Error, "\x1b[2J\u202e\u2028\r", ""}.String()
	if want := `é\n.md:1: \x1b[2J\u202e\u2028\r`; got != want {
		t.Errorf("got %q", got)
	}
}
