#include "formats/toml/toml_document.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "core/text_decoder.hpp"

namespace talus {
namespace {

constexpr int max_toml_depth = 32;

/// Turns toml++'s lines and columns, which count code points, into byte offsets.
class TomlLines {
public:
    explicit TomlLines(std::string_view text) : text_(text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if ((text[at] & 0xc0) != 0x80) code_points_.push_back(at);
            if (text[at] == '\n') starts_.push_back(code_points_.size());
        }
        code_points_.push_back(text.size());
    }

    [[nodiscard]] std::size_t count() const { return starts_.size(); }
    [[nodiscard]] std::size_t offset(toml::source_position place) const {
        if (place.line == 0 || place.line > count()) return place.line == 0 ? 0 : text_.size();
        const std::size_t index = starts_[place.line - 1] + std::max(place.column, 1U) - 1;
        return code_points_[std::min(index, code_points_.size() - 1)];
    }
    [[nodiscard]] std::string_view line(std::size_t number) const {
        const std::string_view rest =
            text_.substr(offset({static_cast<toml::source_index>(number), 1}));
        return rest.substr(0, rest.find('\n'));
    }
    [[nodiscard]] bool has_at(std::size_t at, char c) const {
        return at < text_.size() && text_[at] == c;
    }

private:
    std::string_view text_;
    std::vector<std::size_t> code_points_;
    std::vector<std::size_t> starts_{0};  ///< Each line's first code point.
};

/// toml++ limits nested values but not dotted keys, and recurses once for each dot. So lines with
/// unusually many dots share a budget. Returns the line that passes it, or 0.
std::size_t line_with_too_many_dots(const TomlLines& lines) {
    constexpr int free_dots = 16, budget = 2048;
    int spent = 0;
    for (std::size_t number = 1; number <= lines.count(); ++number) {
        const std::string_view line = trimmed(lines.line(number));
        if (line.starts_with('#')) continue;
        int dots = 0;
        for (std::size_t at = line.find('.'); at != std::string_view::npos;
             at = line.find('.', at + 1)) {
            const std::size_t after = line.find_first_not_of("0123456789", at + 1);
            const bool is_decimal = after == std::string_view::npos || line[after] == ',';
            dots += is_decimal ? 0 : 1;
        }
        spent += std::max(dots - free_dots, 0);
        if (spent > budget) return number;
    }
    return 0;
}

/// How to mend the usual mistakes, given toml++'s complaint and the line up to and from its place.
std::string toml_remedy(std::string_view complaint, std::string_view line, std::string_view rest) {
    const auto says = [&](std::string_view words) {
        return complaint.find(words) != std::string_view::npos;
    };
    const auto stops_at = [&](std::initializer_list<std::string_view> characters) {
        return std::ranges::any_of(characters,
                                   [&](std::string_view c) { return rest.starts_with(c); });
    };
    if (says("utf-8") || line.find('\0') != std::string_view::npos) return "Save the file as UTF-8";
    if (says("redefine") || says("cannot insert"))
        return "Give each key and heading once, and do not mix [name.x] with [[name]]";
    if (says("escape sequence")) return "Write / in place of \\, or use 'single quotes'";
    if (stops_at({"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"}))
        return "Use straight quotes in place of curly ones";
    if (stops_at({"\u00a0", "\u2212", "\u2013"}))
        return "Type a plain space or minus sign in place of the word processor's";
    if (line.find('\r') != std::string_view::npos)
        return "Save the file with LF or CRLF line endings";
    if (line.starts_with('['))
        return R"(Write a heading as [name], with quotes round a part that has other signs: [block."a:b"])";
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || says("key:") || says("expected '='"))
        return "Write key = value with no space in the key, or begin a comment with #";
    std::string_view value = trimmed(line.substr(equals + 1));
    value = trimmed(value.substr(0, value.find('#', 1)));
    if (value.empty() || value.size() > 60 ||
        value.find_first_of("\"'[{") != std::string_view::npos)
        return "Put text in straight quotes, and close every quote and bracket";
    std::string mended = lower_case(value);
    if (value.find(", ") != std::string_view::npos &&
        value.find_first_not_of("0123456789, ") == std::string_view::npos) {
        mended = "[" + mended + "]";
    } else if (mended != "true" && mended != "false") {
        mended = toml_string(value);
    }
    return fmt::format("Write {:.60} = {}", trimmed(line.substr(0, equals)), mended);
}

/// Fails with the line of a value that is nested too deeply.
tl::expected<TomlValue, int> plain_toml_value(const toml::node& node, const TomlLines& lines,
                                              int depth) {
    using Kind = TomlValue::Kind;
    TomlValue value{.line = static_cast<int>(node.source().begin.line),
                    .begin = lines.offset(node.source().begin),
                    .end = lines.offset(node.source().end)};
    if (depth > max_toml_depth) return tl::unexpected(value.line);
    if (const toml::table* table = node.as_table()) {
        value.text = "{...}";
        value.has_heading = depth > 0 && lines.has_at(value.begin, '[');
        for (const auto& [key, child] : *table) {
            auto item = plain_toml_value(child, lines, depth + 1);
            if (!item) return item;
            item->key = key.str();
            value.items.push_back(std::move(*item));
        }
        std::ranges::sort(value.items, {}, &TomlValue::begin);
    } else if (const toml::array* array = node.as_array()) {
        value.kind = Kind::array;
        value.has_heading = array->is_array_of_tables() && !array->front().as_table()->is_inline();
        for (const toml::node& child : *array) {
            auto item = plain_toml_value(child, lines, depth + 1);
            if (!item) return item;
            value.text.append(value.items.empty() ? "" : ", ").append(item->text);
            value.items.push_back(std::move(*item));
        }
    } else if (const auto* text = node.as_string()) {
        value.kind = Kind::string;
        value.text = text->get();
    } else if (node.is_number()) {
        value.kind = Kind::number;
        value.text = node.is_integer() ? std::to_string(node.as_integer()->get())
                                       : fmt::format("{}", node.as_floating_point()->get());
    } else {
        value.kind = node.is_boolean() ? Kind::boolean : Kind::time;
        std::ostringstream printed;
        printed << toml::node_view(node);
        value.text = printed.str();
    }
    return value;
}

