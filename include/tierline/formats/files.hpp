#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/result.hpp>

namespace tierline {

/// The most bytes that one call of a loader reads, over all its files.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 28U;
/// The most XML elements and attributes and JSON values that one call reads. Lists of plain numbers count as one.
inline constexpr std::size_t max_file_nodes = 9'000'000;
/// The most commas in an XML or JSON file, and the most lines.
inline constexpr std::size_t max_file_items = 68'000'000;
/// How deep the elements, objects and arrays of a file can nest.
inline constexpr int max_file_nesting = 128;

/// Gives a whole file's bytes. Every loader reads through one, so a game can serve files from an archive or memory.
/// Paths are UTF-8. One that a file names comes resolved against that file, with forward slashes and with no "." or
/// ".." that can be folded away. An error's message need only give the cause: the loader adds the path.
using ReadFile = std::function<Result<std::string>(const std::string& path)>;

/// The default reader: the file system. Refuses what is not a regular file, and a file past `max_file_bytes`.
TIERLINE_FORMATS_API Result<std::string> read_file(const std::string& path);

/// Gives the names of the files in a folder, in any order. The folder is "" for the current one.
using ListFolder = std::function<Result<std::vector<std::string>>(const std::string& path)>;

/// The default lister: the file system.
TIERLINE_FORMATS_API Result<std::vector<std::string>> list_folder(const std::string& path);

/// Writes to the file system. A file that is already there is replaced in one step, or else left untouched.
TIERLINE_FORMATS_API Result<void> write_file(const std::string& path, std::string_view bytes);

}  // namespace tierline
