#!/usr/bin/env bash
talus=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
world='Мой café 世界.talus'
say() { "$talus" edit "$world" <<<"$1"; }

expect 0 '' "$talus" new "$world" --preset flat --seed 18446744073709551615
expect 1 'already exists' "$talus" new "$world"
expect 1 'absent.talus: No such file' "$talus" edit absent.talus
[[ ! -e absent.talus ]] || fail "edit created a world"

script='# a wall\n\nFILL 0 1 0 9 5 0 Bricks\ncount\t0 0 0 9 9 9 bricks\nsave'
printf '%b' "$script" >plain.txt
printf '\xef\xbb\xbf%b\r\n' "${script//\\n/\\r\\n}" >windows.txt
printf '%b' "${script//\\n/\\r}" >old-mac.txt
iconv -t UTF-16 plain.txt >wide.txt
for file in plain windows old-mac wide; do
    expect 0 '' "$talus" edit "$world" $file.txt
    [[ $(<out) == $'ok\n50\nsaved' ]] || fail "$file.txt gave: $(<out)"
done
expect 0 '"format":2,"preset":"flat","seed":18446744073709551615,"generator_version":1,"edited_sections":1' \
    "$talus" info "$world" --json

expect 1 "line 3: .*did you mean 'stone'" say $'set 0 9 0 sand\r\n\r\nset 0 10 0 stoen\r\nset 0 11 0 sand'
expect 0 '^9$' say 'height 0 0'
expect 0 '' "$talus" render "$world" --eye 5,3,9 --target 5,3,0 --view normals --size 32x32 --distance 64 -o wall.png
expect 0 'srgb\(12[78],12[78],255\)' convert wall.png -format '%[pixel:p{16,16}]' info:

# A writer that waits for input: readers are let in, a second writer is not, and a signal saves.
mkfifo commands answers
"$talus" edit "$world" <commands >answers 2>writer.err &
writer=$!
exec 3>commands 4<answers
echo 'set 0 20 0 glass' >&3
read -r answer <&4
[[ $answer == ok ]] || fail "the writer said: $answer"
expect 1 'open for writing' say 'get 0 0 0'
expect 0 'edited_sections' "$talus" info "$world"
expect 0 '' "$talus" render "$world" --size 8x8 --distance 64 -o busy.png
expect 0 'backed up' "$talus" backup "$world" copy.talus
expect 1 'already exists' "$talus" backup "$world" copy.talus
expect 0 '^sand$' "$talus" edit copy.talus <<<'get 0 9 0'
kill -TERM "$writer"
! wait "$writer" || fail "an interrupted run reported success"
grep -q 'interrupted after line 1' writer.err || fail "the writer said: $(<writer.err)"
expect 0 '^glass$' say 'get 0 20 0'
[[ $(echo "$world"*) == "$world" ]] || fail "side files were left behind"

# A backup that is put back after a kill stays as it is.
cp copy.talus killed.talus
exec 3>&- 4<&-
"$talus" edit killed.talus <commands >answers &
writer=$!
exec 3>commands 4<answers
printf 'set 0 9 0 lamp\nsave\n' >&3
grep -qm 1 '^saved$' <&4 || fail "the writer did not save"
{ kill -KILL "$writer" && wait "$writer"; } 2>/dev/null || true
cp copy.talus killed.talus
expect 0 '^sand$' "$talus" edit killed.talus <<<'get 0 9 0'
grep -q 'kept as killed.talus-wal.foreign' err || fail "the log was not mentioned: $(<err)"

expect 1 'cannot save.*last save' bash -c "ulimit -f 40; \"\$0\" edit \"\$1\" <<<'sphere 0 0 0 200 sand'" "$talus" "$world"
expect 0 '^ok: all 1 edited' "$talus" check "$world"
dd if=/dev/zero of="$world" bs=100 count=1 conv=notrunc status=none
expect 1 "damaged.*talus check" "$talus" info "$world"
expect 1 'salvage NEW' "$talus" check "$world"
expect 0 'salvaged into' "$talus" check "$world" --salvage rescued.talus
expect 0 '^glass$' "$talus" edit rescued.talus <<<'get 0 20 0'

printf '\x0a\0\x14\0\x1e\0\x28\0' >map.r16
expect 0 '' "$talus" new map.talus --heightmap map.r16 --bare --horizontal-scale 1 --vertical-scale 0.5
rm map.r16
expect 0 '^15$' "$talus" edit map.talus <<<'height 0 1'
