#include "formats/json/json_text.hpp"

#ifdef TALUS_HAS_JSON
#include <nlohmann/json.hpp>
#endif

#include "core/error.hpp"

namespace talus {

#ifdef TALUS_HAS_JSON

Result<std::string> json_line(std::string_view text) {
    using Json = nlohmann::ordered_json;
    constexpr int deepest = 64;
    bool is_too_deep = false;
    try {
        const Json value = Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
            is_too_deep = is_too_deep || depth > deepest;
            return !is_too_deep;
        });
        if (is_too_deep) return fail(ErrorCode::too_large, "JSON may nest up to {} deep", deepest);
        return value.dump();
    } catch (const Json::exception& error) {
        // What precedes the bracket is the library's own code for it.
        const std::string_view what = error.what();
        return fail("that is not JSON: {}", what.substr(what.find("] ") + 2));
    }
}

Result<std::string> json_line_or_string(std::string_view bytes) {
    if (auto line = json_line(bytes)) return line;
    return nlohmann::json(bytes).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

#else

Result<std::string> json_line(std::string_view /*text*/) {
    return fail(ErrorCode::unsupported,
                "this Talus was built without nlohmann/json, and so has no JSON");
}

Result<std::string> json_line_or_string(std::string_view bytes) {
    return json_line(bytes);
}

#endif

}  // namespace talus
