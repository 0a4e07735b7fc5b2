// The block states of a world that is being converted, under the ids that its file will have.
#pragma once

#include <mutex>

#include "blocks/registry.hpp"
#include "formats/anvil/chunk_decoder.hpp"

namespace talus {

/// Safe on any thread. What it says of an id never changes once that id has been given out.
class StateTable final : public ChunkVocabulary {
public:
    StateTable();

    /// Takes the names of an unfinished file, by id, before any other call.
    [[nodiscard]] Status restore(const std::vector<std::string>& stored_names);

    [[nodiscard]] Result<BlockId> block(const std::string& state) override;
    [[nodiscard]] std::uint8_t tint_of_biome(std::string_view name) override;
    [[nodiscard]] std::uint8_t tint_of_biome(int number) override;
    /// The same state in a biome's colours.
    [[nodiscard]] Result<BlockId> tinted(BlockId id, std::uint8_t tint);

    struct Traits {
        /// What stands for it at coarse LODs, or `untouched_id` if it is too slight to show there.
        BlockId from_afar = untouched_id;
        bool takes_tint = false, is_solid = false, is_liquid = false;
    };
    [[nodiscard]] const Traits& traits(BlockId id) const { return (*traits_)[id]; }
    [[nodiscard]] const BlockOptics& optics() const { return *optics_; }

    [[nodiscard]] std::string name(BlockId id) const;
    /// By id. An id that is free has an empty one.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Those that chunks have named, in order and without tints.
    [[nodiscard]] std::vector<std::string> states() const;
    /// Fails once there has been no room for a state.
    [[nodiscard]] Status status() const;

private:
    // These need the lock.
    Result<BlockId> find_or_add(const std::string& name);
    Status describe(BlockId id);

    mutable std::mutex mutex_;
    BlockRegistry blocks_;
    std::vector<std::string> names_;
    absl::flat_hash_map<std::string, BlockId> ids_;
    absl::flat_hash_set<std::string> states_;
    Status status_;
    // Of a fixed size, so that they are read with no lock.
    std::unique_ptr<std::array<Traits, 1 << 16>> traits_;
    std::unique_ptr<BlockOptics> optics_;
};

}  // namespace talus
