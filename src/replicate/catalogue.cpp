#include "replicate/catalogue.hpp"

#include <absl/container/flat_hash_set.h>

#include <map>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "packs/builtin_blocks.hpp"
#include "replicate/block_codec.hpp"
#include "replicate/node_codec.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

constexpr std::size_t most_catalogue_bytes = std::size_t{64} << 20;
constexpr std::size_t most_sound_bytes = std::size_t{64} << 20;
constexpr std::size_t most_catalogue_entries = 131'072;

/// With the built-in ones.
Catalogue whole_catalogue(const BlockRegistry& blocks, AssetsByHash& assets) {
    Catalogue catalogue;
    const std::vector<std::string_view> names = blocks.textures().names();
    for (std::size_t number = 0; number < names.size(); ++number) {
        const Texture& texture = blocks.textures().all()[number];
        if (texture.is_private) continue;
        catalogue.push_back({.name = std::string(names[number]),
                             .asset = add_asset(encode_texture(texture.strip), assets),
                             .frames_per_second = texture.frames_per_second,
                             .is_placeholder = texture.origin == Texture::Origin::missing});
    }
    absl::flat_hash_set<const BlockDesc*> seen{blank_description().get()};
    // A block may hold a liquid, which must be there first.
    for (const bool liquids : {true, false}) {
        for (std::size_t id = 0; id < blocks.size(); ++id) {
            const BlockType& type = blocks.type(static_cast<BlockId>(id));
            if (type.liquid != liquids || !blocks.is_sendable(static_cast<BlockId>(id)) ||
                !seen.insert(type.desc.get()).second)
                continue;
            catalogue.push_back({.kind = CatalogueEntry::block,
                                 .name = type.desc->name,
                                 .description = encode_block(*type.desc)});
        }
    }
    return catalogue;
}

/// A pack's own block may use a jar's texture. It is then sent with a plain grey one.
void add_placeholders(const TextureSet& textures, Catalogue& catalogue, AssetsByHash& assets) {
    constexpr int side = TextureSet::min_side;
    const Image grey{{side, side}, std::vector(std::size_t{side} * side, Colour{128, 128, 128})};
    const std::vector<std::string_view> names = textures.names();
    for (std::size_t number = 0; number < names.size(); ++number) {
        const auto uses_it = [&](const CatalogueEntry& entry) {
            return entry.description.find(names[number]) != std::string::npos;
        };
        if (!textures.all()[number].is_private || std::ranges::none_of(catalogue, uses_it))
            continue;
        catalogue.insert(catalogue.begin(), {.name = std::string(names[number]),
                                             .asset = add_asset(encode_texture(grey), assets),
                                             .frames_per_second = 1,
                                             .is_placeholder = true});
    }
}

absl::flat_hash_set<std::uint64_t> hashes_of_entries(const Catalogue& catalogue) {
    absl::flat_hash_set<std::uint64_t> hashes;
    for (const CatalogueEntry& entry : catalogue) hashes.insert(hash_bytes(encode(entry)));
    return hashes;
}

Status apply_entry(const CatalogueEntry& entry, const AssetsByHash& assets, BlockRegistry& blocks) {
    if (entry.kind == CatalogueEntry::block) {
        return decode_block(entry.description).and_then([&](const BlockDesc& desc) {
            return blocks.put(desc);
        });
    }
    if (entry.kind == CatalogueEntry::sound ||
        (entry.is_placeholder && blocks.textures().has(entry.name)))
        return {};
    const auto bytes = assets.find(entry.asset.hash);
    if (bytes == assets.end()) return fail("a texture has no picture");
    return decode_texture(*bytes->second).and_then([&](Image strip) {
        return blocks.textures().put(
            entry.name, {std::move(strip), entry.frames_per_second,
                         entry.is_placeholder ? Texture::Origin::missing : Texture::Origin::pack});
    });
}

}  // namespace

wire::AssetRef add_asset(std::string bytes, AssetsByHash& assets) {
    const wire::AssetRef asset{wire::hash_of(bytes), bytes.size()};
    assets[asset.hash] = wire::share_bytes(std::move(bytes));
    return asset;
}

Catalogue catalogue_of(const BlockRegistry& blocks, AssetsByHash& assets) {
    static const auto built_in = [] {
        AssetsByHash unused;
        return hashes_of_entries(whole_catalogue(builtin_blocks(), unused));
    }();
    AssetsByHash all;
    Catalogue catalogue = whole_catalogue(blocks, all);
    std::erase_if(catalogue, [](const CatalogueEntry& entry) {
        return built_in.contains(hash_bytes(encode(entry)));
    });
    for (const CatalogueEntry& entry : catalogue) {
        if (entry.asset.hash != 0) assets[entry.asset.hash] = all.at(entry.asset.hash);
    }
    add_placeholders(blocks.textures(), catalogue, assets);
    return catalogue;
}

