#include "store/sqlite/page_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "store/sqlite/rows.hpp"

namespace talus {
namespace {

constexpr std::size_t log_header_size = 32, frame_header_size = 24;

bool is_page_size(std::uint64_t size) {
    return size >= 512 && size <= 65'536 && std::has_single_bit(size);
}

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
    return static_cast<std::uint32_t>(big_endian(bytes.substr(at, 4)));
}

/// brick.cpp asserts that the machine is little-endian.
std::uint32_t native_word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof(word));
    return word;
}

/// The running checksum of a log.
struct LogChecksum {
    bool is_big_endian = false;
    std::uint32_t first = 0, second = 0;

    void add(std::string_view bytes) {
        const auto word = is_big_endian ? word_at : native_word_at;
        for (std::size_t at = 0; at < bytes.size(); at += 8) {
            first += word(bytes, at) + second;
            second += word(bytes, at + 4) + first;
        }
    }
    [[nodiscard]] bool matches(std::string_view stored) const {
        return first == word_at(stored, 0) && second == word_at(stored, 4);
    }
};

bool read_whole(std::istream& stream, std::string& bytes) {
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (stream.bad()) throw StoreError(SQLITE_IOERR, "its log cannot be read");
    return !stream.fail();
}

struct ImageHandle {
    sqlite3_file base;
    const PageImage* image;
};

const PageImage& image_behind(sqlite3_file* file) {
    return *reinterpret_cast<ImageHandle*>(file)->image;
}

int read_image(sqlite3_file* file, void* into, int count, sqlite3_int64 offset) {
    const PageImage& image = image_behind(file);
    const auto at = static_cast<std::size_t>(offset);
    std::memset(into, 0, static_cast<std::size_t>(count));
    if (at / image.page_size() >= image.page_count()) return SQLITE_IOERR_SHORT_READ;
    try {
        // SQLite never reads across the end of a page.
        image.page(static_cast<std::uint32_t>(at / image.page_size() + 1))
            .copy(static_cast<char*>(into), static_cast<std::size_t>(count),
                  at % image.page_size());
        return SQLITE_OK;
    } catch (const std::exception&) {
        return SQLITE_IOERR_READ;
    }
}

sqlite3_io_methods image_methods() {
    sqlite3_io_methods methods{};
    methods.iVersion = 1;
    methods.xClose = [](sqlite3_file*) { return SQLITE_OK; };
    methods.xRead = read_image;
    methods.xWrite = [](sqlite3_file*, const void*, int, sqlite3_int64) { return SQLITE_READONLY; };
    methods.xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_READONLY; };
    methods.xSync = methods.xLock = methods.xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; };
    methods.xFileSize = [](sqlite3_file* file, sqlite3_int64* size) {
        const PageImage& image = image_behind(file);
        *size = static_cast<sqlite3_int64>(image.page_size()) * image.page_count();
        return SQLITE_OK;
    };
    methods.xCheckReservedLock = [](sqlite3_file*, int* is_reserved) {
        *is_reserved = 0;
        return SQLITE_OK;
    };
    methods.xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; };
    methods.xSectorSize = [](sqlite3_file*) { return 512; };
    methods.xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_IMMUTABLE; };
    return methods;
}

}  // namespace

std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

