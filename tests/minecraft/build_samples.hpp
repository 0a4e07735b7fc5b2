// Checks blocks against the answers of a sample.
#pragma once

#include <gtest/gtest.h>

#include <set>

#include "formats/minecraft/legacy_ids.hpp"
#include "support/minecraft_writer.hpp"
#include "support/samples.hpp"
#include "support/testing.hpp"

namespace talus {

inline BlockPos triple_of(const Sample& sample, const std::string& key,
                          std::array<const char*, 3> parts = {"0", "1", "2"}) {
    BlockPos triple;
    for (int axis = 0; axis < 3; ++axis)
        triple[axis] = static_cast<int>(sample.numbers.at(key + "/" + parts[axis]));
    return triple;
}

inline Box bounds_of(const Sample& sample) {
    return Box::spanning(triple_of(sample, "/bounds/min"), triple_of(sample, "/bounds/max"));
}

/// `counts` is by state. A numeric id is checked by the state that it has with any neighbours.
inline void expect_answers(const Sample& sample, const std::map<std::string, double>& counts,
                           const StateAt& state_at) {
    bool is_numeric = false;
    for (int i = 0; sample.numbers.contains(fmt::format("/samples/{}/x", i)); ++i) {
        const std::string key = fmt::format("/samples/{}", i);
        const std::string found = state_at(triple_of(sample, key, {"x", "y", "z"}));
        is_numeric = sample.numbers.contains(key + "/id");
        std::set<std::string> right;
        if (!is_numeric) right.insert(sample.texts.at(key + "/name"));
        for (std::uint8_t context = 0; is_numeric && context < 64; ++context) {
            right.insert(
                legacy_state(legacy_cell(static_cast<int>(sample.numbers.at(key + "/id")),
                                         static_cast<int>(sample.numbers.at(key + "/data"))),
                             context));
        }
        EXPECT_TRUE(right.contains(found)) << key << " is " << found;
    }
    double total = 0;
    std::map<std::string, double> by_name;
    for (const auto& [state, count] : counts) {
        total += count;
        by_name["/counts/" + state.substr(0, state.find('['))] += count;
    }
    EXPECT_EQ(total, sample.numbers.at("/blocks"));
    if (is_numeric) return;
    EXPECT_EQ(counts.size(), sample.numbers.at("/states"));
    for (const auto& [key, count] : sample.numbers) {
        if (key.starts_with("/counts/")) {
            EXPECT_EQ(by_name[key], count) << key;
        }
    }
}

/// Any of so many states, or air, by position alone.
inline StateAt scattered_states(int kinds) {
    return [kinds](BlockPos at) {
        const auto pick =
            static_cast<unsigned>(at.x * 7 + at.y * 131 + at.z * 37 + at.x * at.z) % (kinds + 1U);
        return pick == 0 ? "minecraft:air" : fmt::format("mod:ore[grade={}]", pick);
    };
}

inline std::string as_imported(const std::string& state) {
    return is_minecraft_air(state) ? "air" : state;
}

}  // namespace talus
