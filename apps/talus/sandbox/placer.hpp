#pragma once

#include <talus/prop.hpp>

#include "sandbox/player.hpp"

namespace sandbox {

/// Carries a model at the crosshair until it is put down: a .vox as blocks, and a glTF as a prop.
class Placer {
public:
    Placer(Shell& shell, talus::World& world, const Player& player)
        : shell_(shell), world_(world), player_(player) {}

    [[nodiscard]] talus::Status pick_up(const std::filesystem::path& file);
    /// True if it has used this frame's input, because it is carrying a model or aimed at a prop.
    bool take_input();
    void draw_outline(talus::Renderer& renderer) const;
    void draw_hints(talus::Ui& ui) const;

    [[nodiscard]] bool is_carrying() const { return preview_ != talus::Prop::none; }
    [[nodiscard]] bool is_busy() const { return is_carrying() || aimed_at_ != talus::Prop::none; }
    [[nodiscard]] bool has_changed_props() const { return has_changed_props_; }

private:
    [[nodiscard]] talus::Status carry(talus::PropDesc desc);
    void follow_crosshair();
    void put_down();
    void drop_preview();
    [[nodiscard]] bool work_on_aimed_prop();

    Shell& shell_;
    talus::World& world_;
    const Player& player_;
    talus::Props props_{world_};

    std::optional<talus::Model> voxels_;
    talus::PropDesc carried_;
    talus::Prop preview_ = talus::Prop::none, aimed_at_ = talus::Prop::none;
    int turns_ = 0;
    bool has_changed_props_ = false;
};

}  // namespace sandbox
