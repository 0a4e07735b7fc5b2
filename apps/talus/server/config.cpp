#include "server/config.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <cerrno>
#include <cmath>
#include <map>
#include <talus/files.hpp>
#include <talus/lines.hpp>

namespace server {
namespace {

namespace fs = std::filesystem;

std::string text_of_file(const fs::path& file) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
        std::fopen(file.string().c_str(), "rb"), std::fclose);
    if (!stream) throw std::runtime_error(": " + std::generic_category().message(errno));
    talus::LineReader lines(stream.get());
    std::string text;
    for (auto line = lines.next(); !line || *line; line = lines.next()) {
        if (!line || text.size() > 1 << 20)
            throw std::runtime_error(": " + (line ? "it is over 1 MiB" : line.error().message));
        text += **line + "\n";
    }
    return text;
}

/// One value of the file. Each reader throws if it is of the wrong kind.
struct Value {
    const toml::node& node;
    std::string key;
    fs::path folder;

    [[noreturn]] void refuse(std::string_view problem) const {
        throw std::runtime_error(
            fmt::format(", line {}: {} {}", node.source().begin.line, key, problem));
    }
    [[nodiscard]] std::string text() const {
        if (!node.is_string()) refuse("must be text in quotes");
        return *node.value<std::string>();
    }
    [[nodiscard]] fs::path path() const {
        const std::string typed = text();
        fs::path place(std::u8string(typed.begin(), typed.end()));
        if (talus::is_database_address(place)) return place;
        // One letter before the colon is a drive.
        if (const std::size_t scheme = typed.find(":/"); scheme > 1 && scheme < typed.find('/'))
            refuse("must be a path, or an address that starts with postgresql://");
        return folder / place;
    }
    [[nodiscard]] double number(double low, double high) const {
        const double value = node.is_number() ? node.value_or(low - 1) : low - 1;
        if (std::isnan(value) || value < low || value > high)
            refuse(fmt::format("must be a number from {} to {}", low, high));
        return value;
    }
    [[nodiscard]] int whole(int low, int high) const { return static_cast<int>(number(low, high)); }
};

using Reader = void (*)(Config&, const Value&);
const std::map<std::string_view, Reader> config_readers{
    {"world", [](Config& c, const Value& v) { c.world = v.path(); }},
    {"listen", [](Config& c, const Value& v) { c.server.listen = v.text(); }},
    {"public_host", [](Config& c, const Value& v) { c.server.public_host = v.text(); }},
    {"keys", [](Config& c, const Value& v) { c.server.keys = v.path(); }},
    {"max_players", [](Config& c, const Value& v) { c.server.max_players = v.whole(1, 100'000); }},
    {"metrics_port",
     [](Config& c, const Value& v) {
         c.server.metrics_port = static_cast<std::uint16_t>(v.whole(0, 65'535));
     }},
    {"unsaved_minutes",
     [](Config& c, const Value& v) {
         c.server.unsaved_limit = std::chrono::seconds(std::lround(60 * v.number(0, 10'000)));
     }},
    {"threads", [](Config& c, const Value& v) { c.workers = v.whole(0, 256); }},
    {"history_mib",
     [](Config& c, const Value& v) {
         c.history_bytes = static_cast<std::size_t>(v.whole(0, 4'096)) << 20;
     }},
    {"standby",
     [](Config& c, const Value& v) {
         if (!v.node.is_boolean()) v.refuse("must be true or false");
         c.standby = v.node.value_or(false);
     }},
    {"log",
     [](Config& c, const Value& v) {
         if (v.text() != "info" && v.text() != "warning")
             v.refuse(R"(must be "info" or "warning")");
         c.log_level = v.text() == "info" ? talus::LogLevel::info : talus::LogLevel::warning;
     }},
    {"mods",
     [](Config& c, const Value& v) {
         if (!v.node.is_array()) v.refuse("must be a list in brackets");
         for (const toml::node& item : *v.node.as_array())
             c.packs.push_back(Value{item, "a mod", v.folder}.path());
     }},
    {"backup.folder", [](Config& c, const Value& v) { c.backup_folder = v.path(); }},
    {"backup.minutes", [](Config& c, const Value& v) { c.backup_minutes = v.number(0.02, 1e6); }},
    {"backup.keep", [](Config& c, const Value& v) { c.backups_kept = v.whole(1, 10'000); }},
};

void read_table(Config& config, const toml::table& table, const std::string& prefix,
                const fs::path& folder) {
    for (const auto& [name, node] : table) {
        const Value value{node, prefix + std::string(name.str()), folder};
        if (const auto reader = config_readers.find(value.key); reader != config_readers.end()) {
            reader->second(config, value);
        } else if (node.is_table() && value.key == "backup") {
            read_table(config, *node.as_table(), "backup.", folder);
            if (config.backup_folder.empty()) value.refuse("needs a folder");
        } else {
            std::string known;
            for (const auto& [key, unused] : config_readers)
                known.append(known.empty() ? "" : ", ").append(key);
            value.refuse("is no setting: they are " + known);
        }
    }
}

}  // namespace

talus::Status Config::read(const fs::path& file) try {
    read_table(*this, toml::parse(text_of_file(file)), "", file.parent_path());
    return {};
} catch (const toml::parse_error& error) {
    return tl::unexpected(talus::Error{
        fmt::format("{}, line {}: this is not TOML, in which text goes between two quotes: {}",
                    talus::display_name(file), error.source().begin.line, error.description())});
} catch (const std::runtime_error& error) {
    return tl::unexpected(talus::Error{talus::display_name(file) + error.what()});
}

}  // namespace server
