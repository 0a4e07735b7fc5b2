// The chunks of a .vox file.
#include "formats/vox/vox.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/vox/vox_graph.hpp"
#include "formats/vox/vox_material.hpp"

namespace talus {
namespace {

/// Reads never pass the end: they give zeros and set `overran`, which is checked once a chunk.
class Cursor {
public:
    explicit Cursor(ByteSpan bytes) : left_(bytes) {}

    ByteSpan take(std::int64_t count) {
        if (count < 0 || static_cast<std::uint64_t>(count) > left_.size()) {
            overran_ = true;
            left_ = {};
            return {};
        }
        const ByteSpan taken = left_.first(static_cast<std::size_t>(count));
        left_ = left_.subspan(taken.size());
        return taken;
    }
    std::int32_t integer() {
        std::uint32_t value = 0;
        const ByteSpan bytes = take(4);
        for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
        return static_cast<std::int32_t>(value);
    }
    std::string_view text(std::int64_t count) {
        const ByteSpan bytes = take(count);
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
    /// The length of a list whose items take at least `item_bytes` each.
    int count(std::size_t item_bytes) {
        const int items = integer();
        if (items >= 0 && static_cast<std::size_t>(items) <= left_.size() / item_bytes)
            return items;
        take(-1);
        return 0;
    }

    [[nodiscard]] bool at_end() const { return left_.empty(); }
    [[nodiscard]] std::int64_t bytes_left() const { return std::ssize(left_); }
    [[nodiscard]] bool overran() const { return overran_; }

private:
    ByteSpan left_;
    bool overran_ = false;
};

/// The attributes that decide where voxels are.
struct Attributes {
    std::string_view hidden, frame = "0", translation = "0 0 0", rotation = "4";
};

Attributes read_attributes(Cursor& body) {
    Attributes found;
    for (int left = body.count(8); left > 0; --left) {
        const std::string_view key = body.text(body.integer());
        const std::string_view value = body.text(body.integer());
        if (key == "_hidden") found.hidden = value;
        if (key == "_f") found.frame = value;
        if (key == "_t") found.translation = value;
        if (key == "_r") found.rotation = value;
    }
    return found;
}

Result<VoxTransform> parse_transform(const Attributes& frame) {
    VoxTransform transform;
    constexpr std::size_t longest_translation = 64;
    const auto numbers = split(frame.translation.substr(0, longest_translation), " \t");
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto shift = numbers.size() == 3 ? parse_integer(numbers[axis]) : std::nullopt;
        if (!shift || *shift != static_cast<std::int32_t>(*shift)) {
            return fail("a translation is not three 32-bit whole numbers");
        }
        transform.shift[axis] = *shift;
    }
    const long long code = parse_integer(frame.rotation).value_or(-1);
    const int first = static_cast<int>(code & 3);
    const int second = static_cast<int>(code >> 2 & 3);
    if (code < 0 || code > 255 || first == second || first == 3 || second == 3) {
        return fail("a rotation is not one of the 48 valid codes");
    }
    transform.column = {first, second, 3 - first - second};
    for (int row = 0; row < 3; ++row) transform.sign[row] = (code >> (4 + row) & 1) != 0 ? -1 : 1;
    return transform;
}

struct Key {
    int model = 0;
    Attributes attributes;
};

/// The first key is held until its frame comes, so it is the one in force at frame 0.
Result<Key> read_earliest_key(Cursor& body, bool has_model) {
    std::optional<Key> earliest;
    long long earliest_frame = 0;
    for (int left = body.count(4); left > 0; --left) {
        Key key;
        if (has_model) key.model = body.integer();
        key.attributes = read_attributes(body);
        const auto frame = parse_integer(key.attributes.frame);
        if (!frame) return fail("a frame number is not a whole number");
        if (!earliest || *frame < earliest_frame) {
            earliest = key;
            earliest_frame = *frame;
        }
    }
    if (!earliest) return fail("a scene node has no frames");
    return *earliest;
}

/// A 6 × 6 × 6 colour cube without its black, then ramps of red, green, blue and grey.
std::array<Colour, 256> default_palette() {
    std::array<Colour, 256> palette{};
    const auto level = [](int step) { return static_cast<std::uint8_t>(0xff - 0x33 * step); };
    std::size_t next = 1;
    for (int i = 0; i < 215; ++i) palette[next++] = {level(i / 36), level(i / 6 % 6), level(i % 6)};
    for (const int channels : {1, 2, 4, 7}) {
        for (int value = 0xee; value > 0; value -= 0x11) {
            if (value % 0x33 == 0) continue;
            const auto of = [&](int bit) {
                return static_cast<std::uint8_t>((channels & bit) != 0 ? value : 0);
            };
            palette[next++] = {of(1), of(2), of(4)};
        }
    }
    return palette;
}

class Parser {
public:
    Parser() { scene_.palette = default_palette(); }

