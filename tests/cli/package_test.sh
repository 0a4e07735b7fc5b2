#!/usr/bin/env bash
# A mod becomes a game of its own.
talus=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# As much of an unpacked archive as matters here.
mkdir -p runtime/{lib,share/talus}
cp "$talus" runtime/talus
touch runtime/lib/{needed,libjbig}.so
echo lib/needed.so >runtime/share/talus/runtime.txt
"$talus" mod 'мои bells' >/dev/null
mkdir base && echo 'talus.command("base", function() return "here" end)' >base/init.lua
ln -s "$talus" 'мои bells/outside'

expect 1 'name one with --runtime' "$talus" package 'мои bells' -o game
expect 1 'cannot be inside' "$talus" package 'мои bells' -o 'мои bells/game' --runtime runtime
expect 0 'Made game' "$talus" package 'мои bells/' --mod base -o game/ --runtime runtime
expect 1 'already exists' "$talus" package 'мои bells' -o game --runtime runtime
[[ -f game/lib/needed.so && ! -e game/lib/libjbig.so ]] || fail "it has the wrong libraries"
[[ $(ls -A 'game/share/talus/game/мои bells') == $'init.lua\npack.toml\ntest.lua' ]] || fail "it has hidden files or links"

echo 'not Lua' >base/init.lua
expect 1 'init.lua:1' "$talus" package base -o broken --runtime runtime
! compgen -G 'broken*' || fail "a failure left a folder"

rm -r 'мои bells' base runtime
mv game moved
'moved/мои bells' new w.talus --preset flat
expect 0 '^bell$' 'moved/мои bells' edit w.talus <<<$'set 0 1 0 bell\nget 0 1 0'
expect 0 '^here$' 'moved/мои bells' edit w.talus <<<'base'
