#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <tierline/result.hpp>

namespace tierline::detail {

/// Passes over white space, and all else that is not of the alphabet.
[[nodiscard]] std::string decode_base64(std::string_view text);

/// Unpacks "zlib", "gzip" or "zstd" data. It stops once it has more than `most` bytes, and then gives `most + 1`.
Result<std::string> decompress(std::string_view method, std::string_view packed, std::size_t most);

}  // namespace tierline::detail