    Status read_chunk(std::string_view id, Cursor& body) {
        if (id == "SIZE") return read_size(body);
        if (id == "XYZI") return read_voxels(body);
        if (id == "nTRN" || id == "nGRP" || id == "nSHP") return read_node(id, body);
        if (id == "RGBA") read_palette(body);
        if (id == "MATL") read_material(body);
        if (id == "MATT") read_old_material(body);
        if (id == "LAYR") return read_layer(body);
        return {};
    }

    Result<VoxScene> finish() {
        auto instances = flatten(graph_, scene_.models);
        if (!instances) return fail(instances.error());
        scene_.instances = std::move(*instances);
        return std::move(scene_);
    }

private:
    Status read_size(Cursor& body) {
        const BlockPos size{body.integer(), body.integer(), body.integer()};
        if (std::min({size.x, size.y, size.z}) < 0 ||
            std::max({size.x, size.y, size.z}) > vox_limits::reach) {
            return fail("a model's size of {}x{}x{} is out of range", size.x, size.y, size.z);
        }
        size_ = size;
        return {};
    }

    Status read_voxels(Cursor& body) {
        if (!size_) return fail("a model has voxels but no size");
        if (scene_.models.size() == vox_limits::models) {
            return fail(ErrorCode::too_large,
                        "the file has more than {} models, which is the limit", vox_limits::models);
        }
        VoxModel model{.size = *size_, .voxels = {}, .occupied = {}};
        size_.reset();
        const ByteSpan records = body.take(std::int64_t{4} * body.count(4));
        model.voxels.reserve(records.size() / 4);
        BlockPos low{255, 255, 255};
        BlockPos high;
        for (std::size_t i = 0; i < records.size(); i += 4) {
            const VoxVoxel voxel{records[i], records[i + 1], records[i + 2], records[i + 3]};
            if (voxel.colour_index == 0) continue;
            for (int axis = 0; axis < 3; ++axis) {
                low[axis] = std::min<int>(low[axis], records[i + axis]);
                high[axis] = std::max<int>(high[axis], records[i + axis]);
            }
            model.voxels.push_back(voxel);
        }
        if (!model.voxels.empty()) {
            if (!Box{{}, model.size}.contains(high)) {
                return fail("model {} has a voxel outside its size of {}x{}x{}",
                            scene_.models.size(), model.size.x, model.size.y, model.size.z);
            }
            model.occupied = Box::spanning(low, high);
        }
        scene_.models.push_back(std::move(model));
        return {};
    }

    /// Entry i is colour index i + 1. Its alpha means nothing: glass is a material. Some writers
    /// store only the colours that they use, and the rest keep their defaults.
    void read_palette(Cursor& body) {
        const ByteSpan entries = body.take(4 * std::min<std::int64_t>(body.bytes_left() / 4, 255));
        for (std::size_t i = 0; i < entries.size(); i += 4) {
            scene_.palette[i / 4 + 1] = {entries[i], entries[i + 1], entries[i + 2]};
        }
    }

    void read_material(Cursor& body) {
        const int index = body.integer();
        VoxProperties properties;
        for (int left = body.count(8); left > 0; --left) {
            const std::string_view key = body.text(body.integer());
            properties.set(key, body.text(body.integer()));
        }
        set_material(index, properties);
    }

