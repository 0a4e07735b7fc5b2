#pragma once

#include "options.hpp"

namespace cli {

talus::Status play(const Options& options);
talus::Status render(const Options& options);
talus::Status info(const Options& options);
talus::Status bench(const Options& options);
talus::Status selftest(const Options& options);
talus::Status mod(const Options& options);
talus::Status package(const Options& options);
talus::Status create(const Options& options);
talus::Status edit(const Options& options);
talus::Status serve(const Options& options);
talus::Status check(const Options& options);
talus::Status backup(const Options& options);
talus::Status import_model(const Options& options);
talus::Status export_box(const Options& options);

/// Loads the source and the packs as mods, and fails on the first mistake in any.
talus::Status check_mods(const Options& options);

}  // namespace cli
