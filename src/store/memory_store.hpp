#pragma once

#include <mutex>

#include "store/store.hpp"

namespace talus {

/// A store that lasts as long as the object does.
class MemoryStore final : public Store {
public:
    [[nodiscard]] std::string name() const override { return "the world in memory"; }
    [[nodiscard]] bool is_writable() const override { return true; }

    [[nodiscard]] Result<EncodedColumn> read(NodeKey key) const override;
    [[nodiscard]] Result<NodeSummary> read_summary(NodeKey key) const override;
    [[nodiscard]] Result<EncodedSections> read_sections(NodeKey key, Range range) const override;
    [[nodiscard]] Result<Listing<NodeKey>> columns(int lod) const override;
    [[nodiscard]] Result<bool> has_columns() const override;
    [[nodiscard]] Result<std::optional<std::string>> read_record(
        std::string_view key) const override;
    [[nodiscard]] Result<Listing<std::string>> record_keys(std::string_view prefix) const override;

    [[nodiscard]] Status write(const EncodedBatch& batch) override;

private:
    mutable std::mutex mutex_;
    std::map<NodeKey, EncodedColumn> columns_;
    Records records_;
};

}  // namespace talus
