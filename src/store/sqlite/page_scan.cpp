#include "store/sqlite/page_scan.hpp"

#include <array>
#include <optional>
#include <set>

namespace talus {
namespace {

/// Takes one of SQLite's variable-length integers off the front.
std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (int length = 1; !bytes.empty(); ++length) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        if (length == 9) return number << 8 | byte;
        number = number << 7 | (byte & 0x7fU);
        if (byte < 0x80) return number;
    }
    return std::nullopt;
}

constexpr std::uint64_t serial_zero = 8, serial_one = 9, first_serial_blob = 12;

bool is_integer_serial(std::uint64_t type) {
    return (type >= 1 && type <= 6) || type == serial_zero || type == serial_one;
}

std::size_t size_of_serial(std::uint64_t type) {
    constexpr std::array<std::size_t, first_serial_blob> sizes{0, 1, 2, 3, 4, 6, 8};
    return type < first_serial_blob ? sizes.at(type) : (type - first_serial_blob) / 2;
}

/// The header of a row that could be one of ours: three to six values, of which the last is a
/// checksum.
struct RowHeader {
    std::array<std::uint64_t, 6> types{};
    std::size_t count = 0, size = 0, payload = 0;

    /// The first byte is the header's size.
    static bool may_start_with(char byte) { return byte >= 4 && byte <= 20; }

    static std::optional<RowHeader> parse(std::string_view bytes) {
        constexpr std::uint64_t longest_blob = 2'000'000'013;
        RowHeader header{.size = static_cast<std::uint8_t>(bytes.front())};
        if (!may_start_with(bytes.front()) || header.size > bytes.size()) return std::nullopt;
        header.payload = header.size;
        for (std::string_view types = bytes.substr(1, header.size - 1); !types.empty();) {
            const std::uint64_t type = take_varint(types).value_or(0);
            if (header.count == header.types.size() || type > longest_blob ||
                (type < first_serial_blob && !is_integer_serial(type)))
                return std::nullopt;
            header.types.at(header.count++) = type;
            header.payload += size_of_serial(type);
        }
        if (header.count < 3 || !is_integer_serial(header.types.at(header.count - 1)))
            return std::nullopt;
        return header;
    }

    [[nodiscard]] RawRow row_from(std::string_view bytes) const {
        RawRow row;
        bytes.remove_prefix(size);
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t type = types.at(i);
            const std::string_view value = bytes.substr(0, size_of_serial(type));
            bytes.remove_prefix(value.size());
            if (type >= first_serial_blob) {
                row.blobs.push_back(value);
            } else if (value.empty()) {
                row.integers.push_back(type == serial_one ? 1 : 0);
            } else {
                const std::size_t spare = 64 - 8 * value.size();
                row.integers.push_back(static_cast<std::int64_t>(big_endian(value) << spare) >>
                                       spare);
            }
        }
        return row;
    }
};

/// Where the rows start that a b-tree page lists.
std::set<std::size_t> listed_rows(std::string_view page) {
    constexpr char interior_index = 2;
    constexpr char leaf_index = 10;
    constexpr char leaf_table = 13;
    std::set<std::size_t> starts;
    const char type = page.front();
    if (type != interior_index && type != leaf_index && type != leaf_table) return starts;
    std::string_view pointers =
        page.substr(type == interior_index ? 12 : 8, 2 * big_endian(page.substr(3, 2)));
    for (; pointers.size() >= 2; pointers.remove_prefix(2)) {
        const std::size_t at = big_endian(pointers.substr(0, 2)) + (type == interior_index ? 4 : 0);
        std::string_view cell = page.substr(std::min(at, page.size()));
        if (take_varint(cell) && (type != leaf_table || take_varint(cell)))
            starts.insert(page.size() - cell.size());
    }
    return starts;
}

/// The pages on the freelist, which hold only what has been deleted. Empty unless the list is
/// sound.
std::set<std::uint64_t> free_pages(const PageImage& image) {
    const std::string first = image.page(1);
    std::set<std::uint64_t> pages;
    for (std::uint64_t trunk = big_endian(first.substr(32, 4));
         trunk != 0 && trunk <= image.page_count() && pages.insert(trunk).second;) {
        const std::string page = image.page(static_cast<std::uint32_t>(trunk));
        const std::size_t leaves =
            std::min<std::size_t>(big_endian(page.substr(4, 4)), page.size() / 4 - 2);
        for (std::size_t leaf = 0; leaf < leaves; ++leaf)
            pages.insert(big_endian(page.substr(8 + 4 * leaf, 4)));
        trunk = big_endian(page.substr(0, 4));
    }
    if (pages.size() != big_endian(first.substr(36, 4))) pages.clear();
    return pages;
}

/// How likely a row is to be current, by what its page says of it.
enum class Standing : std::uint8_t { listed, unknown, left_over };

class RowCarver {
public:
    RowCarver(const PageImage& image, const std::function<void(const RawRow&)>& visit)
        : image_(image), visit_(visit), overflow_budget_(std::size_t{16} * image.page_count()) {}

    void search(std::string_view page, Standing wanted) {
        const std::set<std::size_t> starts = listed_rows(page);
        if (starts.empty() != (wanted == Standing::unknown)) return;
        for (std::size_t at = 0; at < page.size(); ++at) {
            if (RowHeader::may_start_with(page[at]) &&
                starts.contains(at) == (wanted == Standing::listed))
                try_row(page.substr(at));
        }
    }

private:
    /// Visits the row whose header starts these bytes of a page, if there is one.
    void try_row(std::string_view bytes) {
        const auto header = RowHeader::parse(bytes);
        if (!header) return;
        const std::size_t local = local_size(*header);
        if (local == header->payload) {
            if (local <= bytes.size()) visit_(header->row_from(bytes));
            return;
        }
        if (local + 4 > bytes.size()) return;
        std::string payload(bytes.substr(0, local));
        for (std::uint64_t next = big_endian(bytes.substr(local, 4));
             payload.size() < header->payload; --overflow_budget_) {
            if (next == 0 || next > image_.page_count() || overflow_budget_ == 0) return;
            const std::string page = image_.page(static_cast<std::uint32_t>(next));
            payload.append(page, 4, header->payload - payload.size());
            next = big_endian(page.substr(0, 4));
        }
        visit_(header->row_from(payload));
    }

    /// How much of a row lies in its own page. Only our tables of three columns have row ids.
    [[nodiscard]] std::size_t local_size(const RowHeader& header) const {
        const std::size_t usable = image_.page_size();
        const std::size_t most = header.count == 3 ? usable - 35 : (usable - 12) * 64 / 255 - 23;
        if (header.payload <= most) return header.payload;
        const std::size_t least = (usable - 12) * 32 / 255 - 23;
        const std::size_t fitted = least + (header.payload - least) % (usable - 4);
        return fitted <= most ? fitted : least;
    }

    const PageImage& image_;
    const std::function<void(const RawRow&)>& visit_;
    std::size_t overflow_budget_;  ///< Keeps a file of looping chains from taking for ever.
};

}  // namespace

void carve_rows(const PageImage& image, const std::function<void(const RawRow&)>& visit) {
    const std::set<std::uint64_t> unused = free_pages(image);
    for (const Standing wanted : {Standing::listed, Standing::unknown, Standing::left_over}) {
        RowCarver carver(image, visit);
        for (std::uint32_t number = 2; number <= image.page_count(); ++number) {
            if (!unused.contains(number)) carver.search(image.page(number), wanted);
        }
    }
}

}  // namespace talus
