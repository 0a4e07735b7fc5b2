// A recipe's models: grown, built or read from its files.
#pragma once

#include "generate/recipes/recipe_materials.hpp"

namespace talus {

/// Everything here may throw a RecipeMistake.
class RecipeModels {
public:
    RecipeModels(const LandRecipe& recipe, LandDesign& design, RecipeMaterials& materials)
        : recipe_(recipe), design_(design), materials_(materials) {}

    void define(const TomlValue& value);
    /// The one that an entry's key names.
    [[nodiscard]] const ModelDesign* named_by(const TomlValue& entry) const;

private:
    void read_file(const RecipeTable& table, ModelDesign& model);
    void build(const RecipeTable& table, ModelDesign& model);
    void grow_variants(const RecipeTable& table, ModelDesign& model);
    BlockId block_for(ModelDesign& model, std::string_view name, const TomlValue& blamed);
    void add_variant(const RecipeTable& table, const Sketch& sketch, ModelDesign& model);
    void charge(double work, const TomlValue& blamed);

    const LandRecipe& recipe_;
    LandDesign& design_;
    RecipeMaterials& materials_;
    std::map<std::string, const ModelDesign*, std::less<>> by_name_;
    double work_ = 0;
    std::size_t cells_ = 0;
};

}  // namespace talus
