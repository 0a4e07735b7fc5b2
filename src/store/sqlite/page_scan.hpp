// Carving rows out of a database's pages, for when its b-trees cannot be followed.
#pragma once

#include <functional>

#include "store/sqlite/page_image.hpp"

namespace talus {

/// The values of a row in their order, apart by kind. No two tables of a world file that hold
/// different things have the same numbers of each.
struct RawRow {
    std::vector<std::int64_t> integers;
    std::vector<std::string_view> blobs;
};

/// Visits whatever has the form of a row, wherever it lies in a page that is in use. Much of that
/// is chance or left over, so checksums must decide. Rows that their page lists come before the
/// rest.
void carve_rows(const PageImage& image, const std::function<void(const RawRow&)>& visit);

}  // namespace talus
