package catalog

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

func flagsOf(t *testing.T, files map[string]string) *Catalog {
	t.Helper()
	var problems diag.List
	c := Load(&source.Set{Flags: filesOf(files)}, nil, &problems)
	expect(t, problems.String(), "")
	return c
}

// spell gives each flag as "name|short|type|default|help".
func spell(c *Catalog) string {
	var lines []string
	for _, f := range c.Flags {
		p := f.Programs[0]
		lines = append(lines, strings.Join([]string{f.Name, p.Short, p.Type, p.Default, p.Help}, "|"))
	}
	return strings.Join(lines, "\n")
}

const sampleHelp = `Rings bells.

Usage:
  bell [flags]

Examples:
  bell \
    --example-only=3

Flags:
  -h, --help            help for bell
      --tone string     The tone. Overrides
                        --volume if loud. (default "ding")
      --volume int      How loud (default 3) (DEPRECATED: use --tone)

Use "bell [command] --help" for more.
`

const samplePage = `---
title: bell
---
<table><tbody>
<tr><td colspan="2">-t, --tone string&nbsp;&nbsp;Default: <code>"ding"</code></td></tr>
<tr><td></td><td><p>One of &lt;tone&gt;:<br/>ding<br/>dong</p></td></tr>
<tr><td colspan="2">--map &lt;comma-separated 'key=value' pairs&gt;</td></tr>
<tr><td></td><td>See <a href="x"><code>--tone</code></a>.</td></tr>
</tbody></table>
`

func TestStylesOfHelp(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"cobra.txt": {sampleHelp, "help|h|||help for bell\ntone||string|ding|The tone. Overrides --volume if loud.\nvolume||int|3|How loud (DEPRECATED: use --tone)"},
		"sections": {"Generic flags:\n\n      --tone string\n                The tone, or\n                --volume. (default \"ding\")\n  -v, --v Level\n                Verbosity\n",
			"tone||string|ding|The tone, or --volume.\nv|v|Level||Verbosity"},
		"goflag": {"Usage of bell:\n  -tone string\n    \tThe tone (default \"ding\")\n  -v\tbe verbose\n", "tone||string|ding|The tone\nv||||be verbose"},
		"argparse": {"usage: bell [-h]\n            --tone TONE\n\noptions:\n  -x          no long name\n  -t TONE, --tone TONE  the tone (default: ding)\n  --loud, --no-loud\n              be loud\n",
			"loud||||be loud\nno-loud||||be loud\ntone|t|TONE|ding|the tone"},
		"gnu":          {"Usage: bell [OPTION]...\n  -s, --size=SIZE      scale it\n      --color[=WHEN]   colour it\n", "color||[=WHEN]||colour it\nsize|s|SIZE||scale it"},
		"placeholders": {"  --size=NUM+SUFFIX?  Its size\n  --set=key[=value]  A setting\n", "set||key[=value]||A setting\nsize||NUM+SUFFIX?||Its size"},
		"kingpin": {"Flags:\n      --config.file=\"bell.yml\"  \n                     Its path.\n      --[no-]web.on  Serve.\n      --web.url=<URL>  Where.\n",
			"config.file|||bell.yml|Its path.\nweb.on||||Serve.\nweb.url||<URL>||Where."},
		"clap":    {"Options:\n  -c, --config <FILE>\n          Its path\n\n          [default: bell.toml]\n\n      --dry-run\n          Do nothing\n", "config|c|<FILE>|bell.toml|Its path\ndry-run||||Do nothing"},
		"kubectl": {"Options:\n    -A, --all=false:\n\tRing all.\n\n    --output='': The format.\n", "all|A||false|Ring all.\noutput||||The format."},
		"urfave":  {"OPTIONS:\n   --lang value, -l value  language (default: \"en\") [$LANG]\n", "lang|l|value|en|language [$LANG]"},
		"crowded": {"  -a,   --all  Ring all.\n        --a-very-long-name Ring them all\n  -t,   --tone <a tone> Set the tone\n\nNote:\n  --all is the default\n",
			"a-very-long-name||||Ring them all\nall|a|||Ring all.\ntone|t|<a tone>||Set the tone"},
		"colours": {"\x1b[1mOptions:\x1b[0m\n  \x1b[1m--tone\x1b[0m <T>  The tone\n", "tone||<T>||The tone"},

		"table.md": {samplePage, "map||<comma-separated 'key=value' pairs>||See --tone.\ntone|t|string|ding|One of <tone>:\nding\ndong"},
		"cobra.md": {"## bell\n\n### Examples\n\n```\n  --not-one  x\n```\n\n### Options\n\n```\n      --tone string   The tone\n```\n", "tone||string||The tone"},
		"pipes.md": {"| Name | Type | Default | Description |\n|---|---|---|---|\n| [`-t`](#t), `--tone` | `string` | `ding` | a \\| b <tone> |\n", "tone|t|string|ding|a | b <tone>"},
		"list.md":  {"## Options\n\n* `-t`, `--tone <T>` — The tone\n", "tone|t|<T>||The tone"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, spell(flagsOf(t, map[string]string{name: c.text})), c.want) })
	}
}

