#!/usr/bin/env bash
# Runs a program on a display of its own. It passes if it ends by itself with status 0, or if it
# opens a window, draws land there, and then ends with status 0 on Ctrl-Q.
# usage: run_example.sh PROGRAM
program=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 1280x720x24 -noreset' bash "$0" "$program"
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/shell.sh"

"$program" &
running=$!

has_ended() { ! kill -0 "$running" 2>/dev/null; }
# Sky is smooth, and land is full of small edges.
shows_land() {
    local edges
    edges=$(xwd -root -silent | convert xwd:- -colorspace Gray -morphology Edge Diamond \
        -threshold 4% -format '%[fx:int(100*mean)]' info:)
    ((edges >= 5))
}

until has_ended || shows_land; do
    ((SECONDS < 120)) || fail "$program neither ended nor drew any land"
    sleep 0.3
done
until has_ended; do
    ((SECONDS < 180)) || fail "$program did not quit on Ctrl-Q"
    xdotool key ctrl+q sleep 0.5
done
wait "$running" || fail "$program exited with $?"
