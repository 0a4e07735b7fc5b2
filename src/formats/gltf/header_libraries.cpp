// TinyGLTF and stb_image, where they come only as headers.
#ifdef TALUS_COMPILES_HEADER_LIBRARIES
#define TINYGLTF_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <tiny_gltf.h>
#endif
