#pragma once

#include <cstdint>
#include <string>
#include <talus/prop_model.hpp>
#include <variant>
#include <vector>

namespace cli {

/// A command's results, printed as lines or as one JSON object.
class Report {
public:
    /// Printed in full, where a plain double is rounded.
    struct Exact {
        double number;
    };
    using Value =
        std::variant<Exact, std::int64_t, std::uint64_t, double, std::string, talus::BlockPos,
                     talus::Vec3d, std::vector<std::string>, std::vector<talus::ClipInfo>>;

    void count(std::string key, auto amount) {
        add(std::move(key), static_cast<std::int64_t>(amount));
    }
    void add(std::string key, Value value) {
        entries_.emplace_back(std::move(key), std::move(value));
    }
    void print(bool as_json) const;

private:
    std::vector<std::pair<std::string, Value>> entries_;
};

}  // namespace cli
