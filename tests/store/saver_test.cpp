#include "store/saver.hpp"

#include <gtest/gtest.h>

namespace talus {
namespace {

TEST(Saver, EndsWhetherItsThreadIsStartingIdleOrGathering) {
    for (int round = 0; round < 600; ++round) {
        std::map<BlockId, std::string> written;
        Saver saver([&](const SaveBatch& batch) {
            written.insert(batch.block_names.begin(), batch.block_names.end());
            return Status{};
        });
        if (round % 3 == 0) continue;
        SaveBatch batch;
        batch.block_names[1] = "stone";
        batch.records["round"] = std::nullopt;
        saver.add(batch, 1);
        ASSERT_TRUE(saver.flush());
        ASSERT_EQ(written, batch.block_names);
        if (round % 3 == 2) saver.add(batch, 2);
    }
}

}  // namespace
}  // namespace talus
