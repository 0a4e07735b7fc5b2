#pragma once

#include <talus/ui.hpp>

#include "rules/messages.hpp"
#include "rules/sprites.hpp"

namespace delve {

/// A picture for every item: its block's, or else its sprite.
class Icons {
public:
    Icons(const talus::Ui& ui, const talus::World& world) : world_(world) {
        for (int item = 0; item < item_count; ++item)
            sprites_[item] = ui.upload(enlarged(item_sprite(static_cast<Item>(item))));
    }

    [[nodiscard]] talus::Picture of(Item item, const talus::Ui& ui) const {
        const talus::Block block = block_of(world_, item);
        return block == talus::Block::air ? sprites_[item] : ui.icon(world_, block);
    }

private:
    /// So that its pixels stay square at any size.
    static talus::Image enlarged(const talus::Image& sprite) {
        constexpr int times = 6;
        talus::Image large{{sprite.size.width * times, sprite.size.height * times}, {}};
        for (int y = 0; y < large.size.height; ++y) {
            for (int x = 0; x < large.size.width; ++x)
                large.pixels.push_back(sprite.at(x / times, y / times));
        }
        return large;
    }

    const talus::World& world_;
    std::array<talus::Picture, item_count> sprites_;
};

}  // namespace delve
