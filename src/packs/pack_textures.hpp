#pragma once

#include <map>
#include <set>
#include <string>

#include "blocks/texture_set.hpp"
#include "packs/pack_files.hpp"
#include "packs/pack_text.hpp"

namespace talus {

/// Each frame of `strip` goes over the first frame of `under`.
void paint_over(Image& strip, const Texture& under);

/// Puts one pack's pictures into a TextureSet. A bad or missing one gets a warning and a
/// placeholder.
class PackTextures {
public:
    PackTextures(const PackFiles& files, const PackText& text, TextureSet& textures,
                 Texture::Origin origin, PackWarnings& warnings);

    /// The atlas, what pack.toml declares, and what is named after an existing texture. Other
    /// pictures are read only if a block asks for them, so a screenshot does no harm.
    void load_declared();
    /// Afterwards there is a texture of that name, if only a placeholder.
    void require(const std::string& name, int line);
    /// The texture for a JSON model's `namespace:path`, which is loaded if need be.
    [[nodiscard]] std::string require_resource(const std::string& resource, int line);
    /// For a picture that was made and not read. Does nothing for an empty one.
    void put_made(const std::string& name, Image image, int line);

    /// Whether this pack or an earlier one, other than a default, has a texture of that name.
    [[nodiscard]] bool has_own(const std::string& name) const;
    /// The style that its alpha calls for.
    [[nodiscard]] BlockStyle style_of(const std::string& name);

private:
    template <class Check>
    [[nodiscard]] Result<Image> read_picture(const PackText::Picture& picture, Check check) const;
    /// The file that a texture's name stands for, or empty. Of several, the shallowest is taken.
    std::string picture_named(const std::string& name);
    void warn_of_namesake(const std::string& used, const std::string& other);
    [[nodiscard]] std::string suggestion_for(const std::string& name) const;

    void put_placeholder(const std::string& name);
    void put_texture(const std::string& name, const PackText::Picture& picture, Result<Image> strip,
                     std::optional<int> under = {});
    [[nodiscard]] std::vector<PackText::Tile> list_tiles(const PackText::Picture& atlas,
                                                         int across);
    void cut_atlas(const PackText::Picture& atlas);
    /// With its emissive mask and its `.mcmeta`, if they lie beside it.
    void load_file(PackText::Picture texture, std::optional<int> under = {});
    void load_texture(PackText::Picture texture);
    void load_overriding_pictures();

    const PackFiles& files_;
    const PackText& text_;
    TextureSet& textures_;
    Texture::Origin origin_;
    PackWarnings& warnings_;
    bool is_resource_pack_ = files_.is_resource_pack();
    std::map<std::string, std::string> pictures_;  ///< Each PNG, by the texture that it would be.
    std::multimap<std::string, std::string> namesakes_;  ///< Those that lost to one of them.
    std::set<std::string> settled_;  ///< Textures that have been loaded or warned of.
    std::map<std::string, BlockStyle> styles_;
};

}  // namespace talus
