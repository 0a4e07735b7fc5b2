#include "simulate/behaviours.hpp"

#include "core/error.hpp"

namespace talus {

void Behaviours::set(BlockId block, BlockBehaviour behaviour) {
    const std::size_t base = blocks_.type(block).base;
    by_base_.resize(std::max(by_base_.size(), base + 1));
    by_base_[base] = std::make_shared<const BlockBehaviour>(std::move(behaviour));
}

bool Behaviours::any_has(Hook hook) const {
    return std::ranges::any_of(
        by_base_, [&](const auto& behaviour) { return behaviour && *behaviour.*hook; });
}

Status Behaviours::call(Hook hook, BlockPos position, BlockId block, std::uint32_t editor) {
    if (!has(block, hook) || world_ == nullptr) return {};
    // The handler may replace itself.
    const std::shared_ptr<const BlockBehaviour> behaviour = by_base_[blocks_.type(block).base];
    BlockEvent event{*world_, position, static_cast<Block>(block), editor};
    if (hook == &BlockBehaviour::on_broken) event.lost_data = draft_.lost_data(position);

    constexpr int deepest = 64;
    const std::size_t savepoint = draft_.begin_savepoint();
    Status done;
    try {
        done = ++depth_ > deepest ? fail(ErrorCode::too_large, "handlers may nest {} deep", deepest)
                                  : (*behaviour.*hook)(event);
    } catch (const std::exception& thrown) {
        done = fail("{}", thrown.what());
    } catch (...) {
        done = fail("its handler threw");
    }
    --depth_;
    if (done) {
        draft_.release_savepoint();
        return done;
    }
    draft_.roll_back_to(savepoint);
    if (depth_ > 0) return done;
    return fail(done.error().code, "{} at {}, {}, {}: {}", bare_name(blocks_.type(block).name),
                position.x, position.y, position.z, done.error().message);
}

}  // namespace talus
