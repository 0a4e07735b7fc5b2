// Lua's string patterns, as section 6.4.1 of its manual defines them. The library's own matcher
// can backtrack for years with no way to stop it, so this one counts its steps.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <string>

#include "script/sandbox/vm.hpp"

namespace talus::script {
namespace {

using ByteSet = std::bitset<256>;

std::string_view string_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

/// What `%letter` stands for.
ByteSet escaped_set(unsigned char letter) {
    static const auto sets = [] {
        std::array<ByteSet, 256> all;
        for (std::size_t byte = 0; byte < all.size(); ++byte) all[byte].set(byte);
        using Test = bool (*)(unsigned char);
        for (const auto& [name, test] : {std::pair<unsigned char, Test>{'a', absl::ascii_isalpha},
                                         {'c', absl::ascii_iscntrl},
                                         {'d', absl::ascii_isdigit},
                                         {'g', absl::ascii_isgraph},
                                         {'l', absl::ascii_islower},
                                         {'p', absl::ascii_ispunct},
                                         {'s', absl::ascii_isspace},
                                         {'u', absl::ascii_isupper},
                                         {'w', absl::ascii_isalnum},
                                         {'x', absl::ascii_isxdigit}}) {
            for (std::size_t byte = 0; byte < all.size(); ++byte)
                all[name][byte] = test(static_cast<unsigned char>(byte));
            all[absl::ascii_toupper(name)] = ~all[name];
        }
        return all;
    }();
    return sets[letter];
}

struct PatternItem {
    enum Kind : std::uint8_t { bytes, open, close, position, end, balanced, frontier, again };
    Kind kind = bytes;
    ByteSet set = {};
    char repeat = 0;              ///< `*`, `+`, `-`, `?`, or 0 for once.
    char opener = 0, closer = 0;  ///< Of `%b`.
    std::size_t capture = 0;
};

/// Compiles a pattern to a list of items.
class PatternReader {
public:
    PatternReader(lua_State* lua, std::string_view pattern) : lua_(lua), rest_(pattern) {
        if (pattern.size() > 4'096) raise(lua, "a pattern may have up to 4,096 bytes");
        while (!rest_.empty()) items.push_back(read_item());
        if (!unclosed_.empty()) raise(lua, "malformed pattern: a ( is never closed");
    }

    std::vector<PatternItem> items;
    std::size_t captures = 0;

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }
    unsigned char next() {
        if (rest_.empty()) raise(lua_, "malformed pattern: it ends too soon");
        const char byte = rest_.front();
        rest_.remove_prefix(1);
        return byte;
    }
    ByteSet read_brackets() {
        const bool is_negated = take("^");
        ByteSet set;
        do {
            if (take("%")) {
                set |= escaped_set(next());
                continue;
            }
            const unsigned first = next();
            const unsigned last = !rest_.starts_with("-]") && take("-") ? next() : first;
            for (unsigned byte = first; byte <= last; ++byte) set.set(byte);
        } while (!take("]"));
        return is_negated ? ~set : set;
    }
    std::optional<PatternItem> read_special() {
        if (take("()")) return PatternItem{.kind = PatternItem::position, .capture = captures++};
        if (take("("))
            return PatternItem{.kind = PatternItem::open,
                               .capture = unclosed_.emplace_back(captures++)};
        if (take(")")) {
            if (unclosed_.empty()) raise(lua_, "malformed pattern: a ) was never opened");
            const PatternItem item{.kind = PatternItem::close, .capture = unclosed_.back()};
            unclosed_.pop_back();
            return item;
        }
        if (rest_ == "$" && take("$")) return PatternItem{PatternItem::end};
        if (take("%b"))
            return PatternItem{.kind = PatternItem::balanced,
                               .opener = static_cast<char>(next()),
                               .closer = static_cast<char>(next())};
        if (take("%f[")) return PatternItem{PatternItem::frontier, read_brackets()};
        if (take("%f")) raise(lua_, "malformed pattern: missing '[' after '%f'");
        if (rest_.size() < 2 || rest_[0] != '%' || !absl::ascii_isdigit(rest_[1]))
            return std::nullopt;
        next();
        const std::size_t capture = next() - std::size_t{'1'};
        if (capture >= captures || std::ranges::count(unclosed_, capture) > 0)
            raise(lua_, "malformed pattern: no such capture");
        return PatternItem{.kind = PatternItem::again, .capture = capture};
    }
    PatternItem read_item() {
        if (const auto special = read_special()) return *special;
        PatternItem item;
        if (take("[")) {
            item.set = read_brackets();
        } else if (take("%")) {
            item.set = escaped_set(next());
        } else {
            take(".") ? item.set.set() : item.set.set(next());
        }
        if (rest_.find_first_of("*+-?") == 0) item.repeat = static_cast<char>(next());
        return item;
    }

