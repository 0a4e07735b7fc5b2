#include "replicate/block_codec.hpp"

#include <bit>
#include <cstring>
#include <talus/encoding.hpp>

#include "blocks/texture_set.hpp"
#include "core/error.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

/// Requires all of them. Otherwise one byte could stand for a struct of hundreds.
void every_field(auto& f, auto&... members) {
    bool is_whole = std::is_same_v<decltype(f), Encoder&>;
    f(members..., is_whole);
    f.require(is_whole);
}

struct TextureFrame {
    int width = 0, height = 0;
    std::string frame = {};
    void fields(auto& f) { f(width, height, frame); }
};

}  // namespace

// The coders look these up in the namespace of the types.

static void fields(auto& f, Bounds& box) {
    every_field(f, box.min, box.max);
}
static void fields(auto& f, FaceTextures& t) {
    every_field(f, t.all, t.top, t.bottom, t.sides, t.north, t.south, t.east, t.west);
}
static void fields(auto& f, ModelFace& face) {
    every_field(f, face.texture, face.uv, face.uv_rotation, face.cull, face.tint);
    f.require(face.cull <= BlockSide::south);
}
static void fields(auto& f, ModelElement& element) {
    auto& [degrees, origin, rescale] = element.rotation;
    every_field(f, element.box, element.faces, degrees, origin, rescale, element.shade);
}
static void fields(auto& f, BlockModel& m) {
    every_field(f, m.elements, m.x, m.y, m.uv_lock, m.weight, m.ambient_occlusion, m.collision,
                m.selection);
}
static void fields(auto& f, BlockPart& part) {
    every_field(f, part.models, part.when);
}
static void fields(auto& f, BlockProperty& property) {
    every_field(f, property.name, property.values, property.placing);
    f.require(property.placing <= Placing::clicked_side);
}
static void fields(auto& f, BlockSupport& s) {
    every_field(f, s.side, s.when, s.full_face, s.itself, s.tags);
    f.require(s.side <= BlockSide::south);
}
static void fields(auto& f, BlockConnection& connection) {
    every_field(f, connection.tags, connection.full_faces);
}
static void fields(auto& f, BlockPair& pair) {
    every_field(f, pair.property, pair.side);
    f.require(pair.side <= BlockSide::south);
}
static void fields(auto& f, BlockGrowth& growth) {
    every_field(f, growth.property, growth.seconds, growth.ground, growth.light);
}
static void fields(auto& f, LiquidReaction& reaction) {
    every_field(f, reaction.with, reaction.flow_becomes, reaction.source_becomes);
}
static void fields(auto& f, LiquidDesc& l) {
    every_field(f, l.ticks, l.reach, l.renews, l.push, l.fog, l.visibility, l.reactions);
}

// A route's cost may be infinite, so it goes as its bits.

static void fields(auto& f, BlockCase& c) {
    std::optional<std::uint64_t> cost;
    if (c.route_cost) cost = std::bit_cast<std::uint64_t>(*c.route_cost);
    every_field(f, c.when, c.textures, c.light, c.opacity, c.collision, c.selection, c.climbable,
                c.friction, cost);
    if (cost) c.route_cost = std::bit_cast<double>(*cost);
    f.require(c.opacity <= BlockOpacity::full);
}

static void fields(auto& f, BlockDesc& d) {
    auto cost = std::bit_cast<std::uint64_t>(d.route_cost);
    std::vector<std::array<std::string, 2>> keys;
    keys.reserve(d.keys.size());
    for (const auto& [key, value] : d.keys) keys.push_back({key, value});
    every_field(f, d.name, d.textures, d.colour, d.style, d.light, d.shape, d.falls, d.liquid,
                d.covered, d.sways, d.properties, d.parts, d.turns_with, d.cases, d.collision,
                d.selection, d.opacity, d.climbable, d.friction, cost, d.replaceable, d.washes_away,
                d.support, d.connects, d.corners, d.pair, d.toggles, d.growth, d.flow, d.holds,
                d.tags, keys, d.full_names);
    d.route_cost = std::bit_cast<double>(cost);
    for (const auto& [key, value] : keys) d.keys.emplace(key, value);
    f.require(d.style <= BlockStyle::plant && d.shape <= BlockShape::torch &&
              d.opacity <= BlockOpacity::full);
}

std::string encode_block(const BlockDesc& desc) {
    // `fields` writes to what it is given, and jobs may be reading the original.
    return encode(BlockDesc(desc));
}

Result<BlockDesc> decode_block(std::string_view bytes) {
    constexpr std::size_t longest = 2 << 20;
    if (bytes.size() > longest)
        return fail(ErrorCode::too_large, "a block's description may have up to {} bytes", longest);
    return decode<BlockDesc>(bytes);
}

std::string encode_texture(const Image& strip) {
    return encode(TextureFrame{strip.size.width, strip.size.height,
                               compress({reinterpret_cast<const char*>(strip.pixels.data()),
                                         strip.pixels.size() * sizeof(Colour)})});
}

Result<Image> decode_texture(std::string_view bytes) {
    const auto texture = decode<TextureFrame>(bytes);
    if (!texture) return fail(texture.error());
    const auto& [width, height, frame] = *texture;
    if (width < 1 || width > TextureSet::max_side || height < 1 ||
        height > width * TextureSet::max_frames)
        return fail("a texture cannot be {}x{}", width, height);
    const std::size_t count = static_cast<std::size_t>(width) * height;
    const auto plain = decompress(frame, count * sizeof(Colour));
    if (!plain || plain->size() != count * sizeof(Colour)) return fail("a texture is damaged");
    Image strip{{width, height}, std::vector<Colour>(count)};
    plain->copy(reinterpret_cast<char*>(strip.pixels.data()), plain->size());
    return strip;
}

}  // namespace talus
