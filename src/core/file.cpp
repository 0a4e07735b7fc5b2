#include "core/file.hpp"

#include <fcntl.h>
#ifdef _WIN32
#include <aclapi.h>
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/error.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

std::error_code last_system_error() {
    return {errno == 0 ? EIO : errno, std::generic_category()};
}

tl::unexpected<Error> system_failure(const char* doing, const fs::path& file,
                                     const std::error_code& error) {
    return fail(code_of(error), "cannot {} {}: {}", doing, display_name(file), error.message());
}

/// Flushes a file or a folder to the disk.
std::error_code flush_to_disk(const fs::path& path) {
#ifdef _WIN32
    const int descriptor = _wopen(path.c_str(), _O_WRONLY);
    if (descriptor < 0) return last_system_error();
    const std::error_code error =
        _commit(descriptor) == 0 ? std::error_code() : last_system_error();
    _close(descriptor);
#else
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return last_system_error();
    // EINVAL comes from a file system that has no such thing.
    const std::error_code error =
        fsync(descriptor) == 0 || errno == EINVAL ? std::error_code() : last_system_error();
    close(descriptor);
#endif
    return error;
}

/// Some systems cannot, and some folders may not be opened, so a failure is passed over.
void flush_folder_of(const fs::path& file) {
    std::ignore = flush_to_disk(file.has_parent_path() ? file.parent_path() : ".");
}

Result<std::uintmax_t> size_of(const fs::path& file) {
    std::error_code error;
    if (fs::is_directory(file, error))
        return fail("{} is a folder, not a file", display_name(file));
    const std::uintmax_t size = fs::file_size(file, error);
    if (error == std::errc::not_supported)
        return fail("{} is not a plain file", display_name(file));
    if (error) return system_failure("read", file, error);
    return size;
}

Result<Bytes> read_exactly(const fs::path& file, std::uintmax_t count) {
    errno = 0;
    std::ifstream stream(file, std::ios::binary);
    Bytes bytes(count);
    stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count));
    if (!stream) return system_failure("read", file, last_system_error());
    return bytes;
}

std::error_code write_directly(const fs::path& file, ByteSpan contents) {
    errno = 0;
    std::ofstream stream(file, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(contents.data()),
                 static_cast<std::streamsize>(contents.size()));
    stream.close();
    return stream.fail() ? last_system_error() : std::error_code();
}

/// Writes the file that is to take another's place. Nobody may read it who may not read that one.
std::error_code write_draft(const fs::path& draft, ByteSpan contents, const fs::file_status& old) {
    std::error_code unsupported;  // not every file system has permissions
    std::error_code error;
    if (fs::exists(old)) {
        error = write_directly(draft, {});
        fs::permissions(draft, old.permissions() | fs::perms::owner_read | fs::perms::owner_write,
                        unsupported);
    }
    if (!error) error = write_directly(draft, contents);
    if (!error) error = flush_to_disk(draft);
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), unsupported);
    return error;
}

/// Leaves a file to its owner alone. Not every file system can.
void make_private(const fs::path& file) {
#ifdef _WIN32
    std::wstring user = L"CURRENT_USER", name = file.native();
    EXPLICIT_ACCESSW access{};
    BuildExplicitAccessWithNameW(&access, user.data(), FILE_ALL_ACCESS, SET_ACCESS, NO_INHERITANCE);
    ACL* rights = nullptr;
    if (SetEntriesInAclW(1, &access, nullptr, &rights) != ERROR_SUCCESS) return;
    SetNamedSecurityInfoW(name.data(), SE_FILE_OBJECT,
                          DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, nullptr,
                          nullptr, rights, nullptr);
    LocalFree(rights);
#else
    std::error_code unsupported;
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, unsupported);
#endif
}

}  // namespace

bool is_database_address(const fs::path& place) {
    const std::u8string text = place.u8string();
    return text.starts_with(u8"postgresql://") || text.starts_with(u8"postgres://");
}

