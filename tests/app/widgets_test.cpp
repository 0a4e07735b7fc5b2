#include <gmock/gmock.h>

#include "app/interface.hpp"
#include "render/render_buffers.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

using testing::ElementsAre;

/// A screen of 640 × 480, on which a unit is a pixel.
class Widgets : public RenderTest {
protected:
    using Input = InputState::Event;
    static constexpr int left_button = control::first_mouse, right_button = left_button + 1;

    Widgets() {
        must(screen.resize({640, 480}, {}));
        screen.bind();
    }

    /// Enough of them to take all that was posted.
    void run_frames(int count = 16) {
        for (int frame = 0; frame < count; ++frame) {
            input.begin_frame(0.1, context.audience());
            context.begin({{640, 480}, {640, 480}}, input);
            Ui ui = context.ui();
            ui.box({0, 0, 640, 480}, magenta);
            draw(ui);
            context.end();
        }
    }
    void point(Point at) { input.post({Input::pointer, 0, at.x, at.y}); }
    void tap(int control, int modifier = 0) {
        if (modifier != 0) input.post({Input::press, modifier});
        input.post({Input::press, control});
        input.post({Input::release, control});
        if (modifier != 0) input.post({Input::release, modifier});
        run_frames(5);
    }
    void click(Point at, int button = left_button, int modifier = 0) {
        point(at);
        tap(button, modifier);
    }
    /// All within one slow frame, and the pointer then goes elsewhere.
    void drag(Point from, Point to, int button = left_button) {
        point(from);
        input.post({Input::press, button});
        point(to);
        input.post({Input::release, button});
        point({1, 479});
        run_frames(8);
    }
    static Colour pixel(int x, int y) {
        Colour colour;
        glReadPixels(x, 479 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &colour);
        return colour;
    }

    /// A chest of nine slots over a player's, whose first row is shown last.
    void show_grids() {
        values.slots["chest"].resize(9);
        values.slots["chest"][0] = {"stone", 9, "Stone"};
        values.slots["own"].resize(18);
        values.slots["own"][17] = {"sand", 1};
        draw = [this, layout = must(UiLayout::parse(R"([[panel]]
            anchor = [0, 0]
            width = 472
            widgets = [{slots = "chest", holder = 1, count = 9},
                       {slots = "own", first = 9, count = 9}, {slots = "own", count = 9}])",
                                                    "grids"))](Ui& ui) {
            for (const LayoutEvent& event : ui.show(layout, values, world))
                moves.push_back(event.move);
        };
        run_frames(3);
    }
    static Point cell(int column, int row) { return {56.0 + 48 * column, 54.0 + 56 * row}; }
    static SlotMove stone(int count, SlotRange to) { return {1, 0, "stone", count, to}; }

    World world = must(World::open({.preset = "void", .workers = 0}));
    RenderBuffers screen;
    Interface context{nullptr};
    InputState input;
    std::function<void(Ui&)> draw;
    LayoutValues values;
    std::vector<SlotMove> moves;
};

TEST_F(Widgets, StacksAreDraggedSplitSentAndDropped) {
    show_grids();
    drag(cell(0, 0), cell(2, 2));
    drag(cell(0, 0), cell(3, 1), right_button);
    drag(cell(0, 0), cell(8, 1), right_button);  // half a stack cannot change places
    drag(cell(0, 0), {20, 20});                  // nor is the panel's margin outside it
    drag(cell(0, 0), {600, 400});
    click(cell(0, 0), left_button, GLFW_KEY_LEFT_SHIFT);
    EXPECT_THAT(moves, ElementsAre(stone(9, {0, 2, 1}), stone(5, {0, 12, 1}), stone(9, {}),
                                   stone(9, {0, 0, 18})));

    moves.clear();
    click(cell(0, 0));
    click(cell(1, 0), right_button);
    click({600, 400}, right_button);
    click(cell(2, 0));
    click(cell(3, 0));
    EXPECT_THAT(moves, ElementsAre(stone(1, {1, 1, 1}), stone(1, {}), stone(7, {1, 2, 1})));
}

TEST_F(Widgets, WhatIsCarriedFollowsItsSlot) {
    show_grids();
    click(cell(0, 0));
    values.slots["chest"][0].count = 4;
    click(cell(1, 0));
    click(cell(0, 0));
    values.slots["chest"][0].item = "gold";
    click(cell(1, 0));
    click(cell(0, 0));
    const auto grids = std::exchange(draw, [](Ui& /*ui*/) {});
    run_frames(1);
    draw = grids;
    run_frames(3);
    click(cell(1, 0));
    EXPECT_THAT(moves, ElementsAre(stone(4, {1, 1, 1})));
}

TEST_F(Widgets, AGamepadAndTheKeyboardWorkSlots) {
    constexpr int pad = control::first_pad;
    show_grids();
    for (const int button :
         {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, GLFW_GAMEPAD_BUTTON_X, GLFW_GAMEPAD_BUTTON_DPAD_DOWN,
          GLFW_GAMEPAD_BUTTON_A, GLFW_GAMEPAD_BUTTON_DPAD_UP, GLFW_GAMEPAD_BUTTON_Y})
        tap(pad + button);
    for (const int key : {GLFW_KEY_SPACE, GLFW_KEY_RIGHT, GLFW_KEY_X, GLFW_KEY_DELETE}) tap(key);
    EXPECT_THAT(moves, ElementsAre(stone(5, {0, 9, 1}), stone(9, {0, 0, 18}), stone(1, {1, 1, 1}),
                                   stone(8, {})));
}

