// libtiff is loaded on first use. Debian's brings libjbig, whose GPL would otherwise bind every
// game.
#pragma once

#include <tiffio.h>

#include "core/shared_library.hpp"

namespace talus {

struct TiffFunctions : LibraryFunctions {
    using LibraryFunctions::LibraryFunctions;

    TALUS_FROM_LIBRARY(TIFFClientdata);
    TALUS_FROM_LIBRARY(TIFFClose);
    TALUS_FROM_LIBRARY(TIFFComputeStrip);
    TALUS_FROM_LIBRARY(TIFFComputeTile);
    TALUS_FROM_LIBRARY(TIFFFieldDataType);
    TALUS_FROM_LIBRARY(TIFFFieldPassCount);
    TALUS_FROM_LIBRARY(TIFFFieldReadCount);
    TALUS_FROM_LIBRARY(TIFFFindField);
    TALUS_FROM_LIBRARY(TIFFGetField);
    TALUS_FROM_LIBRARY(TIFFGetFieldDefaulted);
    TALUS_FROM_LIBRARY(TIFFGetSizeProc);
    TALUS_FROM_LIBRARY(TIFFGetStrileByteCount);
    TALUS_FROM_LIBRARY(TIFFGetStrileOffset);
    TALUS_FROM_LIBRARY(TIFFIsCODECConfigured);
    TALUS_FROM_LIBRARY(TIFFIsTiled);
    TALUS_FROM_LIBRARY(TIFFLastDirectory);
    TALUS_FROM_LIBRARY(TIFFNumberOfStrips);
    TALUS_FROM_LIBRARY(TIFFNumberOfTiles);
    TALUS_FROM_LIBRARY(TIFFOpenOptionsAlloc);
    TALUS_FROM_LIBRARY(TIFFOpenOptionsFree);
    TALUS_FROM_LIBRARY(TIFFOpenOptionsSetErrorHandlerExtR);
    TALUS_FROM_LIBRARY(TIFFOpenOptionsSetMaxSingleMemAlloc);
    TALUS_FROM_LIBRARY(TIFFOpenOptionsSetWarningHandlerExtR);
    TALUS_FROM_LIBRARY(TIFFReadDirectory);
    TALUS_FROM_LIBRARY(TIFFReadScanline);
    TALUS_FROM_LIBRARY(TIFFReadTile);
    TALUS_FROM_LIBRARY(TIFFScanlineSize64);
    TALUS_FROM_LIBRARY(TIFFTileSize64);
#ifdef _WIN32
    TALUS_FROM_LIBRARY(TIFFOpenWExt);
#else
    TALUS_FROM_LIBRARY(TIFFOpenExt);
#endif
};

/// Call none of them unless its `problem` is empty.
const TiffFunctions& libtiff();

}  // namespace talus
