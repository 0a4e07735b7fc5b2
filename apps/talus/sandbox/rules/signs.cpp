#include "sandbox/rules/signs.hpp"

#include <nlohmann/json.hpp>
#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {
namespace {

nlohmann::json object_at(const talus::World& world, talus::BlockPos position) {
    // Writing JSON recurses, so what is nested very deeply is left out.
    const auto is_shallow = [](int depth, auto /*event*/, nlohmann::json& /*value*/) {
        return depth < 64;
    };
    nlohmann::json data = nlohmann::json::parse(
        block_data(world, position).value_or(std::nullopt).value_or(""), is_shallow, false);
    return data.is_object() ? std::move(data) : nlohmann::json::object();
}

}  // namespace

bool is_sign(const talus::World& world, talus::Block block) {
    if (talus::BlockCatalog(world).has_tag(block, "sign")) return true;
    const std::string name = world.name(block);
    return name.substr(0, name.find('[')).ends_with("_sign");
}

std::string sign_text(const talus::World& world, talus::BlockPos position) {
    const nlohmann::json data = object_at(world, position);
    const auto text = data.find("text");
    if (text == data.end() || !text->is_string()) return {};
    return text->get<std::string>().substr(0, longest_sign);
}

talus::Status write_sign(talus::World& world, const WriteSign& sign) {
    if (sign.text.size() > longest_sign) return refusal("a sign holds up to 1,024 bytes");
    if (!is_sign(world, world.get(sign.position).value_or(talus::Block::air)))
        return refusal("there is no sign there");
    nlohmann::json data = object_at(world, sign.position);
    data["text"] = sign.text;
    return set_block_data(world, sign.position,
                          data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace sandbox
