#!/usr/bin/env bash
# The modding tutorial, and the game that is shipped.
talus=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/shell.sh
source "$root/tests/support/shell.sh"
# shellcheck source=tests/support/serving.sh
source "$root/tests/support/serving.sh"

"$talus" mod --reference | cmp - "$root/docs/modding/lua-reference.md" ||
    fail "run: talus mod --reference >docs/modding/lua-reference.md"
expect 0 '^passed$' "$talus" mod "$root/mods/homestead" --test
(($(cat "$root"/mods/homestead/*.lua | wc -l) < 800)) || fail "the homestead has outgrown its purpose"

expect 0 'Made bells' "$talus" mod bells
expect 1 'already exists' "$talus" mod bells
expect 0 '^passed$' "$talus" mod bells --test
"$talus" new home.talus --preset flat --mod bells
serve home.talus
friend() { printf '%s\n' "$@" | "$talus" edit "$invitation" --name friend; }
expect 0 'has rung 1 times' friend 'set 2 1 2 bell' 'use 2 1 2' rings

awk '/^```/ { is_lua = $0 == "```lua"; next } is_lua' "$root/docs/modding/modding.md" >>bells/init.lua
has_reloaded() { [[ $(console 'tower 3') != *'no command'* ]]; }
eventually "saving did not reload it" has_reloaded
expect 0 '^Up it goes$' friend 'tower 3'
echo 'if' >>bells/init.lua
eventually "the mistake was not named" grep -q 'bells/init.lua:[0-9]*: .*old code goes on' server.log
expect 0 'has rung 1 times' friend rings
expect 0 '^ok$' console stop
wait "$server" || fail "it exited with $?: $(cat server.log)"