TEST_F(Widgets, TheTopAreaIsPressedDraggedAndReleased) {
    std::string log;
    draw = [&](Ui& ui) {
        for (const auto& [id, place] :
             {std::pair{"under", Rect{0, 0, 300, 300}}, {"over", {50, 50, 50, 50}}}) {
            const AreaState area = ui.area(id, place);
            if (area.pressed) log += std::string(id) + " ";
            if (area.released)
                log += (area.clicked ? "clicked " : "left ") +
                       std::to_string(static_cast<int>(area.drag.x)) + ", ";
        }
        ui.panel({.anchor = {0, 0}, .offset = {200, 0}}, [&] { ui.label("A panel"); });
    };
    run_frames(3);
    click({60, 60});
    drag({60, 60}, {400, 300});
    drag({10, 10}, {30, 10});
    click({250, 40});
    EXPECT_EQ(log, "over clicked 0, over left 340, under clicked 20, ");
}

TEST_F(Widgets, AFieldKeepsAnyScriptAndPutsItsCaretWhereItIsClicked) {
    std::string value = "㐀𠀀 אבג";
    draw = [&](Ui& ui) { ui.panel({.anchor = {0, 0}}, [&] { ui.field("", value); }); };
    const auto type = [&](char32_t character) {
        input.post({Input::character, static_cast<int>(character)});
        run_frames(3);
    };
    run_frames(3);
    click({42, 46});
    type(U'😀');
    EXPECT_EQ(value, "😀㐀𠀀 אבג");
    for (const int key : {GLFW_KEY_RIGHT, GLFW_KEY_DELETE}) tap(key);
    EXPECT_EQ(value, "😀㐀 אבג");

    value = "אבג";
    run_frames(3);
    click({400, 46});  // its right end is its start
    type(U'ד');
    EXPECT_EQ(value, "דאבג");
    value = std::string(254, 'a') + "北";
    run_frames(1);
    EXPECT_EQ(value, std::string(254, 'a'));
}

TEST_F(Widgets, ALayoutReportsWhatIsDoneAndAHudTakesNoInput) {
    const UiLayout layout = must(UiLayout::parse(R"([[panel]]
        anchor = [0, 0]
        widgets = [{row = [{button = "Buy", id = "buy"}, {toggle = "Gift", id = "gift"}]},
                   {button = "Hidden", id = "no", when = "never"}, {field = "", id = "note"}]
        [[panel]]
        hud = true
        anchor = [0, 1]
        width = 204
        widgets = [{bar = "health", colour = "#00ff00", height = 20}])",
                                                 "shop"));
    values.numbers["health"] = 0.5;
    std::vector<LayoutEvent> events;
    draw = [&](Ui& ui) {
        std::ranges::copy(ui.show(layout, values, world), back_inserter(events));
    };
    run_frames(3);
    for (const Point at : {Point{100, 46}, {400, 46}, {100, 88}}) click(at);
    input.post({Input::character, U'서'});
    tap(GLFW_KEY_ENTER);
    EXPECT_EQ(events, (std::vector<LayoutEvent>{{LayoutEvent::pressed, "buy"},
                                                {LayoutEvent::changed, "gift", "1"},
                                                {LayoutEvent::changed, "note", "서"},
                                                {LayoutEvent::entered, "note", "서"}}));
    EXPECT_EQ(pixel(105, 456), (Colour{0, 255, 0}));
    EXPECT_LT(pixel(125, 456).g, 20);
    click({105, 456});
    EXPECT_FALSE(context.has_pointer());
}

TEST_F(Widgets, ANineSliceKeepsItsCornersAndSharpPixels) {
    constexpr Colour red{255, 0, 0};
    constexpr Colour blue{0, 0, 255};
    Image image{{3, 3}, std::vector<Colour>(9, red)};
    image.at(1, 1) = blue;
    draw = [&](Ui& ui) {
        const NineSlice frame{ui.upload(image, Sampling::nearest), 1, 4};
        ui.frame({10, 300, 200, 100}, frame);
        ui.set_theme({.panel_frame = frame});
        ui.panel({.anchor = {0, 0}}, [&] { ui.label("Framed"); });
    };
    run_frames(3);
    for (const auto& [x, y] : {std::pair{13, 303}, {206, 396}, {100, 303}, {15, 15}})
        EXPECT_EQ(pixel(x, y), red) << x;
    for (const auto& [x, y] : {std::pair{14, 304}, {205, 395}, {16, 16}})
        EXPECT_EQ(pixel(x, y), blue) << x;
}

TEST_F(Widgets, TextIsTheSameAfterItsAtlasHasFilledAndBeenEmptied) {
    const auto row_of = [&](const char* name) {
        draw = [=](Ui& ui) { ui.text({0, 0}, name); };
        run_frames(1);
        std::vector<Colour> pixels(std::size_t{40} * 20);
        glReadPixels(0, 460, 40, 20, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels;
    };
    const std::vector<Colour> first = row_of("北京");
    EXPECT_NE(first, row_of("서울"));
    draw = [](Ui& ui) {
        for (int size = 200; size < 300; ++size) ui.text({0, 470}, "WM@", {.size = 1.0 * size});
    };
    run_frames(1);
    EXPECT_EQ(first, row_of("北京"));
}

TEST_F(Widgets, ARayThroughAPointProjectsBackToIt) {
    draw = [](Ui& ui) {
        const Camera camera{.position = {5, 6, 7}, .yaw = 30, .pitch = -20};
        const Ray ray = ui.ray(camera, {100, 50});
        const Point back = ui.project(camera, ray.origin + ray.direction * 9).value_or(Point());
        EXPECT_NEAR(back.x, 100, 1e-6);
        EXPECT_NEAR(back.y, 50, 1e-6);
    };
    run_frames(1);
}

}  // namespace
}  // namespace talus
