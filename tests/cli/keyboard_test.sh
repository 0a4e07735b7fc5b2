#!/usr/bin/env bash
# Plays the real window on German, French and Russian keyboards, on a display of its own.
talus=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 640x480x24 -noreset' bash "$0" "$talus"
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8

eventually() {
    for _ in {1..300}; do
        "${@:2}" && return
        sleep 0.1
    done
    fail "$layout: $1: $(cat log)"
}
has_window() { xdotool search --onlyvisible --name Talus >/dev/null; }
has_ended() { ! kill -0 "$game" 2>/dev/null; }
has_screenshots() { (($(find "$XDG_DATA_HOME" -name '*.png' 2>/dev/null | wc -l) == $1)); }
# Input keeps its order, so once a screenshot is there, all that came before it has been done.
screenshots=0
catch_up() {
    xdotool key F2
    eventually "it has stopped answering" has_screenshots $((++screenshots))
}

# X's key codes name places. These are where a US keyboard has Ctrl, W and T.
ctrl=37 forward=25 console=28
chord() { xdotool keydown "$ctrl" key "$1" keyup "$ctrl"; }

# play LAYOUT A Q Z, with the key codes at which that layout has those letters.
play() {
    layout=$1
    local a=$2 q=$3 z=$4
    setxkbmap us
    "$talus" new "$layout.talus" --preset flat >/dev/null
    "$talus" play "$layout.talus" --size 640x480 --distance 64 --detail 32 --quality low 2>log &
    game=$!
    eventually "no window opened" has_window
    catch_up
    xdotool key "$console"
    for y in 9 10 11; do
        xdotool type "set 0 $y 0 stone"
        xdotool key Return
    done
    xdotool type 'set 0 12 0 stone'
    catch_up

    setxkbmap "$layout"
    # Ctrl+A selects the last command, and Delete leaves nothing to run.
    chord "$a"
    xdotool key Delete Return Escape
    chord "$z"
    catch_up
    xdotool keydown "$ctrl" keydown "$forward" sleep 0.5 key "$q" keyup "$forward" keyup "$ctrl"
    catch_up
    chord "$q"
    eventually "it did not quit" has_ended
    wait "$game" || fail "talus exited with $?: $(cat log)"
    expect 0 '^2$' "$talus" edit "$layout.talus" <<<'count 0 9 0 0 12 0 stone'
}

play de 38 24 29
play fr 24 38 25
play ru 38 24 52
