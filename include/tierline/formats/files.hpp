#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include <tierline/result.hpp>

namespace tierline {

/// The largest file that any loader takes.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 28U;
/// The most elements and attributes in an XML file, and the most objects, arrays and members in a JSON file.
inline constexpr std::size_t max_file_nodes = 9'000'000;
/// How deep the elements, objects and arrays of a file can nest.
inline constexpr int max_file_nesting = 128;

/// Gives a whole file's bytes. Every loader reads through one, so a game can serve files from an archive or memory.
/// Paths are UTF-8. One that a file names comes resolved against that file, with forward slashes and with no "." or
/// ".." that can be folded away. An error's message need only give the cause: the loader adds the path.
using ReadFile = std::function<Result<std::string>(const std::string& path)>;

/// The default reader: the file system. Refuses what is not a regular file, and a file past `max_file_bytes`.
Result<std::string> read_file(const std::string& path);

}  // namespace tierline