func TestLivesOfFlags(t *testing.T) {
	const (
		stays  = "      --stays   Stays.\n"
		hidden = "      --hidden   Hides.\n"
		back   = "      --back   Returns. (DEPRECATED: soon gone)\n"
	)
	c := flagsOf(t, map[string]string{
		"v1.1/bell.txt": stays + hidden + back + "      --old   Old.\n      --wait duration   (default 1m)\n      --file   X (DEPRECATED: set it in the config file)\n",
		"v1.2/bell.txt": stays + "      --old   Old. (DEPRECATED: use --new)\n      --wait duration   (default 1m0s)\n",
		"v1.4/bell.txt": stays + back + "      --new   Modes: a (DEPRECATED - default=true)\n      --wait duration   (default 2m)\n",
		"v1.1/horn":     "      --Stays   Stays too.\n",
	})
	var lives []string
	for _, f := range c.Flags {
		for _, p := range f.Programs {
			lives = append(lives, fmt.Sprint(p.Program, " ", f.Name, p.Events, p.Deprecation))
		}
	}
	expect(t, strings.Join(lives, "\n"), `bell back[{{v1.2 v1.1} unlisted  } {{v1.4 v1.2} added  }]DEPRECATED: soon gone
bell file[{{v1.2 v1.1} unlisted  }]DEPRECATED: set it in the config file
bell hidden[{{v1.2 v1.1} unlisted  }]
bell new[{{v1.4 v1.2} added  }]
bell old[{{v1.2 v1.1} deprecated  } {{v1.4 v1.2} removed  }]DEPRECATED: use --new
bell stays[]
horn stays[]
bell wait[{{v1.4 v1.2} default 1m0s 2m}]`)
	expect(t, c.FlagReach, "[{bell [v1.1 v1.2 v1.4] [] false false} {horn [v1.1] [] false false}]")
}

func TestAPageThatWasNotRegeneratedIsAGap(t *testing.T) {
	c := flagsOf(t, map[string]string{"v1.1/bell.md": samplePage, "v1.2/bell.md": samplePage, "v1.3/bell.md": strings.ReplaceAll(samplePage, "--map", "--pairs")})
	expect(t, c.Flags[0].Programs[0].Events, "[{{v1.3 v1.1} unlisted  }]")
	expect(t, c.FlagReach, "[{bell [v1.1 v1.3] [v1.2] false false}]")
}

func TestNamesOfPrograms(t *testing.T) {
	c := flagsOf(t, map[string]string{
		"v1.1/bell_ring.md": "## bell ring\n" + samplePage, "v1.1/door_exporter.txt": sampleHelp, "v1.1/horn-v1.1.txt": sampleHelp, "v1.1/gong/1.1.txt": sampleHelp, "v1.1/README.md": "Help.",
	})
	var names []string
	for _, r := range c.FlagReach {
		names = append(names, r.Name)
	}
	expect(t, strings.Join(names, ","), "bell ring,door_exporter,gong,horn")
}
