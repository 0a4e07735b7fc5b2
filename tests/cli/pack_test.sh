#!/usr/bin/env bash
# --pack and --smooth, and reloading in the real window, on a display of its own.
talus=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 640x360x24 -noreset' bash "$0" "$talus"
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
small=(--size 320x180 --distance 128 --detail 32 --quality low)

mkdir 'my päck'
printf '[block.ruby]\r\nlight = 7\r\n' >'my päck/pack.toml'
echo 'set 0 1 0 ruby' >script
expect 0 '' "$talus" new w.talus --preset flat
expect 1 "no block named 'ruby'" "$talus" edit w.talus script
expect 0 ok "$talus" edit --pack 'my päck' w.talus script
grep -q 'line 1.*ruby.png' err || fail "the missing texture was not named: $(cat err)"
expect 0 '"unknown_blocks":\[\],"packs":\["my päck"\],"missing_packs":\[\]' "$talus" info w.talus --json
expect 0 '^15 6 6 6$' "$talus" edit w.talus <<<'light 1 1 0'

# Another user has never given that pack, though its folder lies beside the world.
expect 0 '"unknown_blocks":\["ruby"\].*"missing_packs":\["my päck"\]' \
    env XDG_DATA_HOME="$work/other" "$talus" info w.talus --json
grep -q "'my päck' is missing" err || fail "the missing pack was not named: $(cat err)"
cp w.talus dropped.talus
expect 1 "no pack named 'mine': it has 'my päck'" "$talus" edit --drop-pack mine dropped.talus script
expect 0 '' "$talus" edit --drop-pack 'my päck' dropped.talus </dev/null
expect 0 '"unknown_blocks":\["ruby"\],"packs":\[\]' "$talus" info dropped.talus --json
mkdir loose
printf '[block.ruby]\nshape = slab\n' >loose/pack.toml
expect 1 'pack.toml, line 2: .*Write shape = "slab"' "$talus" edit --pack loose w.talus script
expect 1 'cannot read the pack nowhere' "$talus" render --pack nowhere -o a.png

printf '\x01\0\x02\0\x03\0\0\x01' >map.r16
expect 0 '' "$talus" render map.r16 --smooth "${small[@]}" -o a.png
expect 1 'is for heightmaps' "$talus" render w.talus --smooth -o a.png
expect 2 'needs a heightmap' "$talus" render --smooth -o a.png

"$talus" play map.r16 --smooth --pack 'my päck' "${small[@]}" 2>log &
printf '[block.opal]\n' >opal
for _ in {1..200}; do
    if [[ -e opal ]] && grep -q ruby.png log; then mv opal 'my päck/pack.toml'; fi
    [[ -e opal ]] || xdotool mousemove 100 100 key F5
    ! grep -q opal.png log || exit 0
    sleep 0.2
done
fail "F5 did not read the pack again: $(cat log)"
