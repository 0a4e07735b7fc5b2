#include "packs/pack_loader.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/image/png.hpp"
#include "packs/pack_text.hpp"

namespace talus {
namespace {

constexpr const char* pack_list_name = "pack.toml";
constexpr std::size_t most_pack_warnings = 50;

std::array<const std::string*, 8> texture_names_of(const BlockDesc& block) {
    const FaceTextures& faces = block.textures;
    return {&faces.all,   &faces.top,   &faces.bottom, &faces.sides,
            &faces.north, &faces.south, &faces.east,   &faces.west};
}

/// Each frame of `strip` goes over the first frame of `under`.
void paint_over(Image& strip, const Texture& under) {
    const int side = strip.size.width;
    const Image back = square_of(under.strip, 0, 0, under.side(), side);
    for (std::size_t i = 0; i < strip.pixels.size(); ++i) {
        const Colour over = strip.pixels[i];
        const Colour behind = back.pixels[i % back.pixels.size()];
        const int shows = behind.a * (255 - over.a) / 255;
        const auto mixed = [&](int front, int rear) {
            return static_cast<std::uint8_t>((front * over.a + rear * shows) /
                                             std::max(over.a + shows, 1));
        };
        strip.pixels[i] = {mixed(over.r, behind.r), mixed(over.g, behind.g),
                           mixed(over.b, behind.b), static_cast<std::uint8_t>(over.a + shows)};
    }
}

class PackLoader {
public:
    PackLoader(const PackFiles& files, const PackText& text, BlockRegistry& blocks)
        : files_(files), text_(text), blocks_(blocks) {
        for (const auto& [key, path] : files.paths) {
            if (!key.ends_with(".png")) continue;
            const auto [entry, is_new] = pictures_.try_emplace(texture_name(key), key);
            if (is_new) continue;
            const bool is_shallower =
                std::ranges::count(key, '/') < std::ranges::count(entry->second, '/');
            namesakes_.emplace(entry->first,
                               is_shallower ? std::exchange(entry->second, key) : key);
        }
    }

    std::vector<std::string> run() {
        for (const PackText::Problem& problem : text_.problems) warn(problem.line, problem.message);
        for (const auto& [key, hidden] : files_.hidden) warn_of_namesake(key, display_name(hidden));
        if (text_.atlas) {
            cut_atlas(*text_.atlas);
        } else if (!text_.tiles.empty()) {
            warn(text_.tiles[0].line, "tiles need an [atlas] to be cut from");
        }
        load_overriding_pictures();
        for (const PackText::Picture& texture : text_.textures) load_texture(texture);
        for (const PackText::BlockEntry& block : text_.blocks) put_block(block);
        if (warning_count_ > warnings_.size()) {
            warnings_.push_back(fmt::format("{}: and {} more mistakes", display_name(files_.folder),
                                            warning_count_ - warnings_.size()));
        }
        return std::move(warnings_);
    }

private:
    /// Line 0 is for what pack.toml does not mention.
    void warn(int line, const std::string& message) {
        if (++warning_count_ > most_pack_warnings) return;
        warnings_.push_back(line == 0 ? message
                                      : fmt::format("{}, line {}: {}",
                                                    files_.path_of(pack_list_name), line, message));
    }

    void warn_of_namesake(const std::string& used, const std::string& other) {
        warn(0,
             fmt::format("{0} and {1} have one name, and {0} is used: rename or remove the other",
                         files_.path_of(used), other));
    }

    /// The file that a texture's name stands for, or empty. Of several, the shallowest is taken.
    std::string picture_named(const std::string& name) {
        const auto found = pictures_.find(name);
        if (found == pictures_.end()) return "";
        for (auto other = namesakes_.extract(name); other; other = namesakes_.extract(name)) {
            const auto names_it = [&](const PackText::Picture& picture) {
                return pack_file_key(picture.file) == other.mapped();
            };
            if (std::ranges::none_of(text_.textures, names_it))
                warn_of_namesake(found->second, files_.path_of(other.mapped()));
        }
        return found->second;
    }

    /// `check` sees its size before any memory is taken for its pixels.
    template <class Check>
    [[nodiscard]] Result<Image> read_picture(const PackText::Picture& picture, Check check) const {
        const auto bytes = files_.read(picture.file);
        if (!bytes) return fail(bytes.error());
        auto image = png_size(*bytes).and_then(check).and_then([&] { return decode_png(*bytes); });
        if (!image) return fail("{}: {}", files_.path_of(picture.file), image.error().message);
        if (const std::optional<Colour> key = picture.key ? picture.key : text_.key) {
            for (Colour& pixel : image->pixels) {
                if (pixel.r == key->r && pixel.g == key->g && pixel.b == key->b)
                    pixel = {0, 0, 0, 0};
            }
        }
        return image;
    }

