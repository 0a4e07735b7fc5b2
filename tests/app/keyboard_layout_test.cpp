#include <map>

#include "app/input_state.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

/// A US keyboard, but for some keys.
KeyboardLayout layout_with(const std::map<int, const char*>& changes) {
    return KeyboardLayout([&](int key) {
        const auto changed = changes.find(key);
        return changed != changes.end() ? std::string(changed->second) : control_name(key);
    });
}

KeyboardLayout french_layout() {
    return layout_with({{GLFW_KEY_Q, "a"},
                        {GLFW_KEY_A, "q"},
                        {GLFW_KEY_W, "z"},
                        {GLFW_KEY_Z, "w"},
                        {GLFW_KEY_SEMICOLON, "m"},
                        {GLFW_KEY_M, ","}});
}

class Shortcuts : public testing::Test {
protected:
    static constexpr int ctrl = GLFW_KEY_LEFT_CONTROL;

    Shortcuts() {
        Settings settings;
        settings.keys.insert({{"undo", "ctrl+z"}, {"redo", "ctrl+y"}, {"map", "ctrl+m"}});
        must(input.apply(settings));
    }
    /// Presses keys, lets go of those that are negative, and says what the next frames make of it.
    std::string after(std::initializer_list<int> keys, int frames = 2, double seconds = 0.02) {
        for (const int key : keys)
            input.post(
                {key > 0 ? InputState::Event::press : InputState::Event::release, std::abs(key)});
        std::string seen;
        for (int frame = 0; frame < frames; ++frame) {
            input.begin_frame(seconds, {});
            for (const char* action : {"undo", "redo", "map", "forward", "left"})
                seen += input.pressed(action) ? std::string(action) + " " : "";
            seen += input.asks_to_quit() ? "quit " : "";
        }
        return seen;
    }
    std::string chord(int key) { return after({ctrl, key, -key, -ctrl}); }

    InputState input;
};

TEST_F(Shortcuts, FollowTheLettersOfTheLayout) {
    input.layout = layout_with({{GLFW_KEY_Y, "z"}, {GLFW_KEY_Z, "y"}});
    EXPECT_EQ(chord(GLFW_KEY_Y), "undo ");
    EXPECT_EQ(chord(GLFW_KEY_Z), "redo ");
    input.layout = french_layout();
    EXPECT_EQ(chord(GLFW_KEY_W), "undo ");
    EXPECT_EQ(chord(GLFW_KEY_SEMICOLON), "map ");
    EXPECT_EQ(chord(GLFW_KEY_A), "quit ");
    for (const int other : {GLFW_KEY_Z, GLFW_KEY_M, GLFW_KEY_Q}) EXPECT_EQ(chord(other), "");
    EXPECT_EQ(after({GLFW_KEY_W}), "forward ");
}

TEST_F(Shortcuts, KeepTheirPlacesOnALayoutWithoutLatinLetters) {
    input.layout = KeyboardLayout([](int /*key*/) { return "я"; });
    EXPECT_EQ(chord(GLFW_KEY_Z), "undo ");
    EXPECT_EQ(chord(GLFW_KEY_Q), "quit ");
}

TEST_F(Shortcuts, QDoesNotQuitWhileSprinting) {
    EXPECT_EQ(after({GLFW_KEY_W, ctrl, GLFW_KEY_Q, -GLFW_KEY_Q}), "forward ");
    EXPECT_EQ(after({-GLFW_KEY_W, GLFW_KEY_Q, -GLFW_KEY_Q, -ctrl}), "");
    // A finger brushes Q on its way to W.
    EXPECT_EQ(after({ctrl, GLFW_KEY_Q, GLFW_KEY_W, -GLFW_KEY_Q, -GLFW_KEY_W, -ctrl}), "forward ");
    EXPECT_EQ(chord(GLFW_KEY_Q), "quit ");
    EXPECT_EQ(after({ctrl, GLFW_KEY_Q}, 50), "quit ");
}

TEST_F(Shortcuts, SprintingOnAFrenchKeyboardNeitherUndoesNorQuits) {
    input.layout = french_layout();
    EXPECT_EQ(after({ctrl, GLFW_KEY_W}, 50), "forward ");
    EXPECT_EQ(input.value("forward") + input.value("sprint"), 2);
    EXPECT_EQ(after({GLFW_KEY_A, -GLFW_KEY_A, -GLFW_KEY_W, GLFW_KEY_W}), "forward left ");
    EXPECT_EQ(after({-GLFW_KEY_W, -ctrl, ctrl, GLFW_KEY_A}, 50), "left ");
    EXPECT_EQ(after({-GLFW_KEY_A, -ctrl}), "");

    // A tap that straddles two slow frames is still a tap, and does not move the player.
    EXPECT_EQ(after({ctrl, GLFW_KEY_W}, 1, 1), "");
    EXPECT_EQ(after({-GLFW_KEY_W}, 1, 1), "undo ");
    EXPECT_EQ(input.value("forward"), 0);
}

}  // namespace
}  // namespace talus