WriteAheadLog::WriteAheadLog(const std::filesystem::path& file) : stream_(file, std::ios::binary) {
    constexpr std::uint32_t magic = 0x377f'0682;
    if (std::error_code ignored; !stream_ && std::filesystem::exists(file, ignored))
        throw StoreError(SQLITE_PERM, "its log may not be read");
    std::string header(log_header_size, '\0');
    if (!read_whole(stream_, header) || (word_at(header, 0) & ~1U) != magic) return;
    LogChecksum sum{.is_big_endian = (word_at(header, 0) & 1) != 0};
    sum.add(header.substr(0, 24));
    if (!sum.matches(header.substr(24)) || !is_page_size(word_at(header, 8))) return;
    page_size_ = word_at(header, 8);
    salt_ = header.substr(16, 8);

    std::size_t committed = 0;
    for (std::string bytes(frame_header_size + page_size_, '\0'); read_whole(stream_, bytes);) {
        const std::string_view frame = bytes;
        sum.add(frame.substr(0, 8));
        sum.add(frame.substr(frame_header_size));
        if (frame.substr(8, 8) != salt_ || !sum.matches(frame.substr(16)) || word_at(frame, 0) == 0)
            break;
        frames_.push_back({word_at(frame, 0), word_at(frame, 4)});
        if (frames_.back().pages_after_commit != 0) committed = frames_.size();
    }
    frames_.resize(committed);
    for (std::size_t index = 0; index < committed; ++index) newest_[frames_[index].page] = index;
}

std::string WriteAheadLog::read_frame(std::size_t index) const {
    std::string page(page_size_, '\0');
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(
        log_header_size + index * (frame_header_size + page_size_) + frame_header_size));
    if (!read_whole(stream_, page)) throw StoreError(SQLITE_IOERR, "its log has been cut short");
    return page;
}

bool WriteAheadLog::was_checkpointed(const std::filesystem::path& index_file) const {
    constexpr std::size_t salt_at = 32;
    constexpr std::size_t backfilled_at = 96;
    std::ifstream stream(index_file, std::ios::binary);
    std::string header(backfilled_at + 4, '\0');
    return read_whole(stream, header) && header.substr(salt_at, 8) == salt_ &&
           native_word_at(header, backfilled_at) == frames_.size();
}

/// SQLite hands each callback the first member, from which the second is found.
struct PageImage::Vfs {
    sqlite3_vfs base;
    const PageImage* image;

    static int open(sqlite3_vfs* vfs, const char* /*name*/, sqlite3_file* file, int flags,
                    int* granted) {
        static const sqlite3_io_methods methods = image_methods();
        file->pMethods = nullptr;
        if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
        *reinterpret_cast<ImageHandle*>(file) = {{&methods}, reinterpret_cast<Vfs*>(vfs)->image};
        if (granted != nullptr) *granted = SQLITE_OPEN_READONLY;
        return SQLITE_OK;
    }
};

PageImage::PageImage(const std::filesystem::path& file, WriteAheadLog log)
    : file_(file),
      log_(std::move(log)),
      vfs_name_(fmt::format("talus-image-{}", fmt::ptr(this))),
      vfs_(std::make_unique<Vfs>(Vfs{*sqlite3_vfs_find(nullptr), this})) {
    if (log_.frames().empty()) {
        const std::uint64_t stated = big_endian(file_.read(16, 2));
        page_size_ = stated == 1 ? 65'536 : (is_page_size(stated) ? stated : world_page_size);
        page_count_ = static_cast<std::uint32_t>(
            (static_cast<std::size_t>(file_.size()) + page_size_ - 1) / page_size_);
    } else {
        page_size_ = log_.page_size();
        // A log may claim any size, but only these pages can hold anything.
        page_count_ = static_cast<std::uint32_t>(std::min<std::size_t>(
            log_.frames().back().pages_after_commit,
            static_cast<std::size_t>(file_.size()) / page_size_ + log_.frames().size() + 2));
    }
    vfs_->base.zName = vfs_name_.c_str();
    vfs_->base.xOpen = Vfs::open;
    vfs_->base.xFullPathname = [](sqlite3_vfs*, const char* name, int size, char* full) {
        sqlite3_snprintf(size, full, "%s", name);
        return SQLITE_OK;
    };
    sqlite3_vfs_register(&vfs_->base, 0);
}

PageImage::~PageImage() {
    sqlite3_vfs_unregister(&vfs_->base);
}

std::string PageImage::page(std::uint32_t number) const {
    const auto frame = log_.newest().find(number);
    if (frame != log_.newest().end()) return log_.read_frame(frame->second);
    return file_.read(static_cast<std::int64_t>(page_size_) * (number - 1), page_size_);
}

}  // namespace talus
