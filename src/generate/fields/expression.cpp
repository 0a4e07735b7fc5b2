#include "generate/fields/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

struct Signature {
    std::string_view name, parameters;
    std::size_t least, most;
    FieldOp op;  ///< `constant` if it is written in terms of others.
};

constexpr auto signatures = std::to_array<Signature>({
    {"abs", "a", 1, 1, FieldOp::abs},
    {"sqrt", "a", 1, 1, FieldOp::sqrt},
    {"floor", "a", 1, 1, FieldOp::floor},
    {"min", "a, b, ...", 2, 16, FieldOp::min},
    {"max", "a, b, ...", 2, 16, FieldOp::max},
    {"mix", "a, b, share", 3, 3, FieldOp::mix},
    {"ramp", "from, to, value", 3, 3, FieldOp::ramp},
    {"if", "test, then, otherwise", 3, 3, FieldOp::select},
    {"noise", "wavelength, octaves, gain", 1, 3, FieldOp::noise},
    {"ridges", "wavelength, octaves, gain", 1, 3, FieldOp::ridges},
    {"noise3", "wavelength, octaves", 1, 2, FieldOp::noise3},
    {"erosion", "height, wavelength, octaves, gain", 2, 4, FieldOp::erosion},
    {"random", "", 0, 0, FieldOp::random},
    {"site_x", "spacing", 1, 1, FieldOp::site},
    {"site_z", "spacing", 1, 1, FieldOp::site},
    {"site_luck", "spacing", 1, 1, FieldOp::site},
    {"clamp", "value, low, high", 3, 3, FieldOp::constant},
    {"length", "a, b, c", 2, 3, FieldOp::constant},
    {"curve", "value, in, out, in, out, ...", 5, 33, FieldOp::constant},
    {"terrace", "value, step, riser", 3, 3, FieldOp::constant},
    {"warp", "value, east, south", 3, 3, FieldOp::constant},
});

class ExpressionParser {
public:
    using LookUp = absl::FunctionRef<FieldId(std::string_view)>;

    ExpressionParser(std::string_view text, FieldGraph& graph, std::uint32_t own_seed,
                     std::uint32_t world_seed, LookUp look_up)
        : rest_(text), graph_(graph), seed_(own_seed), world_seed_(world_seed), look_up_(look_up) {
        advance();
    }

    FieldId whole() {
        const FieldId field = alternatives();
        if (!token_.empty()) refuse_token("an operator");
        return field;
    }

private:
    using Arguments = std::vector<FieldId>;
    static constexpr int max_nesting = 24;
    static constexpr std::string_view digits = "0123456789.";
    static constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_0123456789.";

