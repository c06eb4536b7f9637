#include <tierline/formats/files.hpp>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "formats/document/native_path.hpp"

namespace tierline {
namespace {

namespace fs = std::filesystem;

Error file_error(std::error_code cause) {
    return {cause == std::errc::no_such_file_or_directory ? Code::not_found : Code::io, cause.message()};
}

std::error_code stream_failure() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream file{path, std::ios::binary};
    file << bytes;
    file.close();
    return file ? std::error_code{} : stream_failure();
}

std::error_code replace_in_one_step(const fs::path& path, std::string_view bytes) {
    std::error_code cause;
    const fs::file_status old = fs::status(path, cause);
    // A device or a pipe must not be renamed over.
    if (fs::exists(old) && !fs::is_regular_file(old)) return write_in_place(path, bytes);
    const fs::path target = fs::exists(old) ? fs::canonical(path, cause) : path;
    if (fs::exists(old) && cause) return cause;

    const fs::path draft = target.parent_path() / (".tierline-" + std::to_string(std::random_device{}()));
    std::error_code ignored;
    cause = write_in_place(draft, bytes);
    if (!cause && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!cause) fs::rename(draft, target, cause);
    if (cause) fs::remove(draft, ignored);
    return cause;
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
    if (path.find('\0') != std::string::npos) return Error{Code::invalid, "a path cannot hold a NUL"};
    const fs::path native = detail::native_path(path);
    std::error_code cause;
    const fs::file_status status = fs::status(native, cause);
    if (cause) return file_error(cause);
    if (!fs::is_regular_file(status)) return Error{Code::io, "not a regular file"};
    const std::uintmax_t size = fs::file_size(native, cause);
    if (cause) return file_error(cause);
    if (size > max_file_bytes) {
        return Error{Code::limit, "past the limit of " + std::to_string(max_file_bytes) + " bytes of files"};
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    errno = 0;
    std::ifstream file{native, std::ios::binary};
    if (!file.read(bytes.data(), std::ssize(bytes))) return file_error(stream_failure());
    return bytes;
}

Result<std::vector<std::string>> list_folder(const std::string& path) {
    std::vector<std::string> names;
    std::error_code cause;
    for (fs::directory_iterator entry{detail::native_path(path.empty() ? "." : path), cause};
         !cause && entry != fs::directory_iterator{}; entry.increment(cause)) {
        const std::u8string name = entry->path().filename().u8string();
        if (std::error_code ignored; entry->is_regular_file(ignored)) names.emplace_back(name.begin(), name.end());
    }
    if (cause) return file_error(cause);
    return names;
}

Result<void> write_file(const std::string& path, std::string_view bytes) {
    const std::error_code cause = replace_in_one_step(detail::native_path(path), bytes);
    if (cause) return Error{Code::io, path + ": cannot be written: " + cause.message()};
    return {};
}

}  // namespace tierline
