#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <filesystem>
#include <random>
#include <talus/world.hpp>

#include "core/file.hpp"

namespace talus {

template <class T>
std::ostream& operator<<(std::ostream& out, Vec3<T> v) {
    return out << "(" << v.x << ", " << v.y << ", " << v.z << ")";
}
inline std::ostream& operator<<(std::ostream& out, Colour c) {
    return out << "rgba(" << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ")";
}

template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view words) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    if (result.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it said: " << result.error().message;
}

inline void reopen(World& world, const WorldDesc& desc) {
    {
        const World closing = std::move(world);
    }
    world = must(World::open(desc));
}

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    /// Both ends included.
    int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1U)); }
    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
    }
    BlockPos inside(const Box& box) {
        return {between(box.min.x, box.max.x - 1), between(box.min.y, box.max.y - 1),
                between(box.min.z, box.max.z - 1)};
    }
    Box box_inside(const Box& box) {
        const BlockPos first = inside(box);
        return Box::spanning(first, inside(box));
    }

private:
    std::mt19937 engine_;
};

/// A folder that lasts as long as this does. Its name is as awkward as users' can be.
class TempFolder {
public:
    TempFolder() { std::filesystem::create_directory(path_); }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
        return path_ / name;
    }
    [[nodiscard]] std::filesystem::path write(const std::string& name, ByteSpan contents) const {
        must(write_file(path_ / name, contents));
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() /
        ("talus é мир 世界 {%s} " + std::to_string(std::random_device()()));
};

/// An empty value removes it.
inline void set_variable(const char* name, const char* value) {
#ifdef _WIN32
    _putenv_s(name, value);
#else
    *value == 0 ? unsetenv(name) : setenv(name, value, 1);  // NOLINT(concurrency-mt-unsafe)
#endif
}

/// Runs `check` once with each SIMD target that this machine has, the scalar one included.
template <class Check>
void on_every_simd_target(Check check) {
    hwy::SetSupportedTargetsForTest(0);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace talus
