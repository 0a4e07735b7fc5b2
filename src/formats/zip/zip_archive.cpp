#include "formats/zip/zip_archive.hpp"

#include "core/error.hpp"

#ifdef TALUS_ZIP_FILE

#include <zip.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <sstream>

#include "core/shared_library.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

class ZipFunctions : public LibraryFunctions {
public:
    ZipFunctions() : LibraryFunctions(TALUS_ZIP_FILE, TALUS_ZIP_FOLDER) {}

    TALUS_FROM_LIBRARY(zip_discard);
    TALUS_FROM_LIBRARY(zip_error_fini);
    TALUS_FROM_LIBRARY(zip_error_init);
    TALUS_FROM_LIBRARY(zip_error_strerror);
    TALUS_FROM_LIBRARY(zip_fclose);
    TALUS_FROM_LIBRARY(zip_fopen_index);
    TALUS_FROM_LIBRARY(zip_fread);
    TALUS_FROM_LIBRARY(zip_get_num_entries);
    TALUS_FROM_LIBRARY(zip_open_from_source);
    TALUS_FROM_LIBRARY(zip_source_buffer_create);
    TALUS_FROM_LIBRARY(zip_source_file_create);
    TALUS_FROM_LIBRARY(zip_source_free);
    TALUS_FROM_LIBRARY(zip_stat_index);
    TALUS_FROM_LIBRARY(zip_strerror);
};

const ZipFunctions& libzip() {
    static const ZipFunctions functions;
    return functions;
}

std::string bytes_at(std::istream& in, std::uint64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    in.clear();
    in.seekg(static_cast<std::streamoff>(offset));
    in.read(bytes.data(), static_cast<std::streamsize>(count));
    return bytes;
}

std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
        value = value << 8 | static_cast<std::uint8_t>(bytes[i]);
    return value;
}

/// libzip reads a whole directory before it can be asked its size, so this looks first at every end
/// record that it might take. The offsets are those of PKWARE's APPNOTE, 4.3.14 to 4.3.16.
Status check_directory_size(std::istream& in) {
    constexpr std::size_t end_bytes = 22;
    constexpr std::size_t locator_bytes = 20;
    const auto size =
        static_cast<std::uint64_t>(std::max<std::streamoff>(in.seekg(0, std::ios::end).tellg(), 0));
    const std::size_t count = std::min<std::uint64_t>(size, (1 << 16) + end_bytes + locator_bytes);
    const std::string kept = bytes_at(in, size - count, count);
    const std::string_view tail = kept;
    int records = 0;
    for (std::size_t at = tail.find("PK\5\6"); at < count && at + end_bytes <= count;
         at = tail.find("PK\5\6", at + 1)) {
        std::uint64_t entries = little_endian(tail.substr(at + 10, 2));
        std::uint64_t directory = little_endian(tail.substr(at + 12, 4));
        if (at >= locator_bytes && tail.substr(at - locator_bytes).starts_with("PK\6\7")) {
            const std::string end =
                bytes_at(in, little_endian(tail.substr(at - 12, 8)) & INT64_MAX, 56);
            entries = little_endian(end.substr(32, 8));
            directory = little_endian(end.substr(40, 8));
        }
        if (entries > ZipArchive::max_entries || directory > ZipArchive::max_directory_bytes) {
            return fail(ErrorCode::too_large, "a zip may have {} entries, in a directory of {} MiB",
                        ZipArchive::max_entries, ZipArchive::max_directory_bytes >> 20);
        }
        ++records;
    }
    if (records == 0) return fail("it is not a zip, or its end is missing");
    return records <= 16 ? Status() : fail("it is a zip with {} ends", records);
}

}  // namespace

