#!/usr/bin/env bash
check=$(realpath "$(dirname "$0")/../../tools/check-layering")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# verdict STATUS FILE INCLUDE
verdict() {
    rm -rf tree
    mkdir -p tree/{apps,examples,include,src} "tree/$(dirname "$2")"
    echo "#include $3" >"tree/$2"
    expect "$1" '' "$check" tree
}

verdict 0 src/mesh/a.cpp '"blocks/section.hpp"'
verdict 0 src/render/a.cpp '<epoxy/gl.h>'
verdict 0 apps/talus/a.cpp '<talus/world.hpp>'
verdict 1 src/blocks/a.cpp '"mesh/quad.hpp"'
verdict 1 src/blocks/a.cpp '"../mesh/quad.hpp"'
verdict 1 src/scene/a.cpp '<epoxy/gl.h>'
verdict 1 src/world/a.cpp '<talus/renderer.hpp>'
verdict 0 src/render/a.cpp '"frame/frame.hpp"'
for folder in entities scene terrain view world; do
    verdict 1 src/render/a.cpp "\"$folder/a.hpp\""
    verdict 1 src/frame/a.hpp "\"$folder/a.hpp\""
done
verdict 1 src/render/a.cpp '<talus/world.hpp>'
verdict 0 src/app/a.cpp '"world/inspection.hpp"'
verdict 1 src/app/a.cpp '"world/world_state.hpp"'
verdict 0 src/game/rules/a.cpp '<talus/game/host.hpp>'
verdict 0 src/game/view/a.cpp '<talus/window.hpp>'
verdict 1 src/game/rules/a.cpp '<talus/window.hpp>'
verdict 1 src/game/view/a.cpp '"core/error.hpp"'
verdict 1 src/game/view/a.cpp '"game/rules/host_state.hpp"'
verdict 1 src/world/a.cpp '<talus/game/host.hpp>'
verdict 1 src/unknown/a.cpp '<vector>'
verdict 1 apps/talus/a.cpp '"world/streamer.hpp"'
verdict 1 include/talus/a.hpp '<GLFW/glfw3.h>'
verdict 0 examples/a/a.cpp '<talus/world.hpp>'
verdict 0 examples/a/a.cpp '<epoxy/gl.h>'
verdict 1 examples/a/a.cpp '"app/diagnostics.hpp"'
