#!/usr/bin/env bash
# Runs almanac for action.yml, whose inputs come as INPUT_* variables so that none is read as shell code.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 2
}

flags=()
[ -z "${INPUT_CONFIG:-}" ] || flags+=("--config=$INPUT_CONFIG")
[ -z "${INPUT_BASE_URL:-}" ] || flags+=("--base-url=$INPUT_BASE_URL")
flags+=("--strict=${INPUT_STRICT:-false}")

case $INPUT_COMMAND in
  build) exec almanac build "${flags[@]}" "--out=$INPUT_OUT" ;;
  check) exec almanac check "${flags[@]}" ;;
  diff) ;;
  *) fail "command must be build, check or diff" ;;
esac

[ -n "${INPUT_FROM:-}" ] || fail "outside a pull request, diff needs the input from"
[ -z "${INPUT_TO:-}" ] || flags+=("--to=$INPUT_TO")

# By default a checkout has one commit, and so lacks a pull request's base.
if [[ $INPUT_FROM =~ ^[0-9a-f]{40}$ ]] && ! git cat-file -e "$INPUT_FROM" 2>/dev/null; then
  git fetch --quiet --no-tags --depth=1 origin "$INPUT_FROM"
fi

report=$(mktemp "$RUNNER_TEMP/almanac-diff-XXXXXX")
status=0
almanac diff "${flags[@]}" "--from=$INPUT_FROM" >"$report" || status=$?
tee -a "$GITHUB_STEP_SUMMARY" <"$report"
case $status in
  0) breaks=false ;;
  3) breaks=true ;;
  *) exit "$status" ;;
esac
printf 'breaks=%s\nreport=%s\n' "$breaks" "$report" >>"$GITHUB_OUTPUT"
exit "$status"
