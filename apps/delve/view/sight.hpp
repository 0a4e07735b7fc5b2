#pragma once

#include "rules/messages.hpp"

namespace delve {

/// All that the view knows of the run, from the last snapshot.
struct Sight : Outlook {
    talus::Character body;
    double hour = 0;
};

}  // namespace delve
