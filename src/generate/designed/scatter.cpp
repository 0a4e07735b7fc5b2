#include "generate/designed/scatter.hpp"

#include "core/hash.hpp"
#include "generate/ground.hpp"

namespace talus {

BlockPos PlacedStamp::foot_cell(int lod) const {
    return {foot.x >> lod, top_cell(foot.y - 1, lod) + 1, foot.z >> lod};
}

Stencil add_stencil(Points& points) {
    const int count = points.count;
    for (int i = 0; i < count; ++i) points.add(points.x[i] + 1, points.z[i]);
    for (int i = 0; i < count; ++i) points.add(points.x[i], points.z[i] + 1);
    return {count, count, 2 * count};
}

Scatter::Scatter(const LandDesign& design, std::size_t index, const Rivers* rivers)
    : design_(design.scatters[index]),
      seed_(derive_seed(design.seed, 100 + static_cast<std::uint32_t>(index))),
      gate_(design.graph, {design_.gate}, rivers),
      sites_(design.graph, LandDesign::site_fields(design_), rivers) {
    for (const ScatterDesign::Choice& choice : design_.choices) {
        for (const Stamp& stamp : choice.model->variants) reach_ = std::max(reach_, stamp.reach());
    }
}

void Scatter::find(const Box& box, std::vector<PlacedStamp>& found) const {
    const Box reach = grown(box, reach_);
    const int spacing = design_.spacing;
    const auto jitter = static_cast<std::uint32_t>(design_.jitter);
    Points places, passed;
    for (int z = floor_divide(reach.min.z, spacing); z * spacing < reach.max.z; ++z) {
        for (int x = floor_divide(reach.min.x, spacing); x * spacing < reach.max.x; ++x) {
            const std::uint32_t hash = hash_position(seed_, x, z);
            const BlockPos at{x * spacing + static_cast<int>((hash & 0xffff) * jitter >> 16),
                              box.min.y,
                              z * spacing + static_cast<int>((hash >> 16) * jitter >> 16)};
            if (reach.contains(at)) places.add(at.x, at.z);
            if (places.count < max_points) continue;
            pass_gate(places, passed, found);
            places.count = 0;
        }
    }
    pass_gate(places, passed, found);
    place(passed, found);
}

void Scatter::pass_gate(const Points& places, Points& passed,
                        std::vector<PlacedStamp>& found) const {
    if (places.count == 0) return;
    const FieldValues values = gate_.run(places, {}, 0);
    const Operand gate = values[design_.gate];
    for (int i = 0; i < places.count; ++i) {
        if (gate[i] > 0) passed.add(places.x[i], places.z[i]);
        if (passed.count == batch) place(passed, found);
    }
}

void Scatter::place(Points& places, std::vector<PlacedStamp>& found) const {
    if (places.count == 0) return;
    const Stencil stencil = add_stencil(places);
    const FieldValues values = sites_.run(places, stencil, 0);
    for (int i = 0; i < stencil.count; ++i) {
        const std::uint32_t hash = hash_position(mix(seed_), places.x[i], places.z[i]);
        float roll = unit_float(hash);
        for (const auto [model, chance] : design_.choices) {
            roll -= limited(values[chance][i], 0, 1);
            if (roll >= 0) continue;
            const std::uint32_t traits = mix(hash);
            const int ground = floor_within(values[design_.y][i], recipe_limits::height);
            const int turns = design_.turn ? floor_within(values[*design_.turn][i], 1000)
                                           : static_cast<int>(traits >> 30);
            const LandMaterial* tint = model->tint;
            found.push_back({&model->variants[(traits & 0xffff) % model->variants.size()],
                             {places.x[i], ground + 1, places.z[i]},
                             turns & 3,
                             tint != nullptr ? tint->ids[0] : air_id,
                             tint != nullptr ? tint->shaded(values, i) : air_id});
            break;
        }
    }
    places.count = 0;
}

std::optional<Scatter::Canopy> Scatter::canopy(const FieldValues& values, int point, BlockPos place,
                                               int lod) const {
    if (!(values[design_.gate][point] > 0)) return std::nullopt;
    const std::uint32_t hash = hash_position(seed_, place.x, place.z);
    const auto plot = static_cast<float>(design_.spacing * design_.spacing);
    float covered = 0, heaviest = 0;
    const ModelDesign* chosen = nullptr;
    std::uint32_t roll = hash;
    for (const auto [model, chance] : design_.choices) {
        const float likelihood = limited(values[chance][point], 0, 1);
        if (likelihood == 0) continue;
        const Stamp& typical = model->variants[model->variants.size() / 2];
        const float share = likelihood * static_cast<float>(typical.footprint()) / plot;
        covered += share;
        roll = mix(roll);
        const float weight = share * (0.05F + unit_float(roll) * unit_float(mix(roll)));
        if (weight <= heaviest) continue;
        heaviest = weight;
        chosen = model;
    }
    // A cell of many plots goes by their average, or the distance would be all speckle.
    const float spread =
        std::min(static_cast<float>(design_.spacing) / static_cast<float>(1 << lod), 0.8F);
    if (chosen == nullptr || covered <= 0.4F + spread * (unit_float(hash) - 0.5F))
        return std::nullopt;
    const Stamp& stamp = chosen->variants[(hash & 0xffff) % chosen->variants.size()];
    const LandMaterial* tint = chosen->tint;
    const bool is_tinted = tint != nullptr && tint->ids[0] == stamp.crown();
    return Canopy{is_tinted ? tint->shaded(values, point) : stamp.crown(),
                  stamp.layers(0).end * 3 / 4};
}

}  // namespace talus
