// The rules in assets/stand_ins.toml, which take the words of a block's name to a description.
// They are read on first use. Safe on any thread.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <vector>

#include "packs/pack_text.hpp"
#include "packs/stand_ins/minecraft_names.hpp"

namespace talus {

struct StandInRecipe {
    /// It has no name. Its textures are as `StandInTextures` takes them.
    BlockDesc desc;
    std::string form = {};
    bool is_known = false;   ///< Some rule gave it a form or textures.
    bool is_tinted = false;  ///< A biome changes it.
    /// What the game's grey textures should come out as, on this block.
    Colour tint = {};
    std::vector<std::string> mistakes = {};  ///< In the rules themselves.
};

/// Alternatives between `|`, each a run of whole words. `^` and `$` tie one to the name's ends.
class WordPattern {
public:
    explicit WordPattern(std::string_view text);
    /// Takes what `words_of` gives.
    [[nodiscard]] bool matches(std::string_view words) const;
    [[nodiscard]] static std::string words_of(std::string_view name);

private:
    std::vector<std::string> runs_;
};

class StandInRules {
public:
    [[nodiscard]] static const StandInRules& get();

    /// By a block's name without its namespace.
    [[nodiscard]] StandInRecipe recipe(std::string_view name, BiomeTint tint = 0) const;
    /// The recipe's `is_tinted`, which is worked out once for each name.
    [[nodiscard]] bool is_tinted(std::string_view name) const;

    [[nodiscard]] BiomeTint tint_of_biome(std::string_view biome) const;
    [[nodiscard]] BiomeTint tint_of_number(int biome) const;
    /// 0 for a name that no tint has.
    [[nodiscard]] BiomeTint tint_named(std::string_view name) const;
    [[nodiscard]] std::string_view tint_suffix(BiomeTint tint) const;

    /// A table of the file, such as `export`.
    [[nodiscard]] const TomlValue& table(std::string_view name) const { return *root_.find(name); }

private:
    using Paints = std::map<std::string, std::string, std::less<>>;

    struct Rule {
        WordPattern pattern;
        std::string form = {};
        Paints paints = {};
        PackText::Entry keys = {};
        bool borrows_textures = false;
    };
    struct Tint {
        std::string suffix;
        WordPattern biomes;
        std::vector<int> numbers = {};
        Paints paints = {};
    };

    StandInRules();
    [[nodiscard]] std::vector<const Rule*> rules_for(std::string_view name) const;
    /// A form, after those that it is `like`.
    [[nodiscard]] std::vector<const PackText::Entry*> lineage(std::string form) const;

    TomlValue root_;
    std::map<std::string, PackText::Entry, std::less<>> forms_;
    std::vector<Rule> rules_;
    std::vector<Tint> tints_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, bool, std::less<>> tinted_;
};

/// Calls `visit` with every texture's name that a description has, empty ones too.
template <class Visit>
void for_each_texture_name(BlockDesc& desc, Visit visit) {
    const auto visit_faces = [&](FaceTextures& faces) {
        for (std::string* name : {&faces.all, &faces.top, &faces.bottom, &faces.sides, &faces.north,
                                  &faces.south, &faces.east, &faces.west})
            visit(*name);
    };
    visit_faces(desc.textures);
    for (BlockCase& one : desc.cases) visit_faces(one.textures);
    for (BlockPart& part : desc.parts) {
        for (BlockModel& model : part.models) {
            for (ModelElement& element : model.elements) {
                for (std::optional<ModelFace>& face : element.faces) {
                    if (face) visit(face->texture);
                }
            }
        }
    }
}

}  // namespace talus
