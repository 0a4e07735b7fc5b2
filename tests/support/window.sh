# shellcheck shell=bash
# Sourced, after shell.sh, by tests that play the real window. They set `talus` and `world`.
# shellcheck disable=SC2154

eventually() {
    local what=$1
    shift
    for _ in {1..300}; do
        "$@" && return
        sleep 0.1
    done
    fail "$what: $(cat log)"
}

has_title() { xdotool search --onlyvisible --name "$1" >/dev/null; }
has_ended() { ! kill -0 "$game" 2>/dev/null; }
has_screenshots() { (($(find "$work" -path "$XDG_DATA_HOME/*" -name '*.png' | wc -l) == $1)); }
# A panel is almost black, and takes a frame or two to find its size.
shows_panel_at() { (($(xwd -root -silent | convert xwd:- -format "%[fx:int(255*p{$1,$2}.b)]" info:) / 10 == 3)); }

start() {
    "$talus" "$@" 2>log &
    game=$!
    eventually "no window opened" has_title Talus
    # Under Wine, a key that is pressed just as the window appears can be lost.
    [[ -z ${TALUS_TEST_UNDER_WINE:-} ]] || sleep 2
}

quit() {
    xdotool key ctrl+q
    await_end
}

interrupt() {
    if [[ -z ${TALUS_TEST_UNDER_WINE:-} ]]; then
        kill -TERM "$game"
    else
        # Wine passes on only Ctrl-C. Its handler allocates, and so deadlocks a thread that is in
        # malloc, as the main one is while Mesa compiles a shader. An idle thread gets the signal.
        kill -INT "$(grep -l ^wine_sechost "/proc/$game"/task/*/comm | cut -d / -f 5)"
    fi
    await_end
}

await_end() {
    eventually "it did not quit" has_ended
    wait "$game" || fail "talus exited with $?: $(cat log)"
}

# Input keeps its order, so once a screenshot is there, all that came before it has been done.
screenshots=0
catch_up() {
    xdotool key F2
    eventually "F2 saved no screenshot" has_screenshots $((++screenshots))
}

click() { xdotool mousemove "$1" "$2" click 1; }
hold() {
    catch_up
    xdotool keydown "$1" sleep 1 keyup "$1"
    catch_up
    sleep 1
}
console() {
    xdotool key t
    xdotool type "$1"
    xdotool key Return Escape
}
ask() { echo "$1" | "$talus" edit "$world" | tr -d '\r'; }
answers() { [[ $(ask "$1") == "$2" ]] || fail "'$1' gave $(ask "$1"), not $2"; }
