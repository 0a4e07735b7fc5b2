# shellcheck shell=bash
# Sourced by the tests of scripts and commands. They run in a folder that is removed afterwards.
set -euo pipefail

work=$(mktemp -d)
# A program may write as it ends, so the folder goes only once what the test started has ended.
clean_up() {
    local started
    mapfile -t started < <(jobs -p)
    kill "${started[@]}" 2>/dev/null || true
    kill -CONT "${started[@]}" 2>/dev/null || true
    wait "${started[@]}" 2>/dev/null || true
    rm -rf "$work"
}
trap clean_up EXIT
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache
# No test reaches the speakers, or a sound server.
export ALSOFT_DRIVERS=null

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...: the pattern is on standard output if the status is 0, and on
# standard error if not.
expect() {
    local wanted=$1 pattern=$2 status=0 stream=err
    shift 2
    "$@" >"$work/out" 2>"$work/err" || status=$?
    ((wanted != 0)) || stream=out
    ((status == wanted)) || fail "$* exited with $status, not $wanted: $(cat "$work/err")"
    [[ -z $pattern ]] || grep -Eq -e "$pattern" "$work/$stream" ||
        fail "$* did not say '$pattern', but: $(cat "$work/out" "$work/err")"
}

# A 2x1x1 model of two colours.
write_model() {
    printf 'VOX \x96\0\0\0MAIN\0\0\0\0\x30\0\0\0SIZE\x0c\0\0\0\0\0\0\0\x02\0\0\0\x01\0\0\0\x01\0\0\0' >"$1"
    printf 'XYZI\x0c\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\xd8\x01\0\0\xe2' >>"$1"
}
