#pragma once

#include <atomic>
#include <future>

#include "entities/prop_graph.hpp"
#include "store/archive.hpp"

namespace talus {

/// Reads a world's saved props, once, into a graph that nobody has used yet. Call it on the world's
/// thread.
class PropLoader {
public:
    /// With no archive there is nothing to read.
    PropLoader(const Archive* archive, PropGraph& graph) : archive_(archive), graph_(graph) {}
    PropLoader(const PropLoader&) = delete;
    PropLoader& operator=(const PropLoader&) = delete;
    ~PropLoader() { cancel(); }

    /// Starts reading on a thread of its own, and fills the graph if that is done. It never waits.
    void poll();
    /// Returns the graph once it is filled.
    PropGraph& finish();
    /// Before the archive is closed. The graph stays empty unless it has been `reserved`.
    void close();
    /// Notes that something may ask for the graph after `close`.
    void reserve() { is_reserved_ = true; }

    [[nodiscard]] bool is_loading() const { return loading_.valid(); }
    /// Names a prop or a model that could not be read.
    [[nodiscard]] const Status& status() const { return status_; }

private:
    struct Loaded {
        PropGraph graph;
        Status status;
    };

    [[nodiscard]] Loaded load() const;
    void cancel();

    const Archive* archive_;  ///< Null once there is nothing left to read.
    PropGraph& graph_;
    Status status_;
    bool is_reserved_ = false;
    std::atomic<bool> is_cancelled_ = false;
    std::future<Loaded> loading_;
};

}  // namespace talus
