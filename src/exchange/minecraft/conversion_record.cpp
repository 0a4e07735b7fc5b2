#include "exchange/minecraft/conversion_record.hpp"

#include <fmt/format.h>

#include <locale>
#include <sstream>

namespace talus {
namespace {

template <class Record, class Visit>
void for_each_number(Record& record, Visit visit) {
    visit(record.source);
    for (auto* number : {&record.last_tile.lod, &record.last_tile.x, &record.last_tile.z})
        visit(*number);
    visit(record.is_finished);
    visit(record.has_roof);
    auto& tally = record.tally;
    for (auto* count : {&tally.chunks, &tally.unfinished, &tally.damaged, &tally.blocks})
        visit(*count);
    for (auto* corner :
         {&tally.bounds.min, &tally.bounds.max, &record.overview.min, &record.overview.max}) {
        for (auto* number : {&corner->x, &corner->y, &corner->z}) visit(*number);
    }
}

}  // namespace

void ChunkTally::add(const ChunkTally& other) {
    chunks += other.chunks;
    unfinished += other.unfinished;
    damaged += other.damaged;
    blocks += other.blocks;
    bounds = enclosing(bounds, other.bounds);
}

std::string ConversionRecord::text() const {
    std::string numbers;
    for_each_number(*this, [&](auto number) { numbers += fmt::format("{:d}\n", number); });
    return numbers;
}

std::optional<ConversionRecord> ConversionRecord::parse(const std::string& text) {
    ConversionRecord record;
    std::istringstream numbers(text);
    numbers.imbue(std::locale::classic());
    for_each_number(record, [&](auto& number) { numbers >> number; });
    const bool is_sound = !numbers.fail() && contains(world_box, record.overview) &&
                          world_box.contains({record.last_tile.x, 0, record.last_tile.z});
    return is_sound ? std::optional(record) : std::nullopt;
}

}  // namespace talus
