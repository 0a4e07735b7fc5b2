#include "formats/elevation/libtiff.hpp"

namespace talus {

const TiffFunctions& libtiff() {
    static const TiffFunctions functions(TALUS_TIFF_FILE, TALUS_TIFF_FOLDER);
    return functions;
}

}  // namespace talus
