#!/usr/bin/env bash
# Launches, flies, builds on and lands a vessel in the real window, 900,000,000 blocks out.
# usage: vessel_test.sh TALUS [BLOCKS TO FLY]
talus=$(realpath "$1")
flight=${2:-16}
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 640x480x24 -noreset' bash "$0" "$talus" "$flight"
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"
# shellcheck source=tests/support/window.sh
source "$support/window.sh"

far=900000000
world=$work/sky.talus
at() { echo "$((far + $1)) $2 $((far + $3))"; }

"$talus" new "$world" --preset flat
"$talus" edit "$world" >/dev/null <<EOF
fill $(at -2 9 -3) $(at 2 9 3) planks
fill $(at -2 10 3) $(at 2 11 3) glass
set $(at 0 10 -2) door[facing=north]
set $(at 2 10 -3) chest
data $(at 2 10 -3) "three apples"
set $(at -2 10 -3) lamp
EOF

# Facing the sky, a mark goes five blocks above the eye.
start play "$world" --size 400x300 --distance 32 --detail 16 --quality low \
    --eye "$far,20,$far" --target "$far,900,$((far - 1))"
console "tp $(at 3 7 4)"
catch_up
xdotool key b
console "tp $(at -3 2 -4)"
catch_up
xdotool key b l
console "tp $(at 0 12 0)"
xdotool mousemove_relative 0 750
catch_up

# It sinks to the ground and slides along it.
xdotool key h keydown w keydown Shift_L
has_flown() {
    rm -f copy.talus
    "$talus" backup "$world" copy.talus >/dev/null
    [[ $(echo "entities $(at 0 0 -100000) $(at 0 4 "-$1") vessel" | "$talus" edit copy.talus) == 1 ]]
}
for ((leg = 16; leg < flight; leg += 50)); do eventually "it stopped short of $leg" has_flown "$leg"; done
eventually "it did not fly" has_flown "$flight"
xdotool keyup w keyup Shift_L key h

# Under way: open the door, back up against the glass, and lay a brick.
catch_up
xdotool click 3
hold s
xdotool key v 4 mousemove_relative 0 350
catch_up
xdotool click 3
catch_up
xdotool key l
catch_up
quit

for ((z = 0; z > -4 * flight - 2000; --z)); do echo "get $(at 2 2 "$z")"; done >scan
bow=$((1 - $("$talus" edit "$world" <scan | grep -n chest | cut -d: -f1)))
((bow < -flight)) || fail "the chest is at $bow"
answers "data $(at 2 2 "$bow")" '"three apples"'
answers "get $(at -2 2 "$bow")" lamp
[[ $(ask "get $(at 0 3 $((bow + 1)))") == door*open=true* ]] || fail "the door was not opened"
answers "count $(at -2 2 $((bow + 2))) $(at 2 2 $((bow + 4))) bricks" 1
answers "count $(at -2 1 "$bow") $(at 2 1 $((bow + 6))) planks" 35
answers "count $(at -9 1 -3) $(at 9 19 9) planks" 0
answers "entities $(at -999 0 -100000) $(at 999 99 999)" 0