    void read_old_material(Cursor& body) {
        constexpr int glass = 2, emissive = 3;
        const int index = body.integer();
        const int type = body.integer();
        const auto weight = std::bit_cast<float>(body.integer());
        if ((type == glass || type == emissive) && std::isfinite(weight))
            set_material(index, {.type = type == glass ? "_glass" : "_emit", .weight = weight});
    }

    void set_material(int index, const VoxProperties& properties) {
        if (index > 0 && index < std::ssize(scene_.materials))
            scene_.materials[index] = material_of(properties);
    }

    Status read_layer(Cursor& body) {
        const int id = body.integer();
        if (read_attributes(body).hidden == "1" && id != -1) graph_.hidden_layers.insert(id);
        if (graph_.hidden_layers.size() > vox_limits::nodes) {
            return fail(ErrorCode::too_large,
                        "the file has more than {} layers, which is the limit", vox_limits::nodes);
        }
        return {};
    }

    Status read_node(std::string_view kind, Cursor& body) {
        const int id = body.integer();
        VoxNode node;
        node.hidden = read_attributes(body).hidden == "1";
        if (kind == "nGRP") {
            const int count = body.count(4);
            if (static_cast<std::size_t>(count) > vox_limits::nodes) return too_many_nodes();
            for (int i = 0; i < count; ++i) node.children.push_back(body.integer());
        } else if (kind == "nTRN") {
            node.children.push_back(body.integer());
            body.integer();  // reserved
            node.layer = body.integer();
            const auto transform = read_earliest_key(body, false).and_then([](const Key& key) {
                return parse_transform(key.attributes);
            });
            if (!transform) return fail(transform.error());
            node.transform = *transform;
        } else {
            const auto key = read_earliest_key(body, true);
            if (!key) return fail(key.error());
            node.model = key->model;
        }
        links_ += node.children.size();
        graph_.nodes[id] = std::move(node);
        if (std::max(graph_.nodes.size(), links_) > vox_limits::nodes) return too_many_nodes();
        return {};
    }

    static tl::unexpected<Error> too_many_nodes() {
        return fail(ErrorCode::too_large,
                    "the scene has more than {} nodes or links, which is the limit",
                    vox_limits::nodes);
    }

    VoxScene scene_;
    VoxGraph graph_;
    std::optional<BlockPos> size_;
    std::size_t links_ = 0;
};

}  // namespace

bool is_vox(ByteSpan start) {
    return start.size() >= 4 && std::memcmp(start.data(), "VOX ", 4) == 0;
}

Result<VoxScene> parse_vox(ByteSpan file) {
    if (!is_vox(file)) return fail("not a MagicaVoxel file: it does not start with 'VOX '");
    const auto cut_short = [] {
        return fail("the file is cut short, or a length in it is damaged");
    };
    Cursor header(file);
    header.take(8);  // versions 150 and 200 are laid out alike
    const std::string_view main_id = header.text(4);
    const int main_content = header.integer();
    const int main_children = header.integer();
    header.take(main_content);
    Cursor chunks(header.take(main_children));
    if (header.overran()) return cut_short();
    if (main_id != "MAIN") return fail("the file is damaged: its first chunk is not MAIN");

    Parser parser;
    while (!chunks.at_end()) {
        const std::string_view id = chunks.text(4);
        const int content = chunks.integer();
        const int children = chunks.integer();
        Cursor body(chunks.take(content));
        chunks.take(children);
        if (chunks.overran()) return cut_short();
        const Status read = parser.read_chunk(id, body);
        if (body.overran()) return fail("the file is damaged: a {} chunk is too short", id);
        if (!read) return fail(read.error());
    }
    return parser.finish();
}

Result<VoxScene> read_vox(const std::filesystem::path& file) {
    const auto bytes = read_file(file, vox_limits::file_bytes);
    if (!bytes) return fail(bytes.error());
    return parse_vox(*bytes).map_error([&](const Error& error) { return about_file(file, error); });
}

}  // namespace talus
