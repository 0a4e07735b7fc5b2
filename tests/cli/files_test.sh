#!/usr/bin/env bash
talus=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
mkdir 'Мой café 世界'
cd 'Мой café 世界'

write_model 'a model.VOX'
expect 0 '' "$talus" new home.talus --preset flat
expect 1 'nothing has been built.*--box' "$talus" export home.talus -o none.vox
expect 2 'at is required' "$talus" import home.talus 'a model.VOX'
expect 1 'outside the world' "$talus" import home.talus 'a model.VOX' --at 0,99999,0
head -c 50 'a model.VOX' >cut.vox
expect 1 'cut.vox.*cut short' "$talus" import home.talus cut.vox --at 0,1,0
expect 0 '"edited_sections":0' "$talus" info home.talus --json
expect 0 '' "$talus" import home.talus 'a model.VOX' --at -1,5,-40
expect 0 '^#ee0000$' "$talus" edit home.talus <<<'get -1 5 -40'

expect 0 '' "$talus" export home.talus -o 'из мира.VOX'
expect 0 '' "$talus" export 'a model.VOX' -o direct.vox
cmp 'из мира.VOX' direct.vox || fail "the model changed on its way through the world"
expect 0 '"voxels":2,"size":\[2,1,1\]' "$talus" info direct.vox --json
expect 1 'its own source' "$talus" export direct.vox -o direct.vox
expect 2 '\.vox or \.glb' "$talus" export home.talus -o home.obj
expect 1 'only air' "$talus" export home.talus -o none.glb --box 0,50,0,9,59,9
expect 0 '' "$talus" export --preset flat -o land.GLB --box 3,0,3,-4,-5,-4
[[ $(head -c 4 land.GLB) == glTF && ! -e none.glb && ! -e none.vox ]] || fail "the wrong files were written"

for i in $(seq 300); do printf 'set %d 9 0 #%06x\n' "$i" $((i * 50000)); done >colours.txt
expect 0 '' "$talus" edit home.talus colours.txt
expect 0 '' "$talus" export home.talus -o many.vox
grep -q '302 were reduced to 255' "$work/err" || fail "there was no notice of lost colours"

convert -size 2x2 'xc:rgb(127,246,64)' PNG24:tile.PNG
expect 1 '--encoding terrarium' "$talus" info tile.PNG
expect 0 '"min":-9.75,' "$talus" info tile.PNG --encoding terrarium --json
expect 0 '' "$talus" new tile.talus --heightmap tile.PNG --encoding terrarium --bare
expect 0 '^-10$' "$talus" edit tile.talus <<<'height 0 0'

printf '\x01\0\x02\0\x03\0\x04\0\x05\0\x06\0' >strip.RAW
expect 1 '--raw-size' "$talus" info strip.RAW
expect 0 '"width":3,"height":2,"min":1,"max":6' "$talus" info strip.RAW --raw-size 3x2 --json
expect 0 '"min":256,"max":1536' "$talus" info strip.RAW --raw-size 3x2 --byte-order big --json
expect 0 '"width":4,"height":3,"min":0' "$talus" info strip.RAW --raw-size 4x3 --raw-type uint8 --json
expect 2 'float32' "$talus" info strip.RAW --raw-type real
head -c 242 /dev/zero | tee N61E008.hgt >tile.hgt
expect 0 '"metres_per_unit":1,"metres_per_sample":7703.*"latitude":61.5' "$talus" info N61E008.hgt --json
expect 0 '"metres_per_row":[0-9.]*}' "$talus" info tile.hgt --json
grep -q 'tile.hgt: .*assumed' "$work/err" || fail "it did not say which latitude it took: $(cat "$work/err")"
! ldd "$talus" | grep -E 'libproj|libgeotiff' || fail "every run pays for loading PROJ"
expect 0 '' "$talus" export strip.RAW --raw-size 3x2 --bare --horizontal-scale 1 --vertical-scale 1 --box 0,1,0,2,9,1 -o strip.vox
expect 0 '"voxels":21,' "$talus" info strip.vox --json

printf '\xff\xf6\x80\0\0\x14\0\x1e' >N42E001.HGT
expect 0 '"min":-10,"max":30,"nodata_count":1' "$talus" info N42E001.HGT --json

# A picture never replaces some other kind of file, and arguments in the wrong order say so.
"$talus" new far.talus --preset void
expect 2 'ends in .png' "$talus" render --preset void -o far.talus
echo 'set 900 50 900 brick_stairs[half=top, facing=east]' >script.txt
expect 1 'not a Talus world' "$talus" edit script.txt far.talus
expect 0 '^ok$' "$talus" edit far.talus script.txt
expect 0 '"quads_drawn":[1-9]' "$talus" render far.talus --size 32x32 --view mask -o far.png --json

write_model prop.vox
expect 1 'add --prop' "$talus" import far.talus prop.vox --at 0,0,0 --scale 2
expect 0 '' "$talus" import far.talus prop.vox --at 900,51,900 --prop --scale 0.5 --turn 30
expect 0 '"props_drawn":1,' "$talus" render far.talus --size 32x32 --view mask -o far.png --json
expect 0 '1 props are sound' "$talus" check far.talus

echo 'Dear diary' >notes.txt
expect 1 'not a heightmap.*glTF model, or a world$' "$talus" info notes.txt
expect 1 'not a heightmap.*raw.$' "$talus" new notes.talus --heightmap notes.txt
