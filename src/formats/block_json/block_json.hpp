// The JSON block models and blockstates of Blockbench and of Minecraft's resource packs.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <vector>

namespace talus {

/// One model file, before its parents are merged in.
struct JsonModel {
    static constexpr int no_tint_index = -1;

    struct Element {
        ModelElement element;  ///< Its faces' textures are names of variables.
        std::array<int, 6> tint_indices{no_tint_index, no_tint_index, no_tint_index,
                                        no_tint_index, no_tint_index, no_tint_index};
    };

    std::string parent = {};
    std::map<std::string, std::string> textures = {};  ///< Each a resource, or `#` and a variable.
    std::optional<std::vector<Element>> elements = {};
    std::optional<bool> ambient_occlusion = {};
    std::optional<BlockStyle> style = {};
};

struct JsonBlockstates {
    struct Choice {
        std::string model;
        BlockModel placement;  ///< Its turns, `uv_lock` and weight.
    };
    struct Part {
        std::string when;  ///< As in BlockPart.
        std::vector<Choice> choices;
    };

    /// Those that the conditions mention. A file does not list them, so the defaults, and values
    /// for which nothing is drawn, follow the game's conventions.
    std::vector<BlockProperty> properties;
    std::vector<Part> parts;
};

inline constexpr std::size_t max_block_json_bytes = 4 << 20;

/// Their errors do not name the file.
Result<JsonModel> parse_json_model(std::string_view contents);
Result<JsonBlockstates> parse_json_blockstates(std::string_view contents);
/// Frames a second, from a texture's `.mcmeta`.
Result<double> parse_json_frame_rate(std::string_view contents);

/// `namespace:path`, in lower case. The namespace is `minecraft` where none is given.
std::string resource_name(std::string_view given);

/// Our own geometry for a parent that is the game's, such as `minecraft:block/cube_all`.
std::optional<JsonModel> stand_in_model(std::string_view resource);

/// A model with its parents merged in. Its faces' textures are resource names.
struct ResolvedModel {
    BlockModel model;
    std::string particle;  ///< The texture that stands for it as a whole, if it names one.
    std::optional<BlockStyle> style;
    std::vector<std::string> notices;
};

/// Reads each file once, however many models have it as their parent.
class JsonModelResolver {
public:
    static constexpr std::size_t max_parents = 32;

    /// Gives a model's contents by its resource name, or `ErrorCode::not_found`.
    using Source = std::function<Result<std::string>(const std::string&)>;

    explicit JsonModelResolver(Source source) : source_(std::move(source)) {}

    /// `tints` are by tint index, the last serving for any higher. Errors name the model.
    [[nodiscard]] Result<ResolvedModel> resolve(std::string_view name,
                                                std::span<const Colour> tints);

private:
    const Result<JsonModel>& file(const std::string& resource);
    /// The model, then its parents as far as they are there.
    [[nodiscard]] Result<std::vector<const JsonModel*>> ancestry(const std::string& resource);

    Source source_;
    std::map<std::string, Result<JsonModel>> files_;
};

}  // namespace talus
