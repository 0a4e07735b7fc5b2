#pragma once

#include "options.hpp"

namespace cli {

talus::Status play(const Options& options);
talus::Status render(const Options& options);
talus::Status info(const Options& options);
talus::Status bench(const Options& options);

}  // namespace cli