    lua_State* lua_;
    std::string_view rest_;
    std::vector<std::size_t> unclosed_;
};

class Matcher {
public:
    using End = std::optional<std::size_t>;

    Matcher(lua_State* lua, std::string_view subject, std::string_view pattern, bool may_anchor)
        : is_anchored(may_anchor && pattern.starts_with('^')),
          lua_(lua),
          subject_(subject),
          pattern_(lua, pattern.substr(is_anchored ? 1 : 0)),
          captures_(pattern_.captures) {
        Vm::of(lua).check_time(lua);
    }

    /// Where a match that starts there ends.
    End match_at(std::size_t start) {
        const End end = match(0, start, 0);
        if (end) whole_ = {start, *end};
        return end;
    }
    /// With no captures, the whole match counts as the first.
    void push_capture(std::size_t index) const {
        if (index >= std::max<std::size_t>(captures_.size(), 1))
            raise(lua_, "there is no such capture");
        const Capture& capture = captures_.empty() ? whole_ : captures_[index];
        if (capture.is_position)
            return lua_pushinteger(lua_, static_cast<lua_Integer>(capture.begin) + 1);
        lua_pushlstring(lua_, subject_.data() + capture.begin, capture.end - capture.begin);
    }
    [[nodiscard]] int push_captures(bool or_whole) const {
        const int count = std::max(static_cast<int>(captures_.size()), int{or_whole});
        luaL_checkstack(lua_, count, "too many captures");
        for (int index = 0; index < count; ++index) push_capture(index);
        return count;
    }
    void spend(std::size_t steps) {
        steps_ += steps;
        if (steps_ < 20'000) return;
        steps_ = 0;
        Vm::of(lua_).check_time(lua_);
    }

    const bool is_anchored;

private:
    struct Capture {
        std::size_t begin = 0, end = 0;
        bool is_position = false;
    };

    [[nodiscard]] bool fits(const PatternItem& item, std::size_t at) const {
        return at < subject_.size() && item.set[static_cast<unsigned char>(subject_[at])];
    }
    End match_balanced(const PatternItem& item, std::size_t at) {
        if (at >= subject_.size() || subject_[at] != item.opener) return std::nullopt;
        for (std::size_t open = 1; ++at < subject_.size(); spend(1)) {
            if (subject_[at] == item.closer && --open == 0) return at + 1;
            open += subject_[at] != item.closer && subject_[at] == item.opener ? 1 : 0;
        }
        return std::nullopt;
    }
    /// For an item that matches in one way at most.
    End step(const PatternItem& item, std::size_t at) {
        const auto if_so = [](bool holds, std::size_t end) {
            return holds ? End(end) : std::nullopt;
        };
        const auto byte_at = [&](std::size_t i) {
            return i < subject_.size() ? static_cast<unsigned char>(subject_[i]) : 0;
        };
        switch (item.kind) {
            case PatternItem::bytes: return if_so(fits(item, at), at + 1);
            case PatternItem::open:
            case PatternItem::position:
                captures_[item.capture] = {at, at, item.kind == PatternItem::position};
                return at;
            case PatternItem::close: return captures_[item.capture].end = at;
            case PatternItem::end: return if_so(at == subject_.size(), at);
            case PatternItem::balanced: return match_balanced(item, at);
            case PatternItem::frontier:
                return if_so(!item.set[byte_at(at - 1)] && item.set[byte_at(at)], at);
            case PatternItem::again: break;
        }
        const auto [begin, end, is_position] = captures_[item.capture];
        spend(end - begin);
        return if_so(
            !is_position && subject_.substr(at).starts_with(subject_.substr(begin, end - begin)),
            at + end - begin);
    }
    End match_repeats(std::size_t index, std::size_t at, int depth) {
        const PatternItem& item = pattern_.items[index];
        if (depth > 200) raise(lua_, "that pattern is too complex");
        for (; item.repeat == '-'; ++at) {
            const End end = match(index + 1, at, depth + 1);
            if (end || !fits(item, at)) return end;
        }
        std::size_t run = 0;
        while (fits(item, at + run) && (item.repeat != '?' || run == 0)) ++run;
        spend(run);
        for (++run; run-- > (item.repeat == '+' ? 1U : 0U);) {
            if (const End end = match(index + 1, at + run, depth + 1)) return end;
        }
        return std::nullopt;
    }
    End match(std::size_t index, std::size_t at, int depth) {
        for (spend(1); index < pattern_.items.size(); ++index, spend(1)) {
            if (pattern_.items[index].repeat != 0) return match_repeats(index, at, depth);
            const End next = step(pattern_.items[index], at);
            if (!next) return std::nullopt;
            at = *next;
        }
        return at;
    }

    lua_State* lua_;
    std::string_view subject_;
    PatternReader pattern_;
    std::vector<Capture> captures_;
    Capture whole_;
    std::size_t steps_ = 0;
};

/// From the third argument, which counts from 1, or back from the end.
std::size_t start_within(lua_State* lua, std::size_t size) {
    const lua_Integer given = luaL_optinteger(lua, 3, 1);
    if (given > 0) return static_cast<std::size_t>(given) - 1;
    return given == 0 ? 0 : size - std::min(size, 0 - static_cast<std::size_t>(given));
}

int push_span(lua_State* lua, std::size_t begin, std::size_t end) {
    lua_pushinteger(lua, static_cast<lua_Integer>(begin) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    return 2;
}

template <bool IsFind>
int search(lua_State* lua) {
    const std::string_view subject = string_at(lua, 1), pattern = string_at(lua, 2);
    const bool is_plain = IsFind && (lua_toboolean(lua, 4) != 0 ||
                                     pattern.find_first_of("^$*+?.([%-") == std::string_view::npos);
    Matcher matcher(lua, subject, is_plain ? "" : pattern, true);
    for (std::size_t at = start_within(lua, subject.size()); at <= subject.size(); ++at) {
        if (is_plain) {
            matcher.spend(1 + pattern.size() / 16);
            if (subject.substr(at).starts_with(pattern))
                return push_span(lua, at, at + pattern.size());
        } else if (const auto end = matcher.match_at(at)) {
            const int span = IsFind ? push_span(lua, at, *end) : 0;
            return span + matcher.push_captures(!IsFind);
        }
        if (matcher.is_anchored) break;
    }
    lua_pushnil(lua);
    return 1;
}

/// Its upvalues are the subject, the pattern, where to go on from, and whether a match ended there.
int next_match(lua_State* lua) {
    const std::string_view subject = string_at(lua, lua_upvalueindex(1));
    Matcher matcher(lua, subject, string_at(lua, lua_upvalueindex(2)), false);
    const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
    for (std::size_t at = from; at <= subject.size(); ++at) {
        const auto end = matcher.match_at(at);
        if (!end || (*end == from && lua_toboolean(lua, lua_upvalueindex(4)) != 0)) continue;
        lua_pushinteger(lua, static_cast<lua_Integer>(*end));
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushboolean(lua, 1);
        lua_replace(lua, lua_upvalueindex(4));
        return matcher.push_captures(true);
    }
    return 0;
}

int each_match(lua_State* lua) {
    const std::size_t start = start_within(lua, string_at(lua, 1).size());
    string_at(lua, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushboolean(lua, 0);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

void add_template(lua_State* lua, luaL_Buffer& out, Matcher& matcher, std::string_view matched) {
    const std::string_view text = string_at(lua, 3);
    for (std::size_t at = 0; at < text.size(); ++at, matcher.spend(1)) {
        const bool is_escape = text[at] == '%';
        const char byte = !is_escape ? text[at] : (++at < text.size() ? text[at] : '\0');
        if (!is_escape || byte == '%') {
            luaL_addchar(&out, byte);
        } else if (byte == '0') {
            luaL_addlstring(&out, matched.data(), matched.size());
        } else {
            matcher.push_capture(absl::ascii_isdigit(byte) ? byte - '1' : SIZE_MAX);
            luaL_addvalue(&out);
        }
    }
}

void add_replacement(lua_State* lua, luaL_Buffer& out, Matcher& matcher, std::string_view matched) {
    if (lua_isstring(lua, 3) != 0) return add_template(lua, out, matcher, matched);
    Vm::of(lua).check_time(lua);
    if (lua_istable(lua, 3)) {
        matcher.push_capture(0);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.push_captures(true), 1);
    }
    if (lua_isstring(lua, -1) != 0) return luaL_addvalue(&out);
    if (lua_toboolean(lua, -1) != 0) raise(lua, "a replacement must be a string or a number");
    lua_pop(lua, 1);
    luaL_addlstring(&out, matched.data(), matched.size());
}

int replace_matches(lua_State* lua) {
    const std::string_view subject = string_at(lua, 1);
    Matcher matcher(lua, subject, string_at(lua, 2), true);
    luaL_argexpected(lua,
                     lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string, table or function");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    lua_Integer count = 0;
    std::size_t at = 0;
    for (Matcher::End last; count < most;) {
        if (const auto end = matcher.match_at(at); end && end != last) {
            ++count;
            add_replacement(lua, out, matcher, subject.substr(at, *end - at));
            at = *(last = end);
        } else if (at < subject.size()) {
            luaL_addchar(&out, subject[at++]);
        } else {
            break;
        }
        if (matcher.is_anchored) break;
    }
    luaL_addlstring(&out, subject.data() + at, subject.size() - at);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

}  // namespace

void set_pattern_functions(lua_State* lua) {
    for (const luaL_Reg& function : {luaL_Reg{"find", search<true>},
                                     {"match", search<false>},
                                     {"gmatch", each_match},
                                     {"gsub", replace_matches}}) {
        lua_pushcfunction(lua, function.func);
        lua_setfield(lua, -2, function.name);
    }
}

}  // namespace talus::script