    void put_placeholder(const std::string& name) {
        if (const auto unknown = textures_.find("unknown")) {
            // If there is no room even for this, the blocks that need it say so.
            std::ignore = textures_.put(
                name, {.strip = textures_[*unknown].strip, .origin = Texture::Origin::missing});
        }
        settled_.insert(name);
    }

    void put_texture(const std::string& name, const PackText::Picture& picture, Result<Image> strip,
                     std::optional<int> under = {}) {
        settled_.insert(name);
        const Status added = std::move(strip).and_then([&](Image pixels) {
            Texture texture{.strip = std::move(pixels), .origin = Texture::Origin::pack};
            texture.frames_per_second =
                picture.frames_per_second.value_or(texture.frames_per_second);
            texture = fitted(std::move(texture));
            if (under) paint_over(texture.strip, textures_[*under]);
            return textures_.put(name, std::move(texture));
        });
        if (added) return;
        warn(picture.line,
             fmt::format("{}; '{}' is drawn as a placeholder", added.error().message, name));
        put_placeholder(name);
    }

    [[nodiscard]] std::vector<PackText::Tile> list_tiles(const PackText::Picture& atlas,
                                                         int across) {
        std::vector<PackText::Tile> tiles;
        if (!atlas.names_file.empty()) {
            const auto bytes = files_.read(atlas.names_file);
            if (!bytes) warn(atlas.line, bytes.error().message);
            const std::string names =
                bytes ? as_utf8(text_of_bytes(*bytes).substr(0, TomlDocument::max_bytes)) : "";
            for (const std::string_view name : split(names, ", \t\r\n")) {
                const auto index = static_cast<int>(tiles.size());
                tiles.push_back({atlas.line, texture_name(name), index % across, index / across});
            }
        }
        tiles.insert(tiles.end(), text_.tiles.begin(), text_.tiles.end());
        if (tiles.size() > TextureSet::max_count) {
            warn(atlas.line,
                 fmt::format("only the first {} tiles are read", TextureSet::max_count));
            tiles.resize(TextureSet::max_count);
        }
        return tiles;
    }

    void cut_atlas(const PackText::Picture& atlas) {
        const int side = atlas.tile_side;
        const auto image = read_picture(atlas, [&](Size size) -> Status {
            if (std::max(size.width, size.height) <= PackText::max_atlas_side &&
                std::min(size.width, size.height) >= side)
                return {};
            return fail("it is {}x{}, and an atlas's sides are from one tile to {} pixels",
                        size.width, size.height, PackText::max_atlas_side);
        });
        if (!image) {
            warn(atlas.line, image.error().message + "; its tiles are drawn as placeholders");
            for (const PackText::Tile& tile : list_tiles(atlas, 1)) put_placeholder(tile.name);
            return;
        }
        const Size grid{image->size.width / side, image->size.height / side};
        const auto cut = [&](const PackText::Tile& tile) -> Result<Image> {
            if (tile.column < grid.width && tile.row < grid.height)
                return square_of(*image, tile.column * side, tile.row * side, side, side);
            return fail("tile [{}, {}] is outside the atlas, whose last is [{}, {}]", tile.column,
                        tile.row, grid.width - 1, grid.height - 1);
        };
        for (const PackText::Tile& tile : list_tiles(atlas, grid.width))
            put_texture(tile.name, {.line = tile.line}, cut(tile));
    }

    void load_file(const PackText::Picture& texture, std::optional<int> under = {}) {
        auto strip = read_picture(
            texture, [&](Size size) { return textures_.check_room(texture.name, size); });
        put_texture(texture.name, texture, std::move(strip), under);
    }

    void load_texture(PackText::Picture texture) {
        if (texture.name.empty())
            return warn(texture.line, "a texture needs a name: write [texture.NAME]");
        if (texture.file.empty()) texture.file = picture_named(texture.name);
        if (texture.file.empty()) texture.file = texture.name + ".png";
        if (!texture.over.empty()) require(texture.over, texture.line);
        load_file(texture, textures_.find(texture.over));
    }

