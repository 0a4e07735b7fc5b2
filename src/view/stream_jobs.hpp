// The Streamer's two jobs. Each takes a snapshot when it is made, and finds its place again by key
// when it is delivered, since the place may have gone meanwhile.
#pragma once

#include "view/streamer.hpp"

namespace talus {

class Streamer::ColumnJob final : public Job {
public:
    ColumnJob(Streamer& streamer, ColumnSlot& slot, Range buried);

    void run() override;
    void deliver() override;
    void abandon() override;

private:
    /// False if it already has the latest.
    bool take_snapshots();
    void lay_edits_over();

    Streamer& streamer_;
    NodeKey key_;
    Ticket ticket_;
    Range buried_;
    EditSnapshot edits_, lamp_edits_;
    SharedColumn old_land_;

    std::shared_ptr<const Column> land_, cells_, lamps_;
    Status made_, edits_read_;
    int first_exposed_ = 0, unseen_top_ = 0, lift_ = 0;
    Range changed_;
};

class Streamer::MeshJob final : public Job {
public:
    MeshJob(Streamer& streamer, Node& node);

    void run() override;
    void deliver() override;
    void abandon() override;

private:
    Streamer& streamer_;
    NodeKey key_;
    Ticket ticket_;
    std::uint32_t revision_;
    Staleness stale_;
    const BlockKinds& kinds_;
    std::array<std::shared_ptr<const Column>, 9> columns_, lamps_;
    std::shared_ptr<const ColumnMesh> mesh_;
};

}  // namespace talus