    void advance() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        token_ = rest_.substr(0, std::max<std::size_t>(rest_.find_first_not_of(letters), 1));
        rest_.remove_prefix(token_.size());
    }
    bool take(std::string_view wanted) {
        if (token_ != wanted) return false;
        advance();
        return true;
    }
    [[noreturn]] void refuse_token(std::string_view wanted) const {
        if (token_.empty()) throw RecipeMistake(fmt::format("{} is missing at the end", wanted));
        throw RecipeMistake(
            fmt::format("{} is needed at '{}{}'", wanted, token_, rest_.substr(0, 20)));
    }

    FieldId alternatives() {
        if (++nesting_ > max_nesting)
            throw RecipeMistake(fmt::format("brackets are nested over {} deep", max_nesting));
        FieldId field = conditions();
        while (take("or")) field = graph_.apply(FieldOp::either, field, conditions());
        --nesting_;
        return field;
    }
    FieldId conditions() {
        FieldId field = comparison();
        while (take("and")) field = graph_.apply(FieldOp::both, field, comparison());
        return field;
    }
    FieldId comparison() {
        const bool is_negated = take("not");
        FieldId field = sum();
        if (take("<")) {
            field = graph_.apply(FieldOp::less, field, sum());
        } else if (take(">")) {
            field = graph_.apply(FieldOp::less, sum(), field);
        }
        if (!is_negated) return field;
        return graph_.apply(FieldOp::select, field, FieldGraph::zero, graph_.constant(1));
    }
    FieldId sum() {
        FieldId field = product();
        while (token_ == "+" || token_ == "-") {
            const FieldOp op = token_ == "+" ? FieldOp::add : FieldOp::subtract;
            advance();
            field = graph_.apply(op, field, product());
        }
        return field;
    }
    FieldId product() {
        FieldId field = signed_term();
        while (token_ == "*" || token_ == "/") {
            const FieldOp op = token_ == "*" ? FieldOp::multiply : FieldOp::divide;
            advance();
            field = graph_.apply(op, field, signed_term());
        }
        return field;
    }
    FieldId signed_term() {
        return take("-") ? graph_.apply(FieldOp::subtract, FieldGraph::zero, term()) : term();
    }
    FieldId term() {
        if (take("(")) {
            const FieldId field = alternatives();
            if (!take(")")) refuse_token("')'");
            return field;
        }
        const std::string_view word = token_;
        if (word.empty() || letters.find(word[0]) == std::string_view::npos)
            refuse_token("a number or a name");
        advance();
        if (digits.find(word[0]) != std::string_view::npos) {
            const auto number = parse_number(word);
            if (!number || *number > 1e30)
                throw RecipeMistake(fmt::format("'{}' is not a usable number", word));
            return graph_.constant(static_cast<float>(*number));
        }
        if (!take("(")) return look_up_(word);
        Arguments arguments;
        while (!take(")")) {
            if (!arguments.empty() && !take(",")) refuse_token("',' or ')'");
            arguments.push_back(alternatives());
        }
        return call(signature_of(word, arguments.size()), arguments);
    }

    static const Signature& signature_of(std::string_view name, std::size_t arguments) {
        const auto found = std::ranges::find(signatures, name, &Signature::name);
        if (found == signatures.end()) {
            std::array<std::string_view, signatures.size()> names;
            std::ranges::transform(signatures, names.begin(), &Signature::name);
            const auto nearest = nearest_name(name, names);
            throw RecipeMistake(fmt::format(
                "there is no function '{}'{}", name,
                nearest ? fmt::format("; did you mean '{}'?", *nearest) : std::string()));
        }
        if (arguments < found->least || arguments > found->most ||
            (name == "curve" && arguments % 2 == 0))
            throw RecipeMistake(fmt::format("write {}({})", name, found->parameters));
        return *found;
    }

    FieldId call(const Signature& function, Arguments& given) {
        switch (function.op) {
            case FieldOp::constant: return expand(function.name, given);
            case FieldOp::noise:
            case FieldOp::ridges:
            case FieldOp::noise3: return graph_.add(fractal(function.op, given, 0));
            case FieldOp::erosion: return erosion(given);
            case FieldOp::random: return graph_.add({.op = FieldOp::random, .seed = next_seed()});
            case FieldOp::site: return site(function.name, given);
            case FieldOp::min:
            case FieldOp::max:
                for (std::size_t i = 1; i < given.size(); ++i)
                    given[0] = graph_.apply(function.op, given[0], given[i]);
                return given[0];
            default:
                given.resize(3, FieldGraph::zero);
                return graph_.apply(function.op, given[0], given[1], given[2]);
        }
    }

    std::uint32_t next_seed() { return derive_seed(seed_, noises_++); }

    [[nodiscard]] float setting(const Arguments& given, std::size_t at, std::string_view name,
                                float low, float high, float by_default = 0) const {
        if (at >= given.size()) return by_default;
        const float value = graph_[given[at]].value;
        if (!graph_.is_constant(given[at]) || value < low || value > high)
            throw RecipeMistake(fmt::format("{} must be a number from {} to {}", name, low, high));
        return value;
    }

    FieldNode fractal(FieldOp op, const Arguments& given, std::size_t first) {
        const FieldNode node{
            .op = op,
            .value = setting(given, first, "a wavelength", 4, 30'000),
            .gain = setting(given, first + 2, "a gain", 0, 1, 0.5F),
            .count = static_cast<int>(setting(given, first + 1, "the octaves", 1, 12, 1)),
            .seed = next_seed()};
        float finest = node.value;
        for (int octave = 1; octave < node.count; ++octave) finest /= 2.07F;
        if (finest < 4) {
            throw RecipeMistake(fmt::format("{} octaves from a wavelength of {} go under 4 blocks",
                                            node.count, node.value));
        }
        return node;
    }

    /// Its gradient is a forward difference, wide enough to round off the creases of ridges.
    FieldId erosion(const Arguments& given) {
        FieldNode node = fractal(FieldOp::erosion, given, 1);
        const FieldId step = graph_.constant(node.value / 8);
        const auto rise = [&](FieldId east, FieldId south) {
            const FieldId there = graph_.warped(given[0], east, south);
            return graph_.apply(FieldOp::divide, graph_.apply(FieldOp::subtract, there, given[0]),
                                step);
        };
        node.operands[2] = rise(step, FieldGraph::zero);
        node.operands[3] = rise(FieldGraph::zero, step);
        return graph_.add(node);
    }

    FieldId site(std::string_view name, const Arguments& given) {
        const float spacing = std::floor(setting(given, 0, "a spacing", 8, 100'000));
        SitePart part = SitePart::luck;
        if (name != "site_luck") part = name == "site_x" ? SitePart::x : SitePart::z;
        return graph_.add({.op = FieldOp::site,
                           .value = spacing,
                           .count = static_cast<int>(part),
                           .seed = derive_seed(world_seed_, static_cast<std::uint32_t>(spacing))});
    }

    FieldId clamped(FieldId value, FieldId low, FieldId high) {
        return graph_.apply(FieldOp::min, graph_.apply(FieldOp::max, value, low), high);
    }

    FieldId expand(std::string_view name, const Arguments& given) {
        if (name == "clamp") return clamped(given[0], given[1], given[2]);
        if (name == "warp") return graph_.warped(given[0], given[1], given[2]);
        if (name == "curve") return curve(given);
        if (name == "terrace") {
            const FieldId steps = graph_.apply(FieldOp::divide, given[0], given[1]);
            const FieldId whole = graph_.apply(FieldOp::floor, steps);
            const FieldId part = graph_.apply(FieldOp::subtract, steps, whole);
            const FieldId one = graph_.constant(1);
            const FieldId foot = graph_.apply(FieldOp::subtract, one, given[2]);
            const FieldId riser = graph_.apply(FieldOp::ramp, foot, one, part);
            return graph_.apply(FieldOp::multiply, graph_.apply(FieldOp::add, whole, riser),
                                given[1]);
        }
        FieldId squares = FieldGraph::zero;
        for (const FieldId side : given) {
            squares =
                graph_.apply(FieldOp::add, squares, graph_.apply(FieldOp::multiply, side, side));
        }
        return graph_.apply(FieldOp::sqrt, squares);
    }

    /// Piecewise linear, as the first output plus a clamped line for each piece.
    FieldId curve(const Arguments& given) {
        FieldId total = given[2];
        for (std::size_t i = 1; i + 2 < given.size(); i += 2) {
            const FieldId run = graph_.apply(FieldOp::subtract, given[i + 2], given[i]);
            if (!graph_.is_constant(run) || graph_[run].value <= 0)
                throw RecipeMistake("the inputs of a curve must be numbers, in rising order");
            const FieldId rise = graph_.apply(FieldOp::subtract, given[i + 3], given[i + 1]);
            const FieldId along = graph_.apply(FieldOp::subtract,
                                               clamped(given[0], given[i], given[i + 2]), given[i]);
            const FieldId piece =
                graph_.apply(FieldOp::multiply, along, graph_.apply(FieldOp::divide, rise, run));
            total = graph_.apply(FieldOp::add, total, piece);
        }
        return total;
    }

    std::string_view rest_, token_;
    FieldGraph& graph_;
    std::uint32_t seed_, world_seed_, noises_ = 0;
    LookUp look_up_;
    int nesting_ = 0;
};

}  // namespace

FieldId parse_expression(std::string_view text, FieldGraph& graph, std::uint32_t own_seed,
                         std::uint32_t world_seed,
                         absl::FunctionRef<FieldId(std::string_view name)> look_up) {
    return ExpressionParser(text, graph, own_seed, world_seed, look_up).whole();
}

}  // namespace talus
