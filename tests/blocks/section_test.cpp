#include "blocks/section.hpp"

#include "blocks/column.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

BlockId& at(DenseSection& cells, BlockPos p) {
    return cells[cell_index(p.x, p.y, p.z)];
}

void expect_holds(const Section& section, DenseSection& model) {
    DenseSection unpacked;
    section.unpack(unpacked);
    ASSERT_TRUE(unpacked == model);
    const Range varied = section.varied_layers();
    std::vector<bool> listed(1 << 16);
    section.for_each_id([&](BlockId id) { listed[id] = true; });
    int wrong = 0;
    for_each_cell(section_box, [&](BlockPos p) {
        const BlockId id = at(model, p);
        wrong += section.get(p) != id || !listed[id] ||
                 (p.y < varied.begin && id != section.floor()) ||
                 (p.y >= varied.end && id != section.ceiling());
    });
    ASSERT_EQ(wrong, 0);
}

TEST(Section, RandomWritesAndFillsMatchAnArray) {
    unsigned seed = 0;
    for (const int kinds : {2, 3, 5, 40, 255, 300, 65'536}) {
        SCOPED_TRACE(kinds);
        Random random(++seed);
        Section section(1);
        DenseSection model;
        model.fill(1);
        for (int round = 0; round < 24; ++round) {
            const Box box = random.box_inside(grown(section_box, 3));
            const Box part = intersection(box, section_box);
            const auto any_id = [&] { return static_cast<BlockId>(random.between(0, kinds - 1)); };
            if (round % 3 == 2) {
                const BlockId id = any_id();
                section.fill(box, id);
                for_each_cell(part, [&](BlockPos p) { at(model, p) = id; });
            } else if (!part.empty()) {
                for (int writes = 1 << random.between(0, 13); writes > 0; --writes) {
                    const BlockPos p = random.inside(part);
                    section.set(p, at(model, p) = any_id());
                }
            }
            ASSERT_NO_FATAL_FAILURE(expect_holds(section, model));
            EXPECT_TRUE(Section::pack(model) == section);
        }
    }
}

TEST(Section, HoldsADifferentBlockInEveryCell) {
    DenseSection model;
    Section section;
    for_each_cell(section_box, [&](BlockPos p) {
        section.set(p, at(model, p) = static_cast<BlockId>(2 * cell_index(p.x, p.y, p.z)));
    });
    expect_holds(section, model);
    expect_holds(Section::pack(model), model);
}

TEST(Section, WhatIsUniformCostsAlmostNothing) {
    Section section(7);
    EXPECT_EQ(section.heap_bytes(), 0);
    section.fill({{0, 0, 0}, {32, 16, 32}}, 9);
    EXPECT_LT(section.heap_bytes(), 140);
    section.fill({{0, 0, 0}, {32, 13, 32}}, 3);
    EXPECT_LT(section.heap_bytes(), 200);
    EXPECT_EQ(section.varied_layers(), (Range{13, 16}));
}

TEST(Section, ShrinksAgainWhenItBecomesSimple) {
    Random random(1);
    Section section;
    std::vector<BlockPos> written;
    for (int i = 0; i < 3000; ++i) {
        section.set(written.emplace_back(random.inside(section_box)),
                    static_cast<BlockId>(random.between(1, 9)));
    }
    Section filled = section;
    ASSERT_GT(section.heap_bytes(), 10'000);
    for (const BlockPos p : written) section.set(p, air_id);
    EXPECT_TRUE(section.is_all(air_id));

    filled.fill({{0, 0, 0}, {32, 16, 32}}, 4);
    filled.fill({{0, 16, 0}, {32, 32, 32}}, 4);
    EXPECT_TRUE(filled.is_all(4));
}

TEST(Section, CopiesAreIndependent) {
    Section original;
    original.set({1, 2, 3}, 5);
    Section copy = original;
    copy.set({1, 2, 3}, 6);
    EXPECT_EQ(original.get({1, 2, 3}), 5);
    EXPECT_FALSE(original == copy);
}

TEST(Column, MatchesAMapOfSections) {
    Random random(2);
    Column column(1);
    std::vector<BlockId> model(60, 1);
    for (int step = 0; step < 400; ++step) {
        const int y = random.between(-25, 25);
        const auto id = static_cast<BlockId>(random.between(0, 2));
        if (step % 40 == 0) {
            column.fill_from(y, id);
            std::fill(model.begin() + y + 30, model.end(), id);
        } else {
            column.put(y, Section(id));
            model[y + 30] = id;
        }
        std::size_t changes = 0;
        for (int i = 0; i < 60; ++i) {
            ASSERT_EQ(column.get({0, (i - 30) * section_size, 0}), model[i]);
            changes += i > 0 && model[i] != model[i - 1];
        }
        ASSERT_EQ(column.runs().size(), changes);
    }
}

}  // namespace
}  // namespace talus