struct ZipArchive::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (archive != nullptr) libzip().zip_discard(archive);
    }

    template <class MakeSource>
    Status open(std::istream& in, MakeSource make_source) {
        const ZipFunctions& zip = libzip();
        if (!zip.problem.empty())
            return fail(ErrorCode::unsupported, "reading zips needs libzip: {}", zip.problem);
        if (Status fits = check_directory_size(in); !fits) return fits;
        zip_error_t error;
        zip.zip_error_init(&error);
        zip_source_t* source = make_source(&error);
        if (source != nullptr) archive = zip.zip_open_from_source(source, ZIP_RDONLY, &error);
        const std::string cause = zip.zip_error_strerror(&error);
        zip.zip_error_fini(&error);
        if (archive != nullptr) return list();
        zip.zip_source_free(source);
        return fail("it cannot be read as a zip: {}", cause);
    }

    Status list() {
        const auto count = static_cast<std::uint64_t>(libzip().zip_get_num_entries(archive, 0));
        if (count > max_entries)
            return fail(ErrorCode::too_large, "a zip may have {} entries", max_entries);
        std::uint64_t room = max_unpacked_bytes;
        for (std::uint64_t index = 0; index < count; ++index) {
            constexpr zip_uint64_t needed = ZIP_STAT_NAME | ZIP_STAT_SIZE;
            zip_stat_t stat{};
            if (libzip().zip_stat_index(archive, index, 0, &stat) != 0 ||
                (stat.valid & needed) != needed)
                return fail("it cannot be read as a zip: {}", libzip().zip_strerror(archive));
            if (stat.size > room)
                return fail(ErrorCode::too_large, "a zip may unpack to {} GiB",
                            max_unpacked_bytes >> 30);
            room -= stat.size;
            entries.push_back({stat.name, stat.size, stat.crc});
        }
        return {};
    }

    Bytes bytes;  ///< Unless it is read from a file.
    zip_t* archive = nullptr;
    std::vector<Entry> entries;
    std::mutex mutex;
};

Result<ZipArchive> ZipArchive::open(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    if (!in) return fail(ErrorCode::io, "it cannot be opened");
    const auto state = std::make_shared<State>();
    const Status opened = state->open(in, [&](zip_error_t* error) {
        return libzip().zip_source_file_create(display_name(file).c_str(), 0, -1, error);
    });
    return opened.map([&] { return ZipArchive(state); });
}

Result<ZipArchive> ZipArchive::of_bytes(Bytes bytes) {
    std::istringstream in{std::string(text_of_bytes(bytes))};
    const auto state = std::make_shared<State>();
    state->bytes = std::move(bytes);
    const Status opened = state->open(in, [&](zip_error_t* error) {
        return libzip().zip_source_buffer_create(state->bytes.data(), state->bytes.size(), 0,
                                                 error);
    });
    return opened.map([&] { return ZipArchive(state); });
}

Result<Bytes> ZipArchive::read(std::size_t index, std::uint64_t limit) const {
    const Entry& entry = state_->entries[index];
    if (entry.size > limit)
        return fail(ErrorCode::too_large, "it unpacks to {} bytes, and the limit is {}", entry.size,
                    limit);
    const ZipFunctions& zip = libzip();
    const std::scoped_lock lock(state_->mutex);
    zip_file_t* file = zip.zip_fopen_index(state_->archive, index, 0);
    if (file == nullptr)
        return fail("it cannot be unpacked: {}", zip.zip_strerror(state_->archive));
    Bytes bytes(entry.size);
    const zip_int64_t count = zip.zip_fread(file, bytes.data(), bytes.size());
    // Only a read at the end has the checksum compared.
    std::uint8_t beyond = 0;
    const bool is_whole = count == std::ssize(bytes) && zip.zip_fread(file, &beyond, 1) == 0;
    zip.zip_fclose(file);
    if (!is_whole) return fail(ErrorCode::damaged, "it is damaged");
    return bytes;
}

}  // namespace talus

#else

namespace talus {

struct ZipArchive::State {
    std::vector<Entry> entries;
};

Result<ZipArchive> ZipArchive::of_bytes(Bytes /*bytes*/) {
    return fail(ErrorCode::unsupported, "this build of Talus reads no zips, since it lacks libzip");
}

Result<ZipArchive> ZipArchive::open(const std::filesystem::path& /*file*/) {
    return of_bytes({});
}

Result<Bytes> ZipArchive::read(std::size_t /*index*/, std::uint64_t /*limit*/) const {
    return fail(of_bytes({}).error());
}

}  // namespace talus

#endif

const std::vector<talus::ZipArchive::Entry>& talus::ZipArchive::entries() const {
    return state_->entries;
}
