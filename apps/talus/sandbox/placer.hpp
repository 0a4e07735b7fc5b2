#pragma once

#include <talus/game/game.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {

/// Carries a model at the crosshair until it is put down: a schematic or .vox as blocks, and a glTF
/// as a prop. Until then it is a preview that only this player sees.
class Placer {
public:
    explicit Placer(talus::Game& game) : game_(game) {}

    [[nodiscard]] talus::Status pick_up(const std::filesystem::path& file);
    /// True if it has used this frame's input, because it is carrying a model or aimed at a prop.
    bool take_input();
    void follow_crosshair();
    void draw_outline() const;
    void draw_hints(talus::Ui& ui) const;

    [[nodiscard]] bool is_carrying() const { return preview_ != talus::Prop::none; }
    [[nodiscard]] bool is_busy() const { return is_carrying() || aimed_at_ != talus::Prop::none; }

private:
    [[nodiscard]] talus::Status carry(talus::PropDesc desc, AddProp source);
    [[nodiscard]] talus::Result<talus::PropModel> preview_of_blocks(
        const std::filesystem::path& file);
    void put_down();
    void drop_preview();
    [[nodiscard]] bool work_on_aimed_prop();

    talus::Game& game_;
    talus::Props props_{game_.world()};

    AddProp source_;
    bool is_voxels_ = false;
    talus::PropDesc carried_;
    talus::Prop preview_ = talus::Prop::none, aimed_at_ = talus::Prop::none;
    int turns_ = 0;
};

}  // namespace sandbox
