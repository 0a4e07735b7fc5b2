#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <memory>

#include "blocks/registry.hpp"
#include "packs/stand_ins/resource_looks.hpp"

namespace talus {

/// One world's stand-ins: our own by rule, under whatever the user's resource packs have.
class StandInSource final : public StandInProvider {
public:
    /// Must be told of every pack that is laid, before its blocks are put.
    void add_pack(const PackFiles& files);

    [[nodiscard]] std::optional<std::string> spelling(std::string_view name) const override;
    [[nodiscard]] Status check_typed(std::string_view name) const override;
    [[nodiscard]] bool has_blockstates(std::string_view block) const override {
        return resources_.has_blockstates(block);
    }
    [[nodiscard]] BlockType type_of(std::string_view name, BlockRegistry& blocks) override;
    [[nodiscard]] int state_of(std::string_view name, const BlockDesc& desc) const override;
    [[nodiscard]] std::string in_state(const BlockType& type, int state,
                                       std::span<const std::string_view> spelt) const override;
    [[nodiscard]] std::string turned(const BlockType& type) const override;
    [[nodiscard]] std::string mirrored(const BlockType& type) const override;
    void forget_packs() override;
    [[nodiscard]] bool take_change() override { return std::exchange(has_changed_, false); }

private:
    struct Look {
        StandInRecipe recipe;  ///< Its textures are not yet painted.
        std::shared_ptr<const BlockDesc> desc;
        BlockId holds = air_id;
        std::map<int, BlockType> states = {};  ///< Those that have been wanted, by number.
    };

    [[nodiscard]] Look& look_of(const ImportedName& name, BlockRegistry& blocks);
    void forget_looks();

    StandInTextures painter_;
    ResourceLooks resources_;
    absl::flat_hash_map<std::string, Look> looks_;
    bool has_changed_ = false;
};

}  // namespace talus