Result<Catalogue> sounds_of(std::span<const PackInfo> packs, AssetsByHash& assets) {
    Catalogue sounds;
    std::size_t total = 0;
    for (std::size_t number = 0; number < packs.size(); ++number) {
        if (packs[number].folder.empty() || packs[number].is_private) continue;
        const auto files = PackFiles::list(packs[number].folder);
        if (!files) return fail(files.error());
        for (const auto& [key, path] : files->paths) {
            if (files->is_jar || !is_pack_sound(key) || key.size() > 1'000) continue;
            const auto bytes = files->read(key);
            // The server's own audio says what is wrong with one that cannot be read.
            if (!bytes || bytes->empty() || bytes->size() > most_sound_bytes - total) continue;
            total += bytes->size();
            sounds.push_back({CatalogueEntry::sound, fmt::format("{}/{}", number, key),
                              add_asset(std::string(text_of_bytes(*bytes)), assets)});
        }
    }
    return sounds;
}

std::vector<PackFiles> sound_packs(const Catalogue& catalogue, const AssetsByHash& assets) {
    const auto sounds = std::make_shared<std::map<std::string, wire::SharedBytes>>();
    const auto open = [sounds](const std::filesystem::path& number) -> Result<Bytes> {
        const ByteSpan bytes = bytes_of_text(*sounds->at(number.string()));
        return Bytes(bytes.begin(), bytes.end());
    };
    std::vector<PackFiles> packs;
    std::string_view last_pack;
    for (const CatalogueEntry& entry : catalogue) {
        const std::string_view pack =
            std::string_view(entry.name).substr(0, entry.name.find('/') + 1);
        const std::string key = pack_file_key(printable_pack_name(entry.name.substr(pack.size())));
        const auto bytes = assets.find(entry.asset.hash);
        if (entry.kind != CatalogueEntry::sound || !is_pack_sound(key) || bytes == assets.end())
            continue;
        if (std::exchange(last_pack, pack) != pack || packs.empty())
            packs.push_back({"server", {}, open});
        // Nothing that the server says is ever made into a path.
        const std::string number = fmt::format("the server's sound {}", sounds->size() + 1);
        sounds->emplace(number, bytes->second);
        packs.back().paths[key] = number;
    }
    return packs;
}

std::string encode_catalogue(const Catalogue& catalogue) {
    std::string plain;
    for (const CatalogueEntry& entry : catalogue) plain += encode(entry);
    return compress(plain);
}

Result<Catalogue> decode_catalogue(std::string_view bytes) {
    const auto plain = decompress(bytes, most_catalogue_bytes);
    const auto pieces = plain ? wire::split_structs(*plain, most_catalogue_entries) : std::nullopt;
    if (!pieces) return fail("the server's list of blocks is damaged, or too large");
    Catalogue catalogue;
    for (const std::string_view piece : *pieces) {
        auto entry = decode<CatalogueEntry>(piece);
        if (!entry) return fail("the server's list of blocks is bad: {}", entry.error().message);
        catalogue.push_back(std::move(*entry));
    }
    return catalogue;
}

Status apply_catalogue(const Catalogue& old, const Catalogue& next, const AssetsByHash& assets,
                       BlockRegistry& blocks) {
    auto applied = hashes_of_entries(old);
    const auto kept = hashes_of_entries(next);
    // What a pack had replaced may be as it was built in again.
    if (!std::ranges::all_of(applied, [&](std::uint64_t hash) { return kept.contains(hash); })) {
        blocks.forget_packs();
        lay_builtin_pack(blocks);
        applied.clear();
    }
    Status first;
    for (const CatalogueEntry& entry : next) {
        if (applied.contains(hash_bytes(encode(entry)))) continue;
        if (const Status done = apply_entry(entry, assets, blocks); !done && first) {
            first = fail(done.error().code, "the server's blocks cannot all be used: {}",
                         done.error().message);
        }
    }
    return first;
}

std::vector<std::string> names_by_id(const BlockRegistry& blocks) {
    std::vector<std::string> names(blocks.size());
    for (std::size_t id = 0; id < names.size(); ++id)
        names[id] = blocks.type(static_cast<BlockId>(id)).name;
    return names;
}

Result<std::uint64_t> land_hash(const LandMaker& land, const BlockRegistry& blocks) {
    constexpr std::array<NodeKey, 6> samples{
        {{0, 0, 0}, {0, -1, -1}, {0, 1'021, -767}, {2, -3, 2}, {5, 0, -1}, {9, -1, 0}}};
    const auto names = std::make_shared<const std::vector<std::string>>(names_by_id(blocks));
    std::uint64_t hash = 0;
    for (const NodeKey key : samples) {
        Land made = land.generate(key, key.lod == 0 ? Range{-2, 0} : Range{});
        if (!made.made) return fail(made.made.error());
        const Range extent = made.cells.extent();
        Column cells(untouched_id);
        for (int y = extent.begin - 1; y <= extent.end; ++y) cells.put(y, made.cells.section(y));
        hash = mix64(hash + encode_node({names, share(std::move(cells))}).hash);
    }
    return hash;
}

}  // namespace talus
