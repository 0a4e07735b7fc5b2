#pragma once

#include <deque>
#include <map>
#include <set>

#include "edit/commit.hpp"
#include "store/store.hpp"

namespace talus {

/// What must be taken from the mirror again.
struct StaleParts {
    std::map<NodeKey, Range> sections = {};  ///< A node's lamps go with it.
    std::set<NodeKey> columns = {};          ///< The data of their blocks.
    std::set<std::string> records = {};

    void add(NodeKey key, Range range);
    void add(const StaleParts& other);
};

/// A client's own writes, which lie over the server's word until it has answered them.
class Predictions {
public:
    static constexpr std::size_t max_blocks = 4'096, max_waiting = 1'024;

    /// Fails if it is too large, or too many wait. `add` then puts what it wrote in `stale`.
    [[nodiscard]] Status add(std::uint64_t link, std::uint64_t sequence, const Commit* commit,
                             RecordChanges records, StaleParts& stale);
    /// Drops those that have been answered, or were made for another link.
    void retire(std::uint64_t link, std::uint64_t acknowledged, StaleParts& stale);

    [[nodiscard]] bool touches(NodeKey key) const;
    void lay_over(SectionKey key, Section& section) const;
    void lay_over(NodeKey column, ColumnRecords& records) const;
    void lay_over(const std::string& key, std::optional<std::string>& value) const;

private:
    struct Prediction {
        std::uint64_t link, sequence;
        std::vector<SectionDelta> sections = {};
        std::vector<DataChange> data = {};
        RecordChanges records = {};
        StaleParts parts = {};
    };

    std::deque<Prediction> waiting_;
};

}  // namespace talus
