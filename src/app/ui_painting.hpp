#pragma once

#include "app/interface.hpp"

namespace talus {

inline ImTextureID texture_id(GLuint texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui keeps a texture's name in a pointer
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture});
}

void paint_picture(Interface& interface, ImDrawList& list,
                   const std::shared_ptr<const PictureState>& picture, ImVec2 min, ImVec2 max,
                   ImU32 tint, float rounding);

}  // namespace talus
