#!/usr/bin/env bash
talus=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
unset DISPLAY WAYLAND_DISPLAY
small=(--size 160x90 --distance 2000 --detail 64)

write_model 'a módel.dat'
expect 0 '"voxels":2,"size":\[2,1,1\].*"colours":2,"exposed_faces":10,"quads":10' "$talus" info 'a módel.dat' --json
printf '\x01\0\x02\0\x03\0\0\x01' >MAP.R16
expect 0 '"width":2,"height":2,"min":1,"max":256,"nodata_count":0' "$talus" info MAP.R16 --json

expect 0 '' "$talus" render 'a módel.dat' --view mask --size 160x90 -o mask.png
expect 0 '^160 90 2 8' identify -format '%w %h %k %z' mask.png
expect 0 'gray\(0\) gray\(255\)' convert mask.png -colorspace gray -format '%[pixel:p{0,0}] %[pixel:p{80,45}]' info:
expect 0 '' "$talus" render MAP.R16 --bare --horizontal-scale 1 --vertical-scale 0.1 "${small[@]}" -o map.png

expect 0 '' "$talus" render "${small[@]}" --json --threads 0 -o first.png
for key in terrain_draw_calls quads_drawn visibility_tests storage_bytes gpu_bytes seconds_to_complete frame_ms; do
    grep -Eq "\"$key\":0?\.?0*[1-9]" out || fail "render gave no $key"
done
expect 0 '' "$talus" render "${small[@]}" --threads 8 --set culling=false --set vsync=false -o second.png
cmp first.png second.png || fail "threads or culling changed the picture"
expect 0 '' "$talus" render "${small[@]}" --seed -2 -o second.png
! cmp -s first.png second.png || fail "the seed changed nothing"

expect 0 '' "$talus" render --preset flat --eye -5,80,-5 --target '-5, 0, -5' --view normals "${small[@]}" -o down.png
expect 0 '^1 srgb\(12[78],255,12[78]\)' convert down.png -format '%k %[pixel:p{0,0}]' info:
expect 0 'frame_ms_p99.*peak_resident_mib' "$talus" bench --preset hills "${small[@]}" --frames 4 --json

expect 2 'output is required' "$talus" render
expect 2 "'1,2' is not three numbers" "$talus" render --eye 1,2 -o x.png
expect 2 "camera's x is nan" "$talus" render --eye nan,0,0 -o x.png
expect 2 'same point' "$talus" render --eye 1,2,3 --target 1,2,3 -o x.png
expect 2 'WIDTHxHEIGHT' "$talus" render --size 0x5 -o x.png
expect 2 "did you mean 'fog'" "$talus" render --set fgo=false -o x.png
expect 2 '16 to 65536' "$talus" render --distance 99999999 -o x.png
expect 2 'wilds, frontier, hills' "$talus" render --preset moon -o x.png
expect 2 'frobnicate' "$talus" frobnicate
expect 1 'absent.vox: No such file' "$talus" render absent.vox -o x.png
head -c 40 'a módel.dat' >cut.vox
expect 1 'cut.vox: the file is cut short' "$talus" info cut.vox
expect 1 'no/x.png: No such file' "$talus" render --preset void -o no/x.png
expect 1 'replace its own source' "$talus" render mask.png -o ./mask.png
expect 1 'no display' "$talus" play --preset void
expect 1 'OpenGL 4.5.*apt install' env __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent "$talus" render --preset void -o x.png
[[ ! -e x.png ]] || fail "a failed render left a file"

expect 0 '"failures":\[\]' "$talus" selftest --json
expect 1 'TALUS_GPU' env TALUS_GPU=99 "$talus" render --preset void -o x.png
