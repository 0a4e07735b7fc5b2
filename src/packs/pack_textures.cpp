#include "packs/pack_textures.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/block_json/block_json.hpp"
#include "formats/image/png.hpp"

namespace talus {
namespace {

/// In a resource pack, a mod's `stone.png` or an item's is not meant for the built-in block.
bool is_foreign_resource(const std::string& key) {
    return key.starts_with("assets/") && key.find("/textures/") != std::string::npos &&
           !key.starts_with("assets/minecraft/textures/block");
}

}  // namespace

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

PackTextures::PackTextures(const PackFiles& files, const PackText& text, TextureSet& textures,
                           Texture::Origin origin, PackWarnings& warnings)
    : files_(files), text_(text), textures_(textures), origin_(origin), warnings_(warnings) {
    for (const auto& [key, path] : files.paths) {
        if (!key.ends_with(".png")) continue;
        const auto [entry, is_new] = pictures_.try_emplace(texture_name(key), key);
        if (is_new) continue;
        const bool is_shallower =
            std::ranges::count(key, '/') < std::ranges::count(entry->second, '/');
        namesakes_.emplace(entry->first, is_shallower ? std::exchange(entry->second, key) : key);
    }
}

void PackTextures::load_declared() {
    for (const auto& [key, hidden] : files_.hidden) warn_of_namesake(key, display_name(hidden));
    if (text_.atlas) {
        cut_atlas(*text_.atlas);
    } else if (!text_.tiles.empty()) {
        warnings_.add(text_.tiles[0].line, "tiles need an [atlas] to be cut from");
    }
    load_overriding_pictures();
    for (const PackText::Picture& texture : text_.textures) load_texture(texture);
}

void PackTextures::warn_of_namesake(const std::string& used, const std::string& other) {
    warnings_.add(
        0, fmt::format("{0} and {1} have one name, and {0} is used: rename or remove the other",
                       files_.path_of(used), other));
}

std::string PackTextures::picture_named(const std::string& name) {
    const auto found = pictures_.find(name);
    if (found == pictures_.end()) return "";
    for (auto other = namesakes_.extract(name); other; other = namesakes_.extract(name)) {
        const auto names_it = [&](const PackText::Picture& picture) {
            return pack_file_key(picture.file) == other.mapped();
        };
        if (std::ranges::none_of(text_.textures, names_it) && !is_foreign_resource(other.mapped()))
            warn_of_namesake(found->second, files_.path_of(other.mapped()));
    }
    return found->second;
}

/// `check` sees its size before any memory is taken for its pixels.
template <class Check>
Result<Image> PackTextures::read_picture(const PackText::Picture& picture, Check check) const {
    const auto bytes = files_.read(picture.file);
    if (!bytes) return fail(bytes.error());
    auto image = png_size(*bytes).and_then(check).and_then([&] { return decode_png(*bytes); });
    if (!image) return fail("{}: {}", files_.path_of(picture.file), image.error().message);
    if (const std::optional<Colour> key = picture.key ? picture.key : text_.key) {
        for (Colour& pixel : image->pixels) {
            if (pixel.r == key->r && pixel.g == key->g && pixel.b == key->b) pixel = {0, 0, 0, 0};
        }
    }
    return image;
}

void PackTextures::put_placeholder(const std::string& name) {
    if (const auto unknown = textures_.find("unknown")) {
        // If there is no room even for this, the blocks that need it say so.
        std::ignore = textures_.put(
            name, {.strip = textures_[*unknown].strip, .origin = Texture::Origin::missing});
    }
    settled_.insert(name);
}

void PackTextures::put_texture(const std::string& name, const PackText::Picture& picture,
                               Result<Image> strip, std::optional<int> under) {
    settled_.insert(name);
    const Status added = std::move(strip).and_then([&](Image pixels) {
        Texture texture{.strip = std::move(pixels), .origin = origin_, .is_private = files_.is_jar};
        texture.frames_per_second = picture.frames_per_second.value_or(texture.frames_per_second);
        texture = fitted(std::move(texture));
        if (under) paint_over(texture.strip, textures_[*under]);
        return textures_.put(name, std::move(texture));
    });
    if (added) return;
    warnings_.add(picture.line,
                  fmt::format("{}; '{}' is drawn as a placeholder", added.error().message, name));
    put_placeholder(name);
}

void PackTextures::put_made(const std::string& name, Image image, int line) {
    if (!image.pixels.empty()) put_texture(name, {.line = line}, std::move(image));
}

std::vector<PackText::Tile> PackTextures::list_tiles(const PackText::Picture& atlas, int across) {
    std::vector<PackText::Tile> tiles;
    if (!atlas.names_file.empty()) {
        const auto bytes = files_.read(atlas.names_file);
        if (!bytes) warnings_.add(atlas.line, bytes.error().message);
        const std::string names =
            bytes ? as_utf8(text_of_bytes(*bytes).substr(0, TomlDocument::max_bytes)) : "";
        for (const std::string_view name : split(names, ", \t\r\n")) {
            const auto index = static_cast<int>(tiles.size());
            tiles.push_back({atlas.line, texture_name(name), index % across, index / across});
        }
    }
    tiles.insert(tiles.end(), text_.tiles.begin(), text_.tiles.end());
    if (tiles.size() > TextureSet::max_count) {
        warnings_.add(atlas.line,
                      fmt::format("only the first {} tiles are read", TextureSet::max_count));
        tiles.resize(TextureSet::max_count);
    }
    return tiles;
}

void PackTextures::cut_atlas(const PackText::Picture& atlas) {
    const int side = atlas.tile_side;
    const auto image = read_picture(atlas, [&](Size size) -> Status {
        if (std::max(size.width, size.height) <= PackText::max_atlas_side &&
            std::min(size.width, size.height) >= side)
            return {};
        return fail("it is {}x{}, and an atlas's sides are from one tile to {} pixels", size.width,
                    size.height, PackText::max_atlas_side);
    });
    if (!image) {
        warnings_.add(atlas.line, image.error().message + "; its tiles are drawn as placeholders");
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

void PackTextures::load_file(PackText::Picture texture, std::optional<int> under) {
    if (const auto meta = files_.read(texture.file + ".mcmeta");
        meta && !texture.frames_per_second) {
        const auto rate = parse_json_frame_rate(text_of_bytes(*meta));
        if (rate) {
            texture.frames_per_second = *rate;
        } else {
            warnings_.add(texture.line,
                          fmt::format("{}: {}", files_.path_of(texture.file + ".mcmeta"),
                                      rate.error().message));
        }
    }
    const auto load = [&](const PackText::Picture& picture, std::optional<int> behind) {
        const auto check = [&](Size size) { return textures_.check_room(picture.name, size); };
        put_texture(picture.name, picture, read_picture(picture, check), behind);
    };
    load(texture, under);

    const std::string stem = pack_file_key(texture.file.substr(0, texture.file.rfind('.')));
    for (const std::string& beside : {stem + "_emissive.png", stem + "_e.png"}) {
        if (texture.emissive_file.empty() && files_.paths.contains(beside) &&
            (beside.ends_with("_emissive.png") || is_resource_pack_))
            texture.emissive_file = beside;
    }
    if (texture.emissive_file.empty()) return;
    texture.name += emissive_suffix;
    texture.file = texture.emissive_file;
    load(texture, {});
}

void PackTextures::load_texture(PackText::Picture texture) {
    if (texture.name.empty())
        return warnings_.add(texture.line, "a texture needs a name: write [texture.NAME]");
    if (texture.file.empty()) texture.file = picture_named(texture.name);
    if (texture.file.empty()) texture.file = texture.name + ".png";
    if (!texture.over.empty()) require(texture.over, texture.line);
    load_file(texture, textures_.find(texture.over));
}

void PackTextures::load_overriding_pictures() {
    std::set<std::string> declared;
    for (const PackText::Picture& texture : text_.textures) declared.insert(texture.name);
    std::vector<std::string> strays;
    for (const auto& [name, file] : pictures_) {
        if (declared.contains(name) || (text_.atlas && file == pack_file_key(text_.atlas->file)) ||
            (is_resource_pack_ && is_foreign_resource(file)) || file.starts_with("ui/") ||
            files_.is_jar)
            continue;
        const bool is_mask = name.ends_with(emissive_suffix) &&
                             textures_.find(name.substr(0, name.size() - emissive_suffix.size()));
        if (textures_.find(name) || is_mask) {
            load_file({.name = name, .file = picture_named(name)});
        } else {
            strays.push_back(file);
        }
    }
    const std::vector<std::string_view> known = textures_.names();
    for (const std::string& name : std::vector<std::string>(known.begin(), known.end())) {
        if (const std::string file = resource_file(name, "textures", ".png");
            files_.paths.contains(file))
            load_file({.name = name, .file = file});
    }
    if (strays.empty() || files_.paths.contains(pack_list_name) || is_resource_pack_) return;
    warnings_.add(
        0,
        fmt::format("{}{} not named after a texture{}. Rename, or use in a pack.toml",
                    files_.path_of(strays[0]),
                    strays.size() == 1 ? " is" : fmt::format(" and {} more are", strays.size() - 1),
                    suggestion_for(texture_name(strays[0]))));
}

std::string PackTextures::suggestion_for(const std::string& name) const {
    if (warnings_.is_full()) return "";
    std::vector<std::string_view> names = textures_.names();
    for (const auto& [picture, file] : pictures_) names.emplace_back(picture);
    std::erase(names, name);
    const auto nearest = nearest_name(name, names);
    return nearest ? fmt::format(" (did you mean '{}'?)", *nearest) : "";
}

void PackTextures::require(const std::string& name, int line) {
    if (name.empty() || settled_.contains(name) || textures_.has(name)) return;
    if (pictures_.contains(name)) return load_file({.name = name, .file = picture_named(name)});
    warnings_.add(
        line, fmt::format("texture '{0}' is missing{1}, and is drawn as a placeholder: add {0}.png",
                          name, suggestion_for(name)));
    put_placeholder(name);
}

std::string PackTextures::require_resource(const std::string& resource, int line) {
    if (settled_.contains(resource) || textures_.has(resource)) return resource;
    const std::string file = resource_file(resource, "textures", ".png");
    const std::string loose = pack_file_key(resource.substr(resource.find(':') + 1)) + ".png";
    for (const std::string& place : {file, loose}) {
        if (!files_.paths.contains(place)) continue;
        load_file({.line = line, .name = resource, .file = place});
        return resource;
    }
    // Blockbench names a texture after its file alone, and the game's own are much like ours.
    std::string name = texture_name(loose);
    if (!pictures_.contains(name) && name.starts_with("oak_")) name.erase(0, 4);
    if (pictures_.contains(name) || textures_.has(name)) {
        require(name, line);
        return name;
    }
    warnings_.add(line,
                  fmt::format("texture '{}' is missing, and is drawn as a placeholder: add {}",
                              resource, is_resource_pack_ ? file : loose));
    put_placeholder(resource);
    return resource;
}

bool PackTextures::has_own(const std::string& name) const {
    return pictures_.contains(name) ||
           (textures_.has(name) && (settled_.contains(name) || !textures_.is_default(name)));
}

BlockStyle PackTextures::style_of(const std::string& name) {
    const auto [entry, is_new] = styles_.try_emplace(name, BlockStyle::opaque);
    const std::optional<int> number = textures_.find(name);
    if (!is_new || !number) return entry->second;
    const std::vector<Colour>& pixels = textures_[*number].strip.pixels;
    const auto share_with_alpha = [&](int least, int most) {
        const auto count = std::ranges::count_if(
            pixels, [&](Colour pixel) { return pixel.a >= least && pixel.a <= most; });
        return static_cast<double>(count) / static_cast<double>(pixels.size());
    };
    // A few soft pixels are only the smoothed edge of a cut-out.
    if (share_with_alpha(16, 239) > 0.25) {
        entry->second = BlockStyle::translucent;
    } else if (share_with_alpha(0, 127) > 0) {
        entry->second = BlockStyle::cutout;
    }
    return entry->second;
}

}  // namespace talus
