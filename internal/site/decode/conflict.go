package decode

import "bytes"

// conflictLine returns the line where a merge conflict starts, or 0. It takes
// all three marks, in order, since "=======" alone underlines a heading. Marks
// within a code fence are an example, unless the fence is never closed.
func conflictLine(data []byte) int {
	if !bytes.Contains(data, []byte("<<<<<<<")) {
		return 0
	}
	var fence []byte // the run that opened the current code fence
	number, start, fenced := 0, 0, 0
	divided, startFenced := false, false
	for line := range bytes.Lines(data) {
		number++
		switch run, rest := fenceRun(line); {
		case isMark(line, "<<<<<<<"):
			start, divided, startFenced = number, false, fence != nil
		case start > 0 && isMark(line, "======="):
			divided = true
		case divided && isMark(line, ">>>>>>>"):
			if !startFenced {
				return start
			}
			if fenced == 0 {
				fenced = start
			}
			start, divided = 0, false
		case run != nil && fence == nil:
			fence = run
		case run != nil && bytes.HasPrefix(run, fence) && len(bytes.TrimSpace(rest)) == 0:
			fence, fenced = nil, 0
		}
	}
	return fenced
}

func isMark(line []byte, mark string) bool {
	rest, ok := bytes.CutPrefix(line, []byte(mark))
	return ok && (len(rest) == 0 || rest[0] == ' ' || rest[0] == '\n')
}

// fenceRun splits a line that opens or closes a code fence. Any other gives nil.
func fenceRun(line []byte) (run, rest []byte) {
	line = bytes.TrimLeft(line, " \t")
	if !bytes.HasPrefix(line, []byte("```")) && !bytes.HasPrefix(line, []byte("~~~")) {
		return nil, nil
	}
	if rest = bytes.TrimLeft(line, string(line[:1])); line[0] == '`' && bytes.IndexByte(rest, '`') >= 0 {
		return nil, nil
	}
	return line[:len(line)-len(rest)], rest
}
