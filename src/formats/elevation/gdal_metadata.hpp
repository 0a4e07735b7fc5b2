// What GDAL records about a file's first band beyond the format's own fields.
#pragma once

#include "formats/elevation/georeference.hpp"

namespace talus {

/// NaN for the marks that are not finite, which are voids in any case.
std::optional<double> parse_no_data(std::string_view text);

/// The scale, offset and unit in the XML of a TIFF's GDAL_METADATA tag.
void read_gdal_metadata(std::string_view xml, Georeference& reference);

/// Whatever `FILE.aux.xml` states, if there is one. As in GDAL, it overrules the file.
void read_gdal_sidecar(const std::filesystem::path& file, Georeference& reference);

/// Empty if there is no such file, or it is too long to be a description.
std::string read_sidecar_text(const std::filesystem::path& file);

}  // namespace talus
