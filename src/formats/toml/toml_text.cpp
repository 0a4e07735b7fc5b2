#include "formats/toml/toml_text.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "core/file.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// toml++ recurses once for each dot in a key, and every entry holds a copy of its heading.
constexpr std::size_t longest_code = 4096, longest_heading = 256;

/// A # starts a comment unless it is in quotes, or is the start of a colour that lacks them.
std::size_t comment_start(std::string_view line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (quote != 0) {
            at += c == '\\' && quote == '"' ? 1 : 0;
            quote = c == quote ? '\0' : quote;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == '#' && !(trimmed(line.substr(0, at)).ends_with('=') &&
                                 parse_colour(line.substr(at, 7)))) {
            return at;
        }
    }
    return line.size();
}

/// Without its comment, and without what word processors do to quotes and spaces. A line that
/// is too long gives something that cannot be read.
std::string code_of(std::string_view line) {
    std::string code(line.substr(0, comment_start(line.substr(0, longest_code + 1))));
    if (code.size() > longest_code) return "...";
    for (const auto& [fancy, plain] :
         {std::pair<std::string_view, std::string_view>{"\u201c", "\""},
          {"\u201d", "\""},
          {"\u2018", "'"},
          {"\u2019", "'"},
          {"\u00a0", " "},
          {"\u2212", "-"}}) {
        for (std::size_t at = 0; (at = code.find(fancy, at)) != std::string::npos;)
            code.replace(at, fancy.size(), plain);
    }
    return std::string(trimmed(code));
}

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    return text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0]
               ? text.substr(1, text.size() - 2)
               : text;
}

std::optional<std::string> text_of(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
    if (!node.is_array()) return std::nullopt;
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) items.push_back(text_of(item).value_or("?"));
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string value_of(const std::string& typed) {
    if (typed.size() > longest_code) return typed;
    try {
        return text_of(toml::parse("value = " + typed).at("value")).value_or(typed);
    } catch (const toml::parse_error&) {
        return std::string(unquoted(typed));
    }
}

}  // namespace

TomlText::TomlText(std::string_view contents) {
    const std::string text = as_utf8(contents);
    if (text.size() != contents.size()) byte_order_mark_ = "\xef\xbb\xbf";
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        lines_.push_back(text.substr(start, end - start));
        const bool is_pair = text.compare(end, 2, "\r\n") == 0;
        if (is_pair) line_end_ = "\r\n";
        start = end + (is_pair ? 2 : 1);
    }
    std::string table;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        const std::string code = code_of(lines_[index]);
        if (code.starts_with('[') && code.ends_with(']')) {
            const auto names = split(code, "[].");
            table.clear();
            for (const std::string_view name : names)
                table.append(table.empty() ? "" : ".").append(setting_name(unquoted(name)));
            table.resize(std::min(table.size(), longest_heading));
            tables.emplace_back(table, index + 1);
        } else if (!code.empty()) {
            read_entry(table, index);
        }
    }
}

void TomlText::read_entry(const std::string& table, std::size_t& index) {
    const std::string code = code_of(lines_[index]);
    const int first_line = static_cast<int>(index) + 1;
    const std::size_t equals = code.find('=');
    if (equals == 0 || equals == std::string::npos) {
        unreadable_lines.push_back(first_line);
        return;
    }
    std::string typed(trimmed(std::string_view(code).substr(equals + 1)));
    // An array may run on, up to its end or the next thing that is plainly not part of it.
    while (typed.starts_with('[') && !typed.ends_with(']') && index + 1 < lines_.size()) {
        const std::string next = code_of(lines_[index + 1]);
        if (next.starts_with('[') || next.find('=') != std::string::npos) break;
        typed += next;
        ++index;
    }
    std::string key = (table.empty() ? "" : table + ".") +
                      setting_name(unquoted(std::string_view(code).substr(0, equals)));
    const std::size_t dot = key.rfind('.');
    entries.push_back({dot == std::string::npos ? "" : key.substr(0, dot), key.substr(dot + 1),
                       value_of(typed), first_line, static_cast<int>(index) + 1});
}

Result<TomlText> TomlText::read(const std::filesystem::path& file) {
    return read_file(file, max_bytes).map([](const Bytes& bytes) {
        return TomlText({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    });
}

void TomlText::put(std::string_view table, std::string_view key, const std::string& value) {
    const auto old = std::ranges::find_if(
        entries.rbegin(), entries.rend(),
        [&](const TomlEntry& entry) { return entry.table == table && entry.key == key; });
    const auto header = std::ranges::find(tables, table, &std::pair<std::string, int>::first);
    const std::string fresh = fmt::format("{} = {}", key, value);
    if (old != entries.rend()) {
        std::string& line = lines_[old->first_line - 1];
        const std::string comment = line.substr(comment_start(line));
        line = line.substr(0, line.find('=') + 1) + " " + value +
               (comment.empty() ? "" : "  " + comment);
        lines_.erase(lines_.begin() + old->first_line, lines_.begin() + old->last_line);
    } else if (table.empty()) {
        // After the last entry that is in no table, or else after any comment that heads the file.
        int line = 0;
        while (line < std::ssize(lines_) && lines_[line].starts_with('#')) ++line;
        for (const TomlEntry& entry : entries)
            line = tables.empty() || entry.last_line < tables[0].second ? entry.last_line : line;
        lines_.insert(lines_.begin() + line, fresh);
    } else if (header != tables.end()) {
        lines_.insert(lines_.begin() + header->second, fresh);
    } else {
        lines_.insert(lines_.end(), {"", fmt::format("[{}]", table), fresh});
    }
    *this = TomlText(contents());
}

std::string TomlText::contents() const {
    std::string text = byte_order_mark_;
    for (const std::string& line : lines_) text.append(line).append(line_end_);
    return text;
}

}  // namespace talus
