#include "blocks/block_type.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace talus {

const std::shared_ptr<const BlockDesc>& blank_description() {
    static const auto blank = std::make_shared<const BlockDesc>();
    return blank;
}

std::string_view BlockType::property(std::string_view property_name) const {
    if (imported) {
        for (const std::string_view term : split(properties_in(name), ",")) {
            const std::size_t equals = term.find('=');
            if (term.substr(0, equals) == property_name) return term.substr(equals + 1);
        }
    }
    return space().value(state, property_name);
}

bool BlockType::has_tag(std::string_view tag) const {
    return tag == bare_name(name) || std::ranges::find(desc->tags, tag) != desc->tags.end();
}

bool BlockType::has_any_tag(std::span<const std::string> tags) const {
    return std::ranges::any_of(tags, [&](const std::string& tag) { return has_tag(tag); });
}

BlockType plain_cube(std::string name, Colour colour) {
    const bool is_opaque = colour.a == 255;
    const std::vector whole_cell{Bounds{{0, 0, 0}, {1, 1, 1}}};
    return {.name = std::move(name),
            .kind = is_opaque ? BlockKind::opaque : BlockKind::translucent,
            .style = is_opaque ? BlockStyle::opaque : BlockStyle::translucent,
            .colour = colour,
            .opacity = is_opaque ? BlockOpacity::full : BlockOpacity::clear,
            .collision = whole_cell,
            .selection = whole_cell,
            .full_faces = (1 << cube_facings) - 1,
            .replaceable = false};
}

}  // namespace talus
