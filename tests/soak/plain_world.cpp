#include "soak/plain_world.hpp"

#include <fmt/format.h>

namespace talus {
namespace {

constexpr int site_side = 48;
/// Few enough that the world's own history has always kept them.
constexpr std::size_t steps_kept = 16;

}  // namespace

std::size_t PlainWorld::Site::index(BlockPos at) const {
    const auto [x, y, z] = at - box.min;
    return x + site_side * (z + std::size_t{site_side} * y);
}

PlainWorld::PlainWorld(World& world)
    : names_{"air",  "stone",    "water",  "glass",   "leaves", "sand",
             "lamp", "red_lamp", "bricks", "#2040c0", "poppy",  "log[axis=x]"},
      buildable_(static_cast<int>(names_.size())) {
    constexpr int edge = max_horizontal - site_side;
    for (const auto& [x, z] : {std::pair{-20, -20}, {130, 40}, {-5000, 32'750}, {edge, -edge}}) {
        const BlockPos corner{x, must(world.height(x, z)).value_or(0) - site_side / 2, z};
        Site site{{corner, corner + BlockPos{1, 1, 1} * site_side}, {}};
        site.cells.resize(static_cast<std::size_t>(volume(site.box)));
        for_each_cell(site.box,
                      [&](BlockPos at) { site[at] = index_of(world.name(must(world.get(at)))); });
        sites_.push_back(std::move(site));
    }
}

PlainWorld::Name PlainWorld::index_of(const std::string& name) {
    const auto index = std::ranges::find(names_, name) - names_.begin();
    if (index == std::ssize(names_)) names_.push_back(name);
    return static_cast<Name>(index);
}

const Box& PlainWorld::any_site(Random& random) const {
    return sites_[random.between(0, static_cast<int>(sites_.size()) - 1)].box;
}

void PlainWorld::edit(World& world, Random& random) {
    Site& site = *std::ranges::find(sites_, any_site(random), &Site::box);
    Site before = site;
    const auto name =
        static_cast<Name>(random.between(0, 2) == 0 ? 0 : random.between(0, buildable_ - 1));
    const Block block = must(world.block(names_[name]));
    const Box box = random.box_inside(site.box);
    switch (random.between(0, 4)) {
        case 0:
            must(world.set(box.min, block));
            site[box.min] = name;
            break;
        case 1:
            must(world.fill(box, block));
            for_each_cell(box, [&](BlockPos at) { site[at] = name; });
            break;
        case 2: {
            const Name old = site[box.min];
            must(world.replace(box, must(world.block(names_[old])), block));
            for_each_cell(box, [&](BlockPos at) { site[at] = site[at] == old ? name : site[at]; });
            break;
        }
        case 3: {
            const int radius = random.between(0, 12);
            const BlockPos centre = random.inside(grown(site.box, -radius));
            must(world.sphere(centre, radius, block));
            for_each_cell(site.box, [&](BlockPos at) {
                if (length(to_vec3d(at - centre)) <= radius) site[at] = name;
            });
            break;
        }
        default: {
            const BlockPos corner = random.inside(
                {site.box.min, site.box.max - (box.max - box.min) + BlockPos{1, 1, 1}});
            must(world.paste(must(world.copy(box)), corner));
            for_each_cell(box, [&](BlockPos at) { site[corner + (at - box.min)] = before[at]; });
        }
    }
    redone_from_.clear();
    undone_from_.push_back(std::move(before));
    if (undone_from_.size() > steps_kept) undone_from_.pop_front();
}

bool PlainWorld::step(World& world, Steps& from, Steps& to, Status (World::*take)()) {
    if (from.empty()) return false;
    must((world.*take)());
    std::swap(*std::ranges::find(sites_, from.back().box, &Site::box), from.back());
    to.push_back(std::move(from.back()));
    from.pop_back();
    return true;
}

std::size_t PlainWorld::compare(const World& world) const {
    std::size_t compared = 0;
    for (const Site& site : sites_) {
        for_each_cell(site.box, [&](BlockPos at) {
            const std::string found = world.name(must(world.get(at)));
            const std::string& expected = names_[site.cells[site.index(at)]];
            if (found != expected) {
                throw std::runtime_error(fmt::format("block {} {} {} is {}, and should be {}", at.x,
                                                     at.y, at.z, found, expected));
            }
        });
        compared += site.cells.size();
    }
    return compared;
}

}  // namespace talus
