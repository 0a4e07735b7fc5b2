#include "server_soak/citizen.hpp"

#include <fmt/format.h>

namespace talus {
namespace {

constexpr int turns_a_second = 20, ticks_a_turn = 3;
constexpr std::array materials{"air", "air", "stone", "bricks", "glass", "lamp", "planks", "log"};

void for_each_cell(const Box& box, const auto& visit) {
    for (int y = box.min.y; y < box.max.y; ++y) {
        for (int z = box.min.z; z < box.max.z; ++z) {
            for (int x = box.min.x; x < box.max.x; ++x) visit(x, y, z);
        }
    }
}

}  // namespace

Citizen::Citizen(ConnectionDesc desc, const Estate& estate, unsigned seed)
    : desc_(std::move(desc)), estate_(estate), random_(seed) {
    turns_away_ = random_.between(0, 2 * turns_a_second);
}

void Citizen::drop() {
    if (transport_) transport_->stop();
    uplink_.reset();
    transport_.reset();
    self_.reset();
    admissions_ = 0;
    turns_away_ = random_.between(0, 2) * random_.between(0, 5 * turns_a_second);
}

void Citizen::take_arrivals() {
    const net::Uplink::Arrivals arrivals = uplink_->take();
    if (std::exchange(admissions_, arrivals.admissions) != admissions_) {
        ++joins;
        sequence_ = 0;
        self_.reset();
        // It may or may not have been done. Doing it twice comes to the same.
        if (work_) work_->sequence = 0;
    }
    for (const Message& event : arrivals.events) {
        if (!event.as<Notice>() || !work_) continue;
        ++refusals;
        work_->sequence = 0;
    }
    if (arrivals.snapshots.empty()) return;
    const GameSnapshot& newest = arrivals.snapshots.back().own;
    self_ = newest.self.avatar;
    if (!work_ || work_->sequence == 0 || newest.acknowledged < work_->sequence) return;
    for_each_cell(work_->box, [&](int x, int y, int z) { model_[{x, y, z}] = work_->block; });
    work_.reset();
    ++builds;
}

void Citizen::add_work(std::vector<Command>& commands) {
    if (!work_ || work_->sequence != 0) return;
    const bool clears = work_->block == "air";
    if (!clears) commands.push_back({++sequence_, Message::of(sandbox::TakeItem{work_->block})});
    commands.push_back({++sequence_, Message::of(sandbox::Fill{work_->box, clears})});
    work_->sequence = sequence_;
}

void Citizen::add_play(std::vector<Command>& commands) {
    const auto add = [&](const auto& command) {
        commands.push_back({++sequence_, Message::of(command)});
    };
    const auto about_every = [&](int seconds) {
        return random_.between(1, seconds * turns_a_second) == 1;
    };
    if (about_every(1)) yaw_ = random_.real(0, 360);
    if (about_every(1))
        add(sandbox::Dig{{self_->body.eye(), Camera{.yaw = yaw_, .pitch = -10}.forward()}});
    if (about_every(20)) add(Say{"/shove"});
    if (about_every(120)) add(Say{"Hello"});
    if (about_every(20))
        add(sandbox::Fill{random_.box_inside(estate_.common), random_.between(0, 2) == 0});
    if (!work_ && about_every(3)) {
        work_ = {random_.box_inside(estate_.plot),
                 materials.at(random_.between(0, materials.size() - 1))};
    }
}

void Citizen::act(bool is_winding_down) {
    if (!uplink_) {
        if (turns_away_-- > 0) return;
        uplink_ = must(net::Uplink::start(transport_.emplace(), desc_));
    }
    take_arrivals();
    // It has been kicked.
    if (!uplink_->alive()) return drop();
    if (!self_) return;
    uplink_->replica()->watch({.position = self_->body.eye(), .distance = 4'096});
    std::vector<Command> commands;
    if (!is_winding_down) add_play(commands);
    add_work(commands);
    for (int tick = 0; tick < ticks_a_turn; ++tick)
        commands.push_back({++sequence_, Message::of(Movement{{.forward = 1, .yaw = yaw_}})});
    uplink_->send(commands, admissions_);
    // Often with its work on the way.
    const int odds = work_ ? 60 : 120 * turns_a_second;
    if (!is_winding_down && !is_resident() && random_.between(1, odds) == 1) drop();
}

void Citizen::check_plot(World& world) const {
    for_each_cell(estate_.plot, [&](int x, int y, int z) {
        const auto built = model_.find({x, y, z});
        const std::string expected = built == model_.end() ? "air" : built->second;
        if (const Block found = must(world.get({x, y, z})); found != must(world.block(expected))) {
            throw std::runtime_error(fmt::format("{} built {} at {} {} {}, but it is {}",
                                                 desc_.name, expected, x, y, z, world.name(found)));
        }
    });
}

}  // namespace talus
