// The tags that make a TIFF a map. They are read here because libgeotiff would register them with
// libtiff for the whole process.
#pragma once

#include <tiffio.h>

#include "formats/elevation/heightmap.hpp"

namespace talus {

/// All unknown, unless the file gives a believable size for its samples.
Geography geography_of(TIFF* tiff, Size size);

/// GDAL's mark for a void, if it is a number.
std::optional<double> no_data_of(TIFF* tiff);

}  // namespace talus