std::string toml_key(std::string_view key) {
    const bool is_bare =
        !key.empty() && lower_case(key).find_first_not_of(
                            "abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return is_bare ? std::string(key) : toml_string(key);
}

/// Where the last `key = value` ends that is under no heading.
std::size_t end_of_plain_entries(const TomlValue& table) {
    std::size_t end = 0;
    for (const TomlValue& item : table.items) {
        if (!item.has_heading) end = std::max({end, item.end, end_of_plain_entries(item)});
    }
    return end;
}

}  // namespace

std::string TomlValue::name() const {
    return setting_name(key);
}

const TomlValue* TomlValue::find(std::string_view wanted) const {
    const TomlValue* found = nullptr;
    for (const TomlValue& item : items) found = item.name() == wanted ? &item : found;
    return found;
}

Result<TomlDocument> TomlDocument::parse(std::string_view contents, const std::string& name) {
    if (contents.size() > max_bytes) {
        return fail(ErrorCode::too_large, "{} is too large: the limit is {} MiB", name,
                    max_bytes >> 20);
    }
    TomlDocument document;
    document.text_ = as_utf8(contents);
    document.has_byte_order_mark_ = document.text_ != contents;
    // toml++ would skip a second mark, and count its columns from after it.
    while (document.text_.starts_with("\xef\xbb\xbf")) document.text_.erase(0, 3);
    const TomlLines lines(document.text_);
    const auto too_deep = [&](auto line) {
        return fail(ErrorCode::too_large, "{}, line {}: keys may be nested at most {} deep", name,
                    line, max_toml_depth);
    };
    if (const std::size_t line = line_with_too_many_dots(lines); line != 0) return too_deep(line);
    try {
        auto root = plain_toml_value(toml::parse(document.text_), lines, 0);
        if (!root) return too_deep(root.error());
        document.root_ = std::move(*root);
        return document;
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        const std::string_view complaint = error.description();
        const std::size_t cause = complaint.find(": ");
        return fail("{}, line {}: this is not TOML ({}). {}", name, place.line,
                    complaint.substr(cause == std::string_view::npos ? 0 : cause + 2),
                    toml_remedy(complaint, trimmed(lines.line(place.line)),
                                std::string_view(document.text_).substr(lines.offset(place))));
    }
}

Result<TomlDocument> TomlDocument::read(const std::filesystem::path& file) {
    return read_file(file, max_bytes).and_then([&](const Bytes& bytes) {
        return parse(text_of_bytes(bytes), display_name(file));
    });
}

std::string TomlDocument::spliced(std::size_t begin, std::size_t end,
                                  std::string_view fresh) const {
    return (has_byte_order_mark_ ? "\xef\xbb\xbf" : "") +
           std::string(text_).replace(begin, end - begin, fresh);
}

std::string TomlDocument::with_lines(std::size_t at, const std::string& lines) const {
    const bool has_returns = text_.find("\r\n") != std::string::npos;
    std::string fresh;
    for (const char c : (at > 0 && text_[at - 1] != '\n' ? "\n" : "") + lines + "\n")
        fresh.append(c == '\n' && has_returns ? "\r" : "").push_back(c);
    return spliced(at, at, fresh);
}

std::size_t TomlDocument::next_line(std::size_t at) const {
    const std::size_t end = text_.find('\n', at);
    return end == std::string::npos ? text_.size() : end + 1;
}

std::size_t TomlDocument::end_of_root_entries() const {
    if (const std::size_t end = end_of_plain_entries(root_); end > 0) return next_line(end);
    std::size_t at = 0;
    while (at < text_.size() && text_[at] == '#') at = next_line(at);
    return at;
}

std::string TomlDocument::with_value(const TomlValue& old, std::string_view value) const {
    return spliced(old.begin, old.end, value);
}

std::string TomlDocument::with_entry(std::string_view table, std::string_view key,
                                     std::string_view value) const {
    const std::string entry = fmt::format("{} = {}", toml_key(key), value);
    if (table.empty()) return with_lines(end_of_root_entries(), entry);
    const TomlValue* old = root_.find(table);
    if (old == nullptr)
        return with_lines(text_.size(), fmt::format("\n[{}]\n{}", toml_key(table), entry));
    if (old->has_heading) return with_lines(next_line(old->begin), entry);
    if (text_[old->begin] == '{')
        return spliced(old->begin + 1, old->begin + 1,
                       " " + entry + (old->items.empty() ? " " : ","));
    return with_lines(end_of_root_entries(), toml_key(old->key) + "." + entry);
}

std::string toml_string(std::string_view text) {
    const toml::value<std::string> value{std::string(text)};
    std::ostringstream printed;
    printed << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return printed.str();
}

}  // namespace talus
