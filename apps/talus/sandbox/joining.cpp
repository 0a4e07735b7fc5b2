#include "sandbox/joining.hpp"

#include "figures/figures.hpp"

namespace sandbox {

talus::ConnectionDesc joining(talus::Purpose purpose) {
    talus::ConnectionDesc desc{.game = purpose == talus::Purpose::play ? "sandbox" : "",
                               .purpose = purpose};
    if (purpose != talus::Purpose::console) desc.models = figures::animal_models();
    return desc;
}

}  // namespace sandbox
