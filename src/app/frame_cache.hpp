#pragma once

#include <map>
#include <utility>

namespace talus {

/// Keeps each value for as long as every frame asks for it.
template <class Key, class Value>
class FrameCache {
public:
    /// The reference lasts until `end_frame`.
    template <class Make>
    const Value& get(const Key& key, Make make) {
        if (const auto found = now_.find(key); found != now_.end()) return found->second;
        if (auto kept = last_.extract(key)) return now_.insert(std::move(kept)).position->second;
        return now_.emplace(key, make()).first->second;
    }

    void end_frame() { last_ = std::exchange(now_, {}); }

private:
    std::map<Key, Value> now_, last_;
};

}  // namespace talus