    /// Other pictures are read only if a block asks for them, so a screenshot does no harm.
    void load_overriding_pictures() {
        std::set<std::string> declared;
        for (const PackText::Picture& texture : text_.textures) declared.insert(texture.name);
        std::vector<std::string> strays;
        for (const auto& [name, file] : pictures_) {
            if (declared.contains(name) ||
                (text_.atlas && file == pack_file_key(text_.atlas->file)))
                continue;
            if (textures_.find(name)) {
                load_file({.name = name, .file = picture_named(name)});
            } else {
                strays.push_back(file);
            }
        }
        if (strays.empty() || files_.paths.contains(pack_list_name)) return;
        warn(0, fmt::format(
                    "{}{} not named after a texture{}. Rename, or use in a pack.toml",
                    files_.path_of(strays[0]),
                    strays.size() == 1 ? " is" : fmt::format(" and {} more are", strays.size() - 1),
                    suggestion_for(texture_name(strays[0]))));
    }

    [[nodiscard]] std::string suggestion_for(const std::string& name) const {
        if (warning_count_ >= most_pack_warnings) return "";
        std::vector<std::string_view> names = textures_.names();
        for (const auto& [picture, file] : pictures_) names.emplace_back(picture);
        std::erase(names, name);
        const auto nearest = nearest_name(name, names);
        return nearest ? fmt::format(" (did you mean '{}'?)", *nearest) : "";
    }

    /// Afterwards there is a texture of that name, if only a placeholder.
    void require(const std::string& name, int line) {
        if (settled_.contains(name) || textures_.has(name)) return;
        if (pictures_.contains(name)) return load_file({.name = name, .file = picture_named(name)});
        warn(line,
             fmt::format("texture '{0}' is missing{1}, and is drawn as a placeholder: add {0}.png",
                         name, suggestion_for(name)));
        put_placeholder(name);
    }

    void put_block(const PackText::BlockEntry& entry) {
        const auto sets = [&](std::string_view key) {
            return std::ranges::find(entry.settings, key, &TomlValue::name) != entry.settings.end();
        };
        const BlockDesc* old = blocks_.description(entry.name);
        BlockDesc block = old != nullptr ? *old : BlockDesc{.name = entry.name};
        const bool has_new_textures = sets("textures") || sets("texture");
        if (has_new_textures) block.textures = {};
        for (const TomlValue& setting : entry.settings) {
            if (const Status sound = set_block_key(block, setting); !sound)
                warn(setting.line, sound.error().message);
        }
        const bool is_bare = old == nullptr && !has_new_textures &&
                             std::ranges::all_of(texture_names_of(block), &std::string::empty);
        const bool is_plain = (sets("colour") || sets("color")) && !textures_.has(block.name) &&
                              !pictures_.contains(block.name);
        if (is_bare && !is_plain) block.textures.all = block.name;
        for (const std::string* name : texture_names_of(block)) {
            if (!name->empty()) require(*name, entry.line);
        }
        if (const Status added = blocks_.put(block); !added)
            warn(entry.line, added.error().message);
    }

    const PackFiles& files_;
    const PackText& text_;
    BlockRegistry& blocks_;
    TextureSet& textures_ = blocks_.textures();
    std::map<std::string, std::string> pictures_;  ///< Each PNG, by the texture that it would be.
    std::multimap<std::string, std::string> namesakes_;  ///< Those that lost to one of them.
    std::set<std::string> settled_;  ///< Textures that have been loaded or warned of.
    std::vector<std::string> warnings_;
    std::size_t warning_count_ = 0;
};

}  // namespace

Result<std::vector<std::string>> lay_pack(const PackFiles& files, BlockRegistry& blocks) {
    Result<Bytes> list = Bytes();
    if (files.paths.contains(pack_list_name)) {
        list = files.read(pack_list_name);
    } else if (std::ranges::none_of(
                   files.paths, [](const auto& file) { return file.first.ends_with(".png"); })) {
        return fail("{} is not a pack: it has no pack.toml and no PNG file",
                    display_name(files.folder));
    }
    if (!list) return fail(list.error());
    const auto document = TomlDocument::parse(text_of_bytes(*list), files.path_of(pack_list_name));
    if (!document) return fail(document.error());
    const PackText text(document->root());
    if (text.blocks.size() > PackText::max_blocks || text.textures.size() > TextureSet::max_count) {
        return fail(ErrorCode::too_large,
                    "{} lists too much: a pack has at most {} blocks and {} textures",
                    files.path_of(pack_list_name), PackText::max_blocks, TextureSet::max_count);
    }
    return PackLoader(files, text, blocks).run();
}

}  // namespace talus
