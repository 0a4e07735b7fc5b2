#pragma once

#include <talus/net/connection.hpp>

namespace sandbox {

/// What this program tells any server that it joins: its game, and the models that it has already.
talus::ConnectionDesc joining(talus::Purpose purpose = talus::Purpose::play);

}  // namespace sandbox
