#!/usr/bin/env bash
# Drags stacks between a chest and the hotbar and writes a sign, in the real window.
talus=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 640x480x24 -noreset' bash "$0" "$talus"
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"
# shellcheck source=tests/support/window.sh
source "$support/window.sh"

mkdir -p "$XDG_CONFIG_HOME/talus"
printf 'distance = 128\ndetail = 32\n' >"$XDG_CONFIG_HOME/talus/settings.toml"
world=$work/home.talus
"$talus" new "$world" --preset flat
# The chest is at the height of the eye, straight ahead.
answers 'set 0 2 -3 chest' ok

play() {
    start play "$world" --size 640x480
    xdotool search --onlyvisible --name Talus windowmove 0 0
    catch_up
}
shows_no_panel() { ! shows_panel_at 92 330; }
open_chest() {
    # The block picker lies in the same place, and must not pass for the chest.
    catch_up
    eventually "another panel stayed open" shows_no_panel
    xdotool click 3
    eventually "the chest did not open" shows_panel_at 92 330
}
# drag FROM_X FROM_Y TO_X TO_Y
drag() {
    xdotool mousemove "$1" "$2"
    catch_up
    xdotool mousedown 1
    catch_up
    xdotool mousemove "$3" "$4"
    catch_up
    xdotool mouseup 1
    catch_up
}
# Slots are 48 apart. These are the middles of the first of each grid.
left=128 chest_row=95 hotbar_row=425

# Gold goes from the hotbar into the chest's third slot. Quitting shuts the lid.
play
xdotool key e
xdotool type 'gold ore'
xdotool key Return
open_chest
drag $left $hotbar_row $((left + 2 * 48)) $chest_row
quit
answers 'get 0 2 -3' chest

# It is still there, and is dragged to the hotbar's fifth slot, where it changes places with glass.
play
open_chest
drag $((left + 2 * 48)) $chest_row $((left + 4 * 48)) $hotbar_row
quit

# A sign takes the chest's place while no game is running, and the glass must still fall out.
answers 'set 0 2 -3 sign' ok
play
xdotool click 3
eventually "the sign's editor did not open" shows_panel_at 296 400
xdotool type 'Gold "100%s"'
xdotool key Tab
catch_up
xdotool type 'Keep out'
xdotool key Return
catch_up
# The fifth slot now builds gold, and the first nothing.
xdotool mousemove_relative 0 300 key 1 click 3 key 5 click 3
quit
answers 'count -4 1 -4 4 4 4 gold_ore' 1
answers 'count -4 1 -4 4 4 4 planks' 0
answers 'data 0 2 -3' '{"text":"Gold \"100%s\"\nKeep out"}'
answers 'entities -9 0 -9 9 9 9 talus:item' 1
