#pragma once

#include <functional>
#include <memory>
#include <talus/types.hpp>

namespace talus::net {

/// Answers any HTTP request on loopback with metrics in Prometheus's text format.
class MetricsEndpoint {
public:
    [[nodiscard]] static Result<std::unique_ptr<MetricsEndpoint>> listen(
        std::uint16_t port, std::function<std::string()> text);
    MetricsEndpoint();
    MetricsEndpoint(const MetricsEndpoint&) = delete;
    MetricsEndpoint& operator=(const MetricsEndpoint&) = delete;
    ~MetricsEndpoint();

    /// Does what is ready, on this thread, and never waits.
    void poll();
    [[nodiscard]] std::uint16_t port() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace talus::net
