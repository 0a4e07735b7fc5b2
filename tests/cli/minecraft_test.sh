#!/usr/bin/env bash
talus=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

expect 0 '' "$talus" new home.talus --preset void
expect 0 '' "$talus" edit home.talus <<<$'fill 0 0 0 3 0 1 stone\nset 0 1 0 bricks'
expect 0 '' "$talus" export home.talus -o hut.schem
expect 0 '"size":\[4,2,2\],"blocks":9,.*"unknown_blocks":\[\]' "$talus" info hut.schem --json
cp hut.schem nameless
expect 0 'Sponge 3' "$talus" info nameless
expect 0 '' "$talus" export hut.schem -o again.schem
cmp -s hut.schem again.schem || fail "a schematic changes on its way through"
expect 0 '' "$talus" import home.talus hut.schem --at 10,0,0 --turn 90
expect 0 '^minecraft:bricks' "$talus" edit home.talus <<<'get 11 1 0'
expect 0 '' "$talus" render hut.schem -o hut.png --size 16x16 --quality low
expect 1 'only by quarters' "$talus" import home.talus hut.schem --at 0,0,0 --turn 45
head -c 40 hut.schem >cut.schem
expect 1 'cut.schem.*cut short' "$talus" info cut.schem

# A region of two chunks that are not compressed: one is all stone up to y = 16, and one is damaged.
mkdir -p save/region
sector() { printf '%b' "$1" | dd bs=4096 conv=sync iflag=fullblock status=none; }
{
    sector '\0\0\02\01\0\0\03\01'
    sector '\0'
    sector '\0\0\01\0\03\n\0\0\t\0\010sections\n\0\0\0\01\n\0\014block_states\t\0\07palette\n\0\0\0\01\010\0\04Name\0\05stone'
    sector '\0\0\0\05\02junk'
} >save/region/r.-1.0.mca
before=$(find save -printf '%p %s %T@\n')
expect 0 '"chunks":1,.*"damaged_chunks":1,"blocks":4096' "$talus" info save --json
expect 0 '' "$talus" new land.talus --minecraft save
grep -q 'chunk -31,0 of r.-1.0.mca' err || fail "the damaged chunk is not named"
expect 0 '^minecraft:stone' "$talus" edit land.talus <<<'get -512 15 0'
expect 0 '' "$talus" check land.talus
expect 1 'already exists' "$talus" new land.talus --minecraft save
expect 1 'no dimension' "$talus" new end.talus --minecraft save --dimension end
expect 2 'excludes' "$talus" new seeded.talus --minecraft save --seed 3
expect 0 '' "$talus" render save -o save.png --size 32x32 --quality low
expect 0 '' "$talus" export save -o land.schem
[[ -z $(find cache -name 'minecraft-*') ]] || fail "a scratch world was left behind"
[[ $before == "$(find save -printf '%p %s %T@\n')" ]] || fail "the source was changed"

mkdir -p pocket/db
expect 1 'Bedrock Edition' "$talus" new pocket.talus --minecraft pocket
