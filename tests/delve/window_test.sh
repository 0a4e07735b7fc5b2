#!/usr/bin/env bash
# Plays the real window: a run is saved on quitting and carried on, and its end makes room for the next.
delve=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 640x480x24 -noreset' bash "$0" "$delve"
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
run=$XDG_DATA_HOME/delve/run.talus
mkdir -p "$XDG_CONFIG_HOME/delve"
printf 'distance = 64\ndetail = 32\n' >"$XDG_CONFIG_HOME/delve/settings.toml"

eventually() {
    for _ in {1..300}; do
        "${@:2}" && return
        sleep 0.1
    done
    fail "$1: $(cat log)"
}
shows() { [[ $(xwd -root -silent | convert xwd:- -format "%[fx:$1]" info:) == 1 ]]; }
has_seed() { "$(dirname "$delve")/talus" info "$run" --json 2>/dev/null | grep -Eq "\"seed\": ?$1\b"; }
# Wine would leave room for a title bar.
is_in_the_corner() { xdotool search --onlyvisible --name Delve windowmove 0 0 mousemove 320 240; }
has_ended() { ! kill -0 "$game" 2>/dev/null; }
health_bar='p{115,390}.r>0.8&&p{115,390}.g<0.3'
panel='p{108,240}.g<0.2&&p{530,150}.g<0.2&&p{530,150}.b>0.08'
start() {
    "$delve" --size 640x480 "$@" 2>log &
    game=$!
    eventually "no window opened" is_in_the_corner
}
quit() {
    xdotool key ctrl+q
    eventually "it did not quit" has_ended
    wait "$game" || fail "delve exited with $?: $(cat log)"
}

expect 0 'Example: delve' "$delve" --help
expect 2 "'--seed x'" "$delve" --seed x

mkdir -p "$(dirname "$run")" && echo damaged >"$run"
expect 1 'delete .*run.talus' "$delve"
rm "$run"

start --seed 5
eventually "there is no HUD" shows "$health_bar"
quit
has_seed 5 || fail "the run was not saved"

start --seed 6
eventually "a saved run does not start paused" shows "$panel"
has_seed 5 || fail "the saved run was replaced"
# Here is the button for giving up, and then the one for a new run.
gives_up_and_starts_again() {
    xdotool mousemove 300 408 click 1 sleep 0.3
    has_seed 6
}
eventually "no new run began" gives_up_and_starts_again
quit
