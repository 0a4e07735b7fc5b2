// What a world has besides the built-in pack: blocks, textures and sounds. It is itself an asset,
// and names the others by hash.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <talus/packs.hpp>

#include "blocks/registry.hpp"
#include "generate/land_maker.hpp"
#include "packs/pack_files.hpp"
#include "replicate/wire.hpp"

namespace talus {

struct CatalogueEntry {
    enum Kind : std::uint8_t { texture, block, sound };

    Kind kind = texture;
    std::string name = {};
    wire::AssetRef asset = {};     ///< Of a texture or a sound.
    std::string description = {};  ///< Of a block.
    double frames_per_second = 0;
    bool is_placeholder = false;

    void fields(auto& f) {
        f(kind, name, asset, description, frames_per_second, is_placeholder);
        f.require(kind <= sound && name.size() <= 1'024 && is_between(frames_per_second, 0, 1e6));
    }
    friend bool operator==(const CatalogueEntry&, const CatalogueEntry&) = default;
};

/// In an order in which the entries can be added.
using Catalogue = std::vector<CatalogueEntry>;
using AssetsByHash = absl::flat_hash_map<std::uint64_t, wire::SharedBytes>;

/// Puts the bytes among the assets.
wire::AssetRef add_asset(std::string bytes, AssetsByHash& assets);

/// The textures and blocks that differ from the built-in ones, and are not from a jar. It adds the
/// textures to `assets`.
[[nodiscard]] Catalogue catalogue_of(const BlockRegistry& blocks, AssetsByHash& assets);
/// The same for the sounds of some packs, as many as fit in 64 MiB. It reads their files.
[[nodiscard]] Result<Catalogue> sounds_of(std::span<const PackInfo> packs, AssetsByHash& assets);
/// The reverse: packs in memory, which hold only sounds.
[[nodiscard]] std::vector<PackFiles> sound_packs(const Catalogue& catalogue,
                                                 const AssetsByHash& assets);

[[nodiscard]] std::string encode_catalogue(const Catalogue& catalogue);
[[nodiscard]] Result<Catalogue> decode_catalogue(std::string_view bytes);

/// Takes a registry from one catalogue to the next, so no job may be running. It goes on past an
/// entry that fails, and returns the first such failure.
[[nodiscard]] Status apply_catalogue(const Catalogue& old, const Catalogue& next,
                                     const AssetsByHash& assets, BlockRegistry& blocks);

[[nodiscard]] std::vector<std::string> names_by_id(const BlockRegistry& blocks);
/// Of a few nodes at several LODs, by which two programs can tell that they make the same land.
[[nodiscard]] Result<std::uint64_t> land_hash(const LandMaker& land, const BlockRegistry& blocks);

}  // namespace talus
