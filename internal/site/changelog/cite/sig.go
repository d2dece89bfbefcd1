package cite

import (
	"strings"

	"almanac/internal/site/ascii"
)

// Label turns a SIG's name, however it is typed, into its label: "SIG API Machinery"
// and "sig-api-machinery" give "api-machinery". It returns "" for anything but a short name.
func Label(name string) string {
	name = strings.ToLower(strings.Trim(name, " \n."))
	for _, prefix := range [...]string{"sig ", "sig-", "sig/"} {
		if at := strings.LastIndex(name, prefix); at == 0 || at > 0 && name[at-1] == ' ' {
			name = name[at+len(prefix):]
		}
	}
	if strings.ContainsAny(name, " \n_") {
		name = strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), "-")
	}
	if name == "" || len(name) > 40 || !ascii.IsAlnum(name[0]) || !only(name, "-") || strings.Count(name, "-") > 2 {
		return ""
	}
	return name
}

// labels reads a list of SIGs, and returns nil if a part of it is no name.
func labels(list string) []string {
	list = strings.ReplaceAll(list, "\n", " ")
	sigs := make([]string, 0, strings.Count(list, ",")+2)
	for part := range strings.SplitSeq(list, ",") {
		for name := range strings.SplitSeq(part, " and ") {
			if strings.TrimSpace(name) == "" {
				continue
			}
			label := Label(name)
			if label == "" {
				return nil
			}
			sigs = append(sigs, label)
		}
	}
	if len(sigs) == 0 {
		return nil
	}
	return sigs
}

// bracketedSIGs reads "[SIG Apps and Node]". "[sig-network]" is the name of a test.
func bracketedSIGs(token string) []string {
	if len(token) < 7 || token[0] != '[' || token[len(token)-1] != ']' || !strings.EqualFold(token[1:4], "SIG") || !separator(token[4]) {
		return nil
	}
	return labels(token[5 : len(token)-1])
}

// suffixSIGs reads the SIGs that s ends with; token is its last one.
func suffixSIGs(s, token string) (start int, sigs []string) {
	if strings.HasSuffix(token, "]") {
		return len(s) - len(token), bracketedSIGs(token)
	}
	// Other forms count only straight after the PR and author.
	start = max(0, len(s)-400)
	paren := strings.LastIndexByte(s[start:], ')')
	if paren < 0 {
		return 0, nil
	}
	start += paren + 1
	tail := strings.TrimLeft(s[start:], " .\n")
	const courtesy = "courtesy of "
	if len(tail) > len(courtesy) && strings.EqualFold(tail[:len(courtesy)], courtesy) {
		tail = tail[len(courtesy):]
	}
	if len(tail) < 5 || !strings.EqualFold(tail[:3], "sig") || tail[3] != ' ' && tail[3] != '-' || !strings.Contains(s[max(0, start-200):start], "@") {
		return 0, nil
	}
	return start, labels(tail)
}
