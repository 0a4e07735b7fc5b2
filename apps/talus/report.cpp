#include "report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
    Json operator()(std::int64_t number) const { return number; }
    Json operator()(std::uint64_t number) const { return number; }
    Json operator()(const std::vector<std::string>& texts) const { return texts; }
    Json operator()(double number) const { return std::round(number * 1000) / 1000; }
    Json operator()(Report::Exact exact) const {
        const bool is_whole =
            std::abs(exact.number) < 1e15 && exact.number == std::floor(exact.number);
        return is_whole ? Json(static_cast<std::int64_t>(exact.number)) : Json(exact.number);
    }
    Json operator()(const std::string& text) const { return text; }
    Json operator()(const std::vector<talus::ClipInfo>& clips) const {
        Json list = Json::array();
        for (const talus::ClipInfo& clip : clips)
            list.push_back({{"name", clip.name.empty() ? Json() : Json(clip.name)},
                            {"duration", std::round(clip.duration * 1e6) / 1e6}});
        return list;
    }
    Json operator()(talus::Vec3d point) const { return {point.x, point.y, point.z}; }
    Json operator()(talus::BlockPos triple) const { return {triple.x, triple.y, triple.z}; }
};

}  // namespace

void Report::print(bool as_json) const {
    Json object = Json::object();
    for (const auto& [key, value] : entries_) object[key] = std::visit(ToJson(), value);
    if (as_json) {
        fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
        return;
    }
    for (const auto& entry : object.items()) {
        const Json& value = entry.value();
        fmt::print("{:<27} {}\n", entry.key(),
                   value.is_string() ? value.get<std::string>() : value.dump());
    }
}

}  // namespace cli
