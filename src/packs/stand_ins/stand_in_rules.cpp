#include "packs/stand_ins/stand_in_rules.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/assets.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "packs/block_keys.hpp"

namespace talus {
namespace {

constexpr auto biome_paints = std::to_array<std::string_view>({"grass", "foliage", "water"});
constexpr auto block_paints = std::to_array<std::string_view>({"hue", "bark", "leaf", "clay"});

/// These are embedded, so a failure is a broken build and may throw.
TomlValue embedded_toml(const std::string& name) {
    const auto document = TomlDocument::parse(asset(name), name);
    if (!document) throw std::logic_error(document.error().message);
    return document->root();
}

/// What `read_block_keys` needs, for keys that name no file.
struct FilelessKeys {
    void read(BlockDesc& desc, const PackText::Entry& entry) {
        read_block_keys(desc, entry, "", values, models);
    }

    PackWarnings warnings{"assets", "stand-ins"};
    PackValues values{warnings};
    PackFiles files;
    PackText text{TomlValue{}, values};
    TextureSet no_textures;
    PackTextures textures{files, text, no_textures, Texture::Origin::pack, warnings};
    PackModels models{files, textures, warnings};
};

/// For a name that says nothing of its colour: one of a few muted ones, the same every time.
std::string hue_by_chance(std::string_view name) {
    constexpr std::array hues{"#8d8a84", "#9a8f7c", "#7f8790", "#857c74", "#7d877a", "#918488"};
    std::uint64_t hash = 0;
    for (const char c : name) hash = mix64(hash + static_cast<unsigned char>(c));
    return hues[hash % hues.size()];
}

}  // namespace

WordPattern::WordPattern(std::string_view text) {
    for (const std::string_view run : split(text, "|")) {
        const bool starts = run.starts_with('^');
        const bool ends = run.ends_with('$');
        runs_.push_back(
            fmt::format("{}_{}_{}", starts ? "^" : "", split(run, "^$")[0], ends ? "$" : ""));
    }
}

bool WordPattern::matches(std::string_view words) const {
    return std::ranges::any_of(
        runs_, [&](const std::string& run) { return words.find(run) != std::string_view::npos; });
}

std::string WordPattern::words_of(std::string_view name) {
    return fmt::format("^_{}_$", fmt::join(split(lower_case(name), "_/.-+"), "_"));
}

const StandInRules& StandInRules::get() {
    static const StandInRules rules;
    return rules;
}

StandInRules::StandInRules() : root_(embedded_toml("stand_ins.toml")) {
    FilelessKeys reader;
    for (const char* file : {"extras.toml", "stand_in_forms.toml"}) {
        for (PackText::Entry& entry : PackText(embedded_toml(file), reader.values).blocks)
            forms_[entry.name] = std::move(entry);
    }
    for (const TomlValue& given : table("rules").items) {
        Rule& rule = rules_.emplace_back(Rule{WordPattern(given.key)});
        for (const TomlValue& key : given.items) {
            if (key.key == "form") {
                rule.form = key.text;
            } else if (key.key == "borrows_textures") {
                rule.borrows_textures = true;
            } else if (std::ranges::count(block_paints, key.key) > 0) {
                rule.paints[key.key] = key.text;
            } else {
                rule.keys.settings.push_back(key);
            }
        }
    }
    for (const TomlValue& given : table("tints").items) {
        Tint& tint = tints_.emplace_back(Tint{tints_.empty() ? "" : "@" + given.key,
                                              WordPattern(given.find("biomes")->text),
                                              PackValues::whole_numbers(*given.find("ids"), 255)});
        for (const std::string_view paint : biome_paints) {
            const TomlValue* own = given.find(paint);
            tint.paints[std::string(paint)] =
                own != nullptr ? own->text : tints_.front().paints.at(std::string(paint));
        }
    }
}

std::vector<const StandInRules::Rule*> StandInRules::rules_for(std::string_view name) const {
    const std::string words = WordPattern::words_of(name);
    std::vector<const Rule*> found;
    for (const Rule& rule : rules_) {
        if (!rule.pattern.matches(words)) continue;
        if (!rule.form.empty() && !rule.borrows_textures)
            std::erase_if(found, [](const Rule* old) { return !old->form.empty(); });
        found.push_back(&rule);
    }
    return found;
}

std::vector<const PackText::Entry*> StandInRules::lineage(std::string form) const {
    std::vector<const PackText::Entry*> entries;
    while (!form.empty()) {
        const PackText::Entry& entry = forms_.at(form);
        entries.insert(entries.begin(), &entry);
        const TomlValue* like = entry.find("like");
        form = like == nullptr ? "" : like->text;
    }
    return entries;
}

StandInRecipe StandInRules::recipe(std::string_view name, BiomeTint tint) const {
    const std::vector<const Rule*> rules = rules_for(name);
    StandInRecipe made;
    Paints paints = tints_[tint].paints;
    paints.insert(
        {{"hue", hue_by_chance(name)}, {"bark", "hue"}, {"clay", "hue"}, {"leaf", "foliage"}});
    for (const Rule* rule : rules) {
        for (const auto& [paint, colour] : rule->paints) paints[paint] = colour;
        if (!rule->form.empty()) made.form = rule->form;
        made.is_known =
            made.is_known || !rule->form.empty() || rule->keys.find("textures") != nullptr;
    }

    FilelessKeys reader;
    for (const PackText::Entry* entry : lineage(made.form)) reader.read(made.desc, *entry);
    for (const Rule* rule : rules) reader.read(made.desc, rule->keys);
    made.mistakes = reader.warnings.take();
    if (made.desc.textures.all.empty()) made.desc.textures.all = "smooth_stone#";

    // A paint is a colour, or the name of another paint.
    const auto colour_of = [&](std::string_view paint) {
        for (auto next = paints.find(paint); next != paints.end(); next = paints.find(paint)) {
            const bool is_biomes = std::ranges::count(biome_paints, paint) > 0;
            made.is_tinted = made.is_tinted || is_biomes;
            const bool is_foliage = is_biomes || paint == "leaf";
            paint = next->second;
            if (is_foliage) made.tint = parse_colour(paint).value_or(made.tint);
        }
        return std::string(paint.substr(paint.starts_with('#') ? 1 : 0));
    };
    const Colour hue = parse_colour("#" + colour_of("hue")).value_or(no_tint);
    if (!made.is_tinted) made.tint = hue;
    if (made.desc.style == BlockStyle::translucent && !made.desc.liquid) made.desc.colour = hue;
    for_each_texture_name(made.desc, [&](std::string& texture) {
        std::vector<std::string> layers;
        for (const std::string_view layer : split(texture, "+")) {
            const std::size_t mark = std::min(layer.find('#'), layer.size());
            layers.emplace_back(layer.substr(0, mark + 1));
            if (mark < layer.size())
                layers.back() += colour_of(layer.ends_with('#') ? "hue" : layer.substr(mark + 1));
        }
        texture = fmt::to_string(fmt::join(layers, "+"));
    });
    return made;
}

bool StandInRules::is_tinted(std::string_view name) const {
    constexpr std::size_t most_kept = 1 << 14;
    const std::scoped_lock lock(mutex_);
    if (const auto known = tinted_.find(name); known != tinted_.end()) return known->second;
    if (tinted_.size() == most_kept) tinted_.clear();
    return tinted_[std::string(name)] = recipe(name).is_tinted;
}

BiomeTint StandInRules::tint_of_biome(std::string_view biome) const {
    const std::string words = WordPattern::words_of(biome.substr(biome.find(':') + 1));
    for (std::size_t tint = tints_.size() - 1; tint > 0; --tint) {
        if (tints_[tint].biomes.matches(words)) return static_cast<BiomeTint>(tint);
    }
    return 0;
}

BiomeTint StandInRules::tint_of_number(int biome) const {
    const auto found = std::ranges::find_if(
        tints_, [&](const Tint& tint) { return std::ranges::count(tint.numbers, biome) > 0; });
    return static_cast<BiomeTint>(found == tints_.end() ? 0 : found - tints_.begin());
}

BiomeTint StandInRules::tint_named(std::string_view name) const {
    const auto found = std::ranges::find(tints_, fmt::format("@{}", name), &Tint::suffix);
    return static_cast<BiomeTint>(found == tints_.end() ? 0 : found - tints_.begin());
}

std::string_view StandInRules::tint_suffix(BiomeTint tint) const {
    return tints_[tint < tints_.size() ? tint : 0].suffix;
}

}  // namespace talus
