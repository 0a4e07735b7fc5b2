#include <bit>
#include <talus/encoding.hpp>

namespace talus {

/// LEB128: seven bits to a byte, the lowest first.
void Encoder::put_varint(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

void Encoder::put_double(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(bits >> shift);
}

void Encoder::prefix_size(std::size_t start) {
    Encoder size;
    size.put_varint(bytes.size() - start);
    bytes.insert(start, size.bytes);
}

void Decoder::fail(const char* problem) {
    if (problem_ == nullptr) problem_ = problem;
    rest_ = {};
}

Status Decoder::finish() {
    if (!rest_.empty()) fail("there are bytes after its end");
    if (problem_ == nullptr) return {};
    return tl::unexpected(Error{std::string("it cannot be decoded: ") + problem_});
}

std::uint64_t Decoder::get_varint() {
    std::uint64_t number = 0;
    for (int shift = 0; !rest_.empty(); shift += 7) {
        const auto byte = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        require(shift < 63 || byte <= 1);
        number |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return number;
    }
    fail("it is cut short");
    return 0;
}

double Decoder::get_double() {
    if (rest_.size() < sizeof(double)) {
        fail("it is cut short");
        return 0;
    }
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < sizeof(double); ++at)
        bits |= std::uint64_t{static_cast<std::uint8_t>(rest_[at])} << (8 * at);
    rest_.remove_prefix(sizeof(double));
    return std::bit_cast<double>(bits);
}

std::size_t Decoder::get_count() {
    const std::uint64_t count = get_varint();
    if (count <= rest_.size()) return static_cast<std::size_t>(count);
    fail("it is cut short");
    return 0;
}

std::string_view Decoder::get_sized() {
    const std::size_t size = get_count();
    const std::string_view part = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return part;
}

}  // namespace talus
