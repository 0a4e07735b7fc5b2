// Makes a creature in code, from painted boxes on joints, with clips.
//
//     talus::Figure bird;
//     bird.joint("body", {0, 4, 0}).box({{{-2, 2, -3}, {2, 6, 3}}, {200, 60, 40}});
//     bird.joint("wing", {2, 5, 0}, "body").box({{{2, 5, -2}, {8, 6, 2}}, {90, 40, 30}});
//     bird.clip("flap", 0.4).swing("wing", {0, 0, 40}).bob("body", {0, 1, 0}, 0.25);
//     const talus::PropModel model = must(bird.build());
//
// Every place is in the figure's own space as it stands at rest: it faces +z, its left is +x, and
// its feet are at y = 0. Degrees are right-handed, about z, then x, then y, so a positive x nods a
// head and swings a hanging leg back. A mistake is reported by `build`. Use a Figure on one thread.
#pragma once

#include <deque>
#include <functional>
#include <talus/block_model.hpp>
#include <talus/prop_model.hpp>

namespace talus {

/// One texel of a box, for a function to paint.
struct FigureTexel {
    BlockSide side;  ///< The front is south.
    /// From the top left of its face, as seen from outside. The top has the back as its first row.
    int x, y;
    Size face;
    Vec3d point;    ///< Its middle, in the figure's space.
    Colour colour;  ///< The box's.
};

struct FigureBox {
    Bounds bounds = {};               ///< It may be flat.
    Colour colour = {255, 255, 255};  ///< Translucent unless alpha is 255.
    double grain = 0.05;              ///< How much texels vary in brightness, from 0 to 1.
    /// Gives each texel's colour, before the grain. An alpha of 0 makes a hole.
    std::function<Colour(const FigureTexel&)> paint = {};
    Vec3d degrees = {};  ///< Tilts it about its joint.
    bool glows = false;
};

class FigureJoint {
public:
    /// Adds a box that moves with the joint.
    FigureJoint& box(FigureBox box);

private:
    friend class Figure;
    std::string name_, parent_;
    Vec3d pivot_;
    std::vector<FigureBox> boxes_;
};

/// Motions of one joint add up. A phase runs from 0 to 1 over the clip.
class FigureClip {
public:
    struct Key {
        double phase = 0;
        Vec3d value = {};
    };
    using Curve = std::function<Vec3d(double phase)>;

    /// A sine wave of turning, which lags by `phase` of a cycle.
    FigureClip& swing(std::string joint, Vec3d degrees, double phase = 0, int cycles = 1);
    /// A sine wave of moving.
    FigureClip& bob(std::string joint, Vec3d distance, double phase = 0, int cycles = 1);
    /// Keys are in order, and it eases from each to the next. A single key holds a pose.
    FigureClip& turn(std::string joint, std::vector<Key> degrees);
    FigureClip& move(std::string joint, std::vector<Key> distances);
    /// Scales multiply.
    FigureClip& scale(std::string joint, std::vector<Key> factors);
    FigureClip& turn_by(std::string joint, Curve degrees);
    FigureClip& move_by(std::string joint, Curve distance);

private:
    friend class Figure;
    struct Motion {
        std::string joint;
        int channel;
        Curve curve;
    };
    std::string name_;
    double seconds_ = 0;
    std::vector<Motion> motions_;
};

class Figure {
public:
    static constexpr std::size_t max_boxes = 4096;

    /// `unit` is the length of one in blocks. Each has `texels` texels along it, from 1 to 16.
    explicit Figure(double unit = 1.0 / 16, int texels = 1) : unit_(unit), texels_(texels) {}

    /// Adds a joint that turns about `pivot`, after its parent. One with no boxes is a place to
    /// attach things. The reference is good for as long as the figure.
    FigureJoint& joint(std::string name, Vec3d pivot, std::string parent = {});
    /// Adds a clip of up to 600 seconds. The reference is good for as long as the figure.
    FigureClip& clip(std::string name, double seconds);

    /// Paints one texture for all the boxes, and samples the clips.
    [[nodiscard]] Result<PropModel> build() const;

private:
    struct Builder;
    double unit_;
    int texels_;
    std::deque<FigureJoint> joints_;
    std::deque<FigureClip> clips_;
};

}  // namespace talus
