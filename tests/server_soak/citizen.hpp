// One client of the server's soak, with its own record of what it has built.
#pragma once

#include <map>
#include <talus/net/connection.hpp>

#include "net/client/uplink.hpp"
#include "sandbox/rules/messages.hpp"
#include "support/testing.hpp"

namespace talus {

/// Where one client builds.
struct Estate {
    Box plot;
    Box common;  ///< Its whole town builds here, in an order that only the server knows.
    bool is_resident = false;  ///< It keeps one connection throughout.
};

/// It is a client's own protocol code and replica, but makes no land.
class Citizen {
public:
    Citizen(ConnectionDesc desc, const Estate& estate, unsigned seed);
    Citizen(const Citizen&) = delete;
    Citizen& operator=(const Citizen&) = delete;
    ~Citizen() { drop(); }

    /// Three ticks of its life. While `is_winding_down` it only finishes what it has begun.
    void act(bool is_winding_down);
    /// Closes its socket without a word.
    void drop();
    /// Whether the server has confirmed all that it has asked for.
    [[nodiscard]] bool is_settled() const { return !work_; }
    /// Throws, naming the first block of its plot that is not as it built it.
    void check_plot(World& world) const;

    [[nodiscard]] const ConnectionDesc& desc() const { return desc_; }
    [[nodiscard]] bool is_resident() const { return estate_.is_resident; }
    int joins = 0, builds = 0, refusals = 0;

private:
    struct Work {
        Box box;
        std::string block;
        std::uint64_t sequence = 0;  ///< 0 until it has been sent on this link.
    };

    void take_arrivals();
    void add_work(std::vector<Command>& commands);
    void add_play(std::vector<Command>& commands);

    ConnectionDesc desc_;
    Estate estate_;
    Random random_;
    std::map<std::array<int, 3>, std::string> model_;
    std::optional<Work> work_;
    std::optional<net::Transport> transport_;
    std::unique_ptr<net::Uplink> uplink_;
    std::optional<Avatar> self_;
    int admissions_ = 0, turns_away_ = 0;
    std::uint64_t sequence_ = 0;
    double yaw_ = 0;
};

}  // namespace talus
