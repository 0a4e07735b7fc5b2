#pragma once

#include <talus/generator.hpp>

struct Shrines final : talus::Generator {
    talus::Block marble{}, gem{};

    [[nodiscard]] std::string name() const override { return "shrines 1"; }

    talus::Status prepare(talus::World& world) override {
        marble = must(world.block("marble"));
        gem =
            must(world.add_block({.name = "gem", .colour = {255, 60, 160}, .light = {15, 5, 12}}));
        return {};
    }

    void generate(talus::Chunk& chunk) const override {
        using talus::BlockPos;
        if (chunk.cell_size() > 4) return;  // too far off to matter
        const talus::Box box = chunk.box();
        for (int z = box.min.z >> 6; z <= box.max.z >> 6; ++z) {
            for (int x = box.min.x >> 6; x <= box.max.x >> 6; ++x) {
                BlockPos at{x * 64 + 8, 0, z * 64 + 40};
                at.y = chunk.ground(at.x, at.z);
                chunk.fill({at - BlockPos{2, 4, 2}, at + BlockPos{3, 1, 3}}, marble);
                chunk.landmark({at + BlockPos{0, 4, 0}, at + BlockPos{1, 14, 1}}, marble);
                chunk.set(at + BlockPos{0, 2, 0}, gem);
            }
        }
    }
};
