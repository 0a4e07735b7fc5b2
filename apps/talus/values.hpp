// The values of options, as people type them.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <talus/heightmap.hpp>

namespace cli {

talus::Result<std::filesystem::path> parse_path(const std::string& text);
talus::Result<std::string> parse_preset(const std::string& text);
talus::Result<std::uint64_t> parse_seed(const std::string& text);
talus::Result<talus::Vec3d> parse_point(const std::string& text);
talus::Result<talus::Size> parse_size(const std::string& text);
talus::Result<talus::BlockPos> parse_block(const std::string& text);
talus::Result<talus::Box> parse_box(const std::string& text);
talus::Result<talus::HeightEncoding> parse_encoding(const std::string& text);
talus::Result<talus::RawType> parse_raw_type(const std::string& text);
talus::Result<std::endian> parse_byte_order(const std::string& text);
/// Another ending is more likely a slip that would destroy some other file.
talus::Result<std::filesystem::path> parse_output_picture(const std::string& text);
talus::Result<std::filesystem::path> parse_output_model(const std::string& text);

template <class T>
using Parser = std::function<talus::Result<T>(const std::string&)>;
Parser<double> number_from(double low, double high);
Parser<int> integer_from(int low, int high);

}  // namespace cli
