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