std::string display_name(const fs::path& place) {
    std::u8string text = place.u8string();
    // A mistyped address holds a password too. One letter before the colon is a drive.
    if (const std::size_t scheme = text.find(u8":/");
        scheme > 1 && scheme < text.find(u8'/') && !text.starts_with(u8"\\\\")) {
        const std::size_t host = std::min(text.find_first_not_of(u8'/', scheme + 1), text.size());
        if (const std::size_t password = text.find(u8"password="); password != std::u8string::npos)
            text.erase(password,
                       text.rfind(u8'#') > password ? text.rfind(u8'#') - password : SIZE_MAX);
        if (const std::size_t user_end = text.rfind(u8'@'); user_end != std::u8string::npos)
            text.erase(host, user_end + 1 - host);
        if (const std::size_t query = text.find(u8'?'); query != std::u8string::npos)
            text.erase(query, text.rfind(u8'#') > query ? text.rfind(u8'#') - query : SIZE_MAX);
    }
    return {text.begin(), text.end()};
}

Error about_file(const fs::path& file, const Error& error) {
    return {fmt::format("{}: {}", display_name(file), error.message), error.code};
}

ErrorCode code_of(const std::error_code& error) {
    if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory)
        return ErrorCode::not_found;
    if (error == std::errc::file_exists) return ErrorCode::already_exists;
    if (error == std::errc::permission_denied || error == std::errc::read_only_file_system ||
        error == std::errc::operation_not_permitted)
        return ErrorCode::read_only;
    return ErrorCode::io;
}

Result<Bytes> read_file(const fs::path& file, std::uintmax_t limit) {
    const auto size = size_of(file);
    if (!size) return fail(size.error());
    if (*size > limit) {
        return fail(ErrorCode::too_large,
                    "{} is too large: {} MiB, and the limit for this kind of file is {} MiB",
                    display_name(file), (*size + (1 << 20) - 1) >> 20, limit >> 20);
    }
    return read_exactly(file, *size);
}

Result<Bytes> read_file_start(const fs::path& file, std::size_t count) {
    const auto size = size_of(file);
    if (!size) return fail(size.error());
    return read_exactly(file, std::min<std::uintmax_t>(*size, count));
}

Status write_file(const fs::path& file, ByteSpan contents) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::is_directory(old))
        return system_failure("write", file, std::make_error_code(std::errc::is_a_directory));
    // Renaming over a device or a pipe would replace it rather than write to it.
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        error = write_directly(file, contents);
        return error ? system_failure("write", file, error) : Status();
    }
    fs::path target = fs::weakly_canonical(file, error);
    if (error) target = file;
    const fs::path draft = draft_beside(target);
    error = write_draft(draft, contents, old);
    if (!error) fs::rename(draft, target, error);
    if (error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        return system_failure("write", file, error);
    }
    flush_folder_of(target);
    return {};
}

Status create_private_file(const fs::path& file, ByteSpan contents) {
    // The draft is private before it holds anything.
    const fs::path draft = draft_beside(file);
    std::error_code error = write_directly(draft, {});
    make_private(draft);
    if (!error) error = write_directly(draft, contents);
    if (!error) error = flush_to_disk(draft);
    const Status made = error ? system_failure("write", file, error) : rename_file(draft, file);
    fs::remove(draft, error);
    return made;
}

fs::path draft_beside(const fs::path& file) {
    return file.parent_path() / fmt::format(".talus-{:08x}.tmp", std::random_device()());
}

Status sync_file(const fs::path& file) {
    if (const std::error_code error = flush_to_disk(file))
        return system_failure("write", file, error);
    flush_folder_of(file);
    return {};
}

Status rename_file(const fs::path& file, const fs::path& new_file) {
    // A link, unlike a rename, fails if the name is taken. Not every file system has links.
    std::error_code error;
    std::error_code ignored;
    fs::create_hard_link(file, new_file, error);
    if (!error) {
        flush_folder_of(new_file);
        fs::remove(file, error);
        if (error) fs::remove(new_file, ignored);
    } else if (fs::exists(fs::symlink_status(new_file, ignored))) {
        error = std::make_error_code(std::errc::file_exists);
    } else {
        fs::rename(file, new_file, error);
    }
    if (error) return system_failure("create", new_file, error);
    flush_folder_of(new_file);
    if (file.parent_path() != new_file.parent_path()) flush_folder_of(file);
    return {};
}

}  // namespace talus
