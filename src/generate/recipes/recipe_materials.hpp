// The blocks that a recipe names, and those that it defines: tints and strata.
#pragma once

#include "generate/recipes/land_design.hpp"
#include "generate/recipes/recipe_fields.hpp"

namespace talus {

/// Everything here may throw a RecipeMistake.
class RecipeMaterials {
public:
    RecipeMaterials(LandDesign& design, RecipeFields& fields, BlockRegistry& blocks)
        : design_(design), fields_(fields), blocks_(blocks) {}

    /// A block that a pack or the program will define once the world is open.
    void declare(const TomlValue& name);
    void define_tint(const TomlValue& value);
    void define_strata(const TomlValue& value);

    /// A tint's name gives its first shade.
    BlockId block(std::string_view name, const TomlValue& blamed);
    BlockId block(const TomlValue& name) { return block(text_of(name), name); }
    const LandMaterial* material(const TomlValue& name);
    /// Null unless it names a tint that has a `shade`.
    [[nodiscard]] const LandMaterial* tint(std::string_view name) const;

    [[nodiscard]] BlockRegistry& blocks() const { return blocks_; }

private:
    LandDesign& design_;
    RecipeFields& fields_;
    BlockRegistry& blocks_;
    std::map<std::string, const LandMaterial*, std::less<>> by_name_;
    int shades_ = 0;
};

}  // namespace talus
