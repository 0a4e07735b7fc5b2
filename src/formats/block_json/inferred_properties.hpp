#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <talus/block_rules.hpp>
#include <vector>

namespace talus {

/// Works out a block's properties from the values that its blockstates test for. In the game they
/// are declared in code, which a pack does not have.
class InferredProperties {
public:
    /// False once there are more properties or values than a block can have.
    [[nodiscard]] bool note(const std::string& name, std::string_view value, bool is_variant);
    /// In the order of their names.
    [[nodiscard]] std::vector<BlockProperty> properties() const;

    bool has_constant_part = false;  ///< Something is drawn in every state.

private:
    struct Seen {
        std::set<std::string, std::less<>> values;
        bool is_complete = false;  ///< Variants name every value, and multipart cases need not.
    };

    [[nodiscard]] std::vector<std::string> values_of(const std::string& name, Seen seen) const;
    [[nodiscard]] Placing placing_of(const std::string& name, const Seen& seen) const;

    std::map<std::string, Seen> seen_;
};

}  // namespace talus
