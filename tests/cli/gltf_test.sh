#!/usr/bin/env bash
talus=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

cat >glass.gltf <<'END'
{"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_transmission"],
 "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 9}],
 "buffers": [{"byteLength": 9, "uri": "data:application/octet-stream;base64,AAAAAQAAAAEA"}]}
END
expect 0 '' "$talus" new home.talus --preset void
for command in 'info glass.gltf' 'import home.talus glass.gltf --at 0,0,0' 'render glass.gltf -o glass.png --size 16x16 --quality low'; do
    read -ra words <<<"$command"
    "$talus" "${words[@]}" >/dev/null 2>notices || fail "$command failed"
    [[ $(grep -c 'glass.gltf.*KHR_materials_transmission' notices) == 1 ]] || fail "$command gave no single notice"
done

# The same triangle, which grows from nothing in an unnamed clip of two seconds.
cat >grow.gltf <<'END'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}], "samplers": [{"input": 1, "output": 2}]}],
 "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"},
               {"bufferView": 0, "byteOffset": 11, "componentType": 5121, "count": 2, "type": "SCALAR"},
               {"bufferView": 0, "byteOffset": 9, "componentType": 5121, "count": 2, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 15}],
 "buffers": [{"byteLength": 15, "uri": "data:application/octet-stream;base64,AAAAAQAAAAEAAAAAAgIC"}]}
END
expect 0 '"joints":0,"animations":\[\{"name":null,"duration":2.0\}\]' "$talus" info grow.gltf --json
view=(render grow.gltf --size 32x32 --quality low --eye "0,0,3" --target "0,0,0")
expect 0 '' "$talus" "${view[@]}" -o rest.png
for seconds in 1 2 3; do expect 0 '' "$talus" "${view[@]}" --animation 0 --seconds $seconds -o $seconds.png; done
cmp -s rest.png 1.png || fail "halfway, the clip is not at its own size"
cmp -s 1.png 3.png || fail "the clip does not loop"
if cmp -s 1.png 2.png; then fail "the clip does not move"; fi
expect 1 "no clip '1'.*number 0" "$talus" "${view[@]}" --animation 1 -o none.png
expect 2 'requires --animation' "$talus" "${view[@]}" --seconds 1 -o none.png
expect 1 'needs a .gltf' "$talus" render --animation 0 -o none.png
