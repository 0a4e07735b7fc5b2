// The tags that make a TIFF a map. They are fetched here because libgeotiff would register them
// with libtiff for the whole process.
#pragma once

#include <tiffio.h>

#include "formats/elevation/georeference.hpp"

namespace talus {

/// Of the current image, read as GDAL reads it.
Georeference georeference_of(TIFF* tiff);

}  // namespace talus
