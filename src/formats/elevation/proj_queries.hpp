// The only code that calls libgeotiff and PROJ. Where they are missing, it fails and says so.
#pragma once

#include "formats/elevation/crs.hpp"

namespace talus {

Result<Crs> ask_proj_about_crs(const CrsDefinition& definition, std::span<const MapPoint> points);

/// `name` is in lower case.
Result<std::optional<double>> ask_proj_about_unit(const std::string& name);

}  // namespace talus
