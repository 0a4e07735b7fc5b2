#pragma once

#include "app/interface.hpp"
#include "app/theme.hpp"

namespace talus {

/// Cropped to keep its shape.
void paint_picture(Interface& context, ImDrawList& list, const Picture& picture, ImVec2 min,
                   ImVec2 max, ImU32 tint, float rounding);
/// False if it has no picture.
bool paint_nine_slice(Interface& context, ImDrawList& list, const NineSlice& frame, ImVec2 min,
                      ImVec2 max, ImU32 tint);

}  // namespace talus
