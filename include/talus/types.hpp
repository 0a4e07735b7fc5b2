// The vocabulary of every other header: positions, boxes, colours and results.
//
//     const talus::Box room = talus::Box::spanning({-4, 1, -4}, {4, 5, 4});
//     const talus::Status done = world.fill(room, talus::Block::air);
//     if (!done) puts(done.error().message.c_str());
//
// Axes are right-handed, with y up and north at -z. The unit is one block, and block (x, y, z) is
// the cube whose lowest corner is there. These are plain values, safe on any thread.
//
// Whatever can fail returns a Result, and a failure changes nothing. Only `must` and `Image::at`
// throw, unless memory runs out or a callback of yours does. What cannot be copied may only be
// destroyed or assigned to once it has been moved from.
//
// Later releases keep your source compiling. They may add names, enumerators, and members at the
// end of a struct, so do not unpack the structs that describe things by structured binding.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <tl/expected.hpp>

// Xlib makes this name a macro, and an alias serves it as well. Include X11 and GLX headers first.
#ifdef Status
#undef Status
using Status = int;
#endif

namespace talus {

/// The kind of a failure, for a program to act on. Messages may change; these do not.
enum class ErrorCode : std::uint8_t {
    invalid,         ///< An argument, or the contents of a file, make no sense.
    not_found,       ///< There is no such file, block, prop or other named thing.
    already_exists,  ///< The name is taken, and nothing was replaced.
    empty,           ///< There is nothing to undo, redo or export.
    outside_world,   ///< A place lies beyond `max_horizontal` or `max_vertical`.
    too_large,       ///< A stated limit would be passed.
    unknown_format,  ///< A file is of no kind that the call reads.
    unsupported,     ///< It needs a newer Talus, an optional library or a better driver.
    read_only,       ///< The world, its file or its folder may not be written to.
    in_use,          ///< Another writer has the world open.
    damaged,         ///< A world's file fails its checks.
    io,              ///< The disk is full or failing, or a file was moved while open.
    cancelled,       ///< A progress callback stopped it.
    generator,       ///< A game's generator failed, is missing, or is not the world's.
    graphics,        ///< The window system or OpenGL refused, or the GPU is out of memory.
    overrun,         ///< A reader fell too far behind the changes that it follows.
};

/// Why something failed.
struct Error {
    std::string message;  ///< Fit to show to a user.
    ErrorCode code = ErrorCode::invalid;
};

/// A value or an Error.
template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;

/// The value, or else it throws the error's message, which suits a first program.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
struct Vec3 {
    T x{}, y{}, z{};

    constexpr T& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
    constexpr T operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
};

using BlockPos = Vec3<std::int32_t>;
using Vec3d = Vec3<double>;

constexpr double dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3d cross(Vec3d a, Vec3d b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3d v) {
    return std::sqrt(dot(v, v));
}

/// Of length 1, or zero if `v` is.
inline Vec3d normalised(Vec3d v) {
    const double size = length(v);
    return size > 0 ? v * (1 / size) : Vec3d{};
}

/// A block's lowest corner.
constexpr Vec3d to_vec3d(BlockPos p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y), static_cast<double>(p.z)};
}

/// The block that holds a point. One that is very far off, or not a number, is outside the world.
inline BlockPos block_at(Vec3d p) {
    const auto whole = [](double v) {
        return static_cast<int>(std::floor(v < 2e9 ? (v > -2e9 ? v : -2e9) : 2e9));
    };
    return {whole(p.x), whole(p.y), whole(p.z)};
}

/// Blocks exist where |x| and |z| are at most this...
inline constexpr std::int32_t max_horizontal = 1'000'000'000;
/// ...and |y| is at most this.
inline constexpr std::int32_t max_vertical = 16'000;

/// The blocks from `min` up to, but not including, `max`.
struct Box {
    BlockPos min, max;

    /// The box with these two opposite corner blocks, both included, in either order.
    static constexpr Box spanning(BlockPos a, BlockPos b) {
        const auto past = [](std::int32_t v) { return v == INT32_MAX ? v : v + 1; };
        return {
            {(std::min)(a.x, b.x), (std::min)(a.y, b.y), (std::min)(a.z, b.z)},
            {past((std::max)(a.x, b.x)), past((std::max)(a.y, b.y)), past((std::max)(a.z, b.z))}};
    }
    [[nodiscard]] constexpr bool empty() const {
        return min.x >= max.x || min.y >= max.y || min.z >= max.z;
    }
    [[nodiscard]] constexpr bool contains(BlockPos p) const {
        return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y && p.z >= min.z &&
               p.z < max.z;
    }
    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A box that need not be whole blocks.
struct Bounds {
    Vec3d min, max;
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// Touching does not count.
constexpr bool overlap(const Bounds& a, const Bounds& b) {
    constexpr double touching = 1e-6;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double end : {a.max[axis], b.max[axis]}) {
            const bool reaches = end - a.min[axis] >= touching && end - b.min[axis] >= touching;
            if (!reaches) return false;
        }
    }
    return true;
}

/// An sRGB colour. Alpha is opacity, and is not premultiplied.
struct Colour {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;
    friend constexpr bool operator==(Colour, Colour) = default;
};

/// A size in pixels.
struct Size {
    int width = 0, height = 0;
    friend constexpr bool operator==(Size, Size) = default;
};

}  // namespace talus
