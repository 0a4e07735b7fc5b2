#include "core/file.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/error.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

std::string last_system_error() {
    return errno == 0 ? "input/output error" : std::generic_category().message(errno);
}

Result<std::uintmax_t> size_of(const fs::path& file) {
    std::error_code error;
    if (fs::is_directory(file, error))
        return fail("{} is a folder, not a file", display_name(file));
    const std::uintmax_t size = fs::file_size(file, error);
    if (error == std::errc::not_supported)
        return fail("{} is not a plain file", display_name(file));
    if (error) return fail("cannot read {}: {}", display_name(file), error.message());
    return size;
}

Result<Bytes> read_exactly(const fs::path& file, std::uintmax_t count) {
    errno = 0;
    std::ifstream stream(file, std::ios::binary);
    Bytes bytes(count);
    stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count));
    if (!stream) return fail("cannot read {}: {}", display_name(file), last_system_error());
    return bytes;
}

bool write_directly(const fs::path& file, ByteSpan contents) {
    errno = 0;
    std::ofstream stream(file, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(contents.data()),
                 static_cast<std::streamsize>(contents.size()));
    stream.close();
    return !stream.fail();
}

}  // namespace

std::string display_name(const fs::path& file) {
    const std::u8string text = file.u8string();
    return {text.begin(), text.end()};
}

Error about_file(const fs::path& file, const Error& error) {
    return {fmt::format("{}: {}", display_name(file), error.message)};
}

Result<Bytes> read_file(const fs::path& file, std::uintmax_t limit) {
    const auto size = size_of(file);
    if (!size) return fail(size.error());
    if (*size > limit) {
        return fail("{} is too large: {} MiB, and the limit for this kind of file is {} MiB",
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
    const auto failure = [&](const std::string& cause) {
        return fail("cannot write {}: {}", display_name(file), cause);
    };
    std::error_code error;
    // Renaming over a device or a pipe would replace it rather than write to it.
    if (fs::exists(file, error) && !fs::is_regular_file(file, error)) {
        if (!write_directly(file, contents)) return failure(last_system_error());
        return {};
    }
    fs::path target = fs::weakly_canonical(file, error);
    if (error) target = file;
    const fs::path draft =
        target.parent_path() / fmt::format(".talus-{:08x}.tmp", std::random_device()());
    std::string cause;
    if (write_directly(draft, contents)) {
        fs::rename(draft, target, error);
        if (!error) return {};
        cause = error.message();
    } else {
        cause = last_system_error();
    }
    fs::remove(draft, error);
    return failure(cause);
}

}  // namespace talus
