#include "app/input_state.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

using Event = InputState::Event;

class Actions : public testing::Test {
protected:
    Actions() {
        Settings settings;
        settings.keys.insert(
            {{"fly", "f"}, {"fill", "ctrl+f"}, {"dig", "mouse_left, pad_right_trigger"}});
        must(input.apply(settings));
    }
    void tap(int control) {
        input.post({Event::press, control});
        input.post({Event::release, control});
    }
    /// The actions that are pressed in the next frame.
    std::string frame(InputState::Audience audience = {}) {
        input.begin_frame(0.2, audience);
        std::string pressed;
        for (const char* action : {"forward", "fly", "fill", "dig"})
            pressed += input.pressed(action) ? std::string(action) + " " : "";
        return pressed;
    }

    InputState input;
};

TEST_F(Actions, TapsWithinOneSlowFrameAllCountAndKeepTheirOrder) {
    tap(GLFW_KEY_W);
    tap(control::first_mouse);
    tap(control::first_mouse);
    input.post({Event::press, GLFW_KEY_LEFT_CONTROL});
    tap(GLFW_KEY_F);
    input.post({Event::release, GLFW_KEY_LEFT_CONTROL});
    tap(GLFW_KEY_F);
    EXPECT_EQ(frame(), "forward dig ");
    EXPECT_EQ(input.value("forward"), 1);
    for (const char* expected : {"dig ", "fill ", "fly ", ""}) EXPECT_EQ(frame(), expected);
    EXPECT_EQ(input.value("forward"), 0);
}

TEST_F(Actions, CtrlCountsForAChordThoughItIsLetGoInTheSameFrame) {
    input.post({Event::press, GLFW_KEY_LEFT_CONTROL});
    frame();
    tap(GLFW_KEY_A);
    input.post({Event::release, GLFW_KEY_LEFT_CONTROL});
    frame({.has_widgets = true, .is_typing = true});
    EXPECT_TRUE(input.has_ctrl() && input.is_down(GLFW_KEY_A));
    frame();
    EXPECT_FALSE(input.has_ctrl());
}

TEST_F(Actions, TheChordWithMostOfTheModifiersTakesThePress) {
    Settings settings;
    settings.keys.insert({{"fly", "f"}, {"fill", "Alt + Shift + F"}, {"dig", "shift+f"}});
    must(input.apply(settings));
    EXPECT_EQ(spell(input.bindings("fill")), "shift+alt+f");
    input.post({Event::press, GLFW_KEY_RIGHT_SHIFT});
    tap(GLFW_KEY_W);
    tap(GLFW_KEY_F);
    input.post({Event::press, GLFW_KEY_LEFT_ALT});
    input.post({Event::press, GLFW_KEY_F});
    for (const char* expected : {"forward dig ", "fill "}) EXPECT_EQ(frame(), expected);
    input.post({Event::release, GLFW_KEY_RIGHT_SHIFT});
    input.post({Event::release, GLFW_KEY_F});
    frame();
    EXPECT_TRUE(input.released("fill") && !input.released("fly") && !input.released("dig"));
    tap(GLFW_KEY_F);
    EXPECT_EQ(frame(), "fly ");
}

TEST_F(Actions, TypingIsTextAndNotActions) {
    tap(GLFW_KEY_F);
    input.post({Event::character, U'ф'});
    tap(GLFW_KEY_W);
    EXPECT_EQ(frame({.is_busy = true}), "");
    EXPECT_EQ(frame({.has_widgets = true, .is_typing = true}), "");
    EXPECT_TRUE(input.typed == U"ф" && input.value("forward") == 0);
}

TEST_F(Actions, AGamepadHasADeadZoneAndAnalogueSticks) {
    input.post_gamepad(GLFWgamepadstate{.axes = {0.1F, -0.6F, 0, 0, -1, 0.9F}});
    EXPECT_TRUE(frame().ends_with("dig "));
    EXPECT_NEAR(input.value("forward"), 0.5, 1e-6);
    EXPECT_EQ(input.value("right") + input.value("back"), 0);
    input.post_gamepad(GLFWgamepadstate{.axes = {0, 0, 0, 0, -1, -1}});
    EXPECT_EQ(frame(), "");
    EXPECT_EQ(input.value("dig"), 0);
}

}  // namespace
}  // namespace talus
