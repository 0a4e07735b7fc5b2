#!/usr/bin/env bash
# Servers that share a world in PostgreSQL: one is killed, and one is paused past a takeover.
talus=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/shell.sh
source "$root/tests/support/shell.sh"
# shellcheck source=tests/support/serving.sh
source "$root/tests/support/serving.sh"

database=$(bash "$root/tools/private-postgres" new $$)
world="postgresql://postgres:hush-hush@127.0.0.1:$(<"$database/port")/postgres#town"
declare -A standbys
# stand_by NAME: its console is the pipe NAME.
stand_by() {
    mkfifo "$1"
    timeout 200 "$talus" serve "$world" --standby --listen 127.0.0.1:0 --json <>"$1" >"$1.out" 2>"$1.log" &
    standbys[$1]=$!
    eventually "$1 did not stand by" grep -qs 'standing by' "$1.log"
}
saved_is() {
    rm -f seen.talus
    "$talus" backup "$world" seen.talus >/dev/null
    [[ $("$talus" edit seen.talus <<<"get $1") == "$2" ]]
}

"$talus" new "$world" --preset flat
serve "$world"
expect 1 'another program' "$talus" edit "$world" <<<'set 0 5 0 stone'
stand_by second
expect 0 '^ok$' console 'set 1 5 0 bricks'
expect 0 '^saved$' console save
expect 0 '' "$talus" export "$world" --box 1,5,0,1,5,0 -o meanwhile.vox

# The owner is paused with an edit that it has not saved.
kill -STOP "$server"
printf '%s\n' 'set 2 5 0 glass' save >&3
eventually "the standby did not take over" grep -qs invitation second.out
printf '%s\n' 'set 2 5 0 lamp' save >second
eventually "the standby did not save" grep -qs '^saved$' second.out
kill -CONT "$server"
! wait "$server" || fail "the old owner ended as if all were well"
grep -q 'taken the world over' server.log || fail "the old owner said: $(cat server.log)"
saved_is '2 5 0' lamp || fail "the old owner wrote"

stand_by third
read -r owner _ <"/proc/${standbys[second]}/task/${standbys[second]}/children" || true
kill -KILL "$owner"
eventually "the next standby did not take over" grep -qs invitation third.out
printf '%s\n' 'get 1 5 0' 'get 2 5 0' stop >third
wait "${standbys[third]}" || fail "it exited with $?: $(cat third.log)"
[[ $(sed -n 2,3p third.out | xargs) == 'bricks lamp' ]] || fail "a save was lost: $(cat third.out)"
! grep -q hush-hush ./*.log ./*.out || fail "the password was shown"
