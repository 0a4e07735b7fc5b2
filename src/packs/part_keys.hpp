#pragma once

#include "packs/pack_models.hpp"

namespace talus {

/// Reads the keys that give one block its parts: models, boxes and elements.
class PartKeys {
public:
    PartKeys(PackValues& values, PackModels& models, PackModels::Use& use)
        : values_(values), models_(models), use_(use) {}

    /// Each adds to `parts`.
    void read_model(const TomlValue& value);
    void read_boxes(const TomlValue& value);
    void read_parts(const TomlValue& value);

    std::vector<BlockPart> parts;

private:
    void add_model_file(const TomlValue& value, BlockModel& model);
    void add_boxes(const TomlValue& value, BlockModel& model);
    void read_face(const TomlValue& value, std::optional<ModelFace>& face);
    [[nodiscard]] ModelElement read_element(const TomlValue& table);
    /// `more` are the fields that the table may have besides a model's.
    template <class... More>
    [[nodiscard]] BlockModel read_choice(const TomlValue& table, PackField<More>... more);
    void read_part(const TomlValue& table);

    PackValues& values_;
    PackModels& models_;
    PackModels::Use& use_;
};

}  // namespace talus
