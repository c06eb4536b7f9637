#include "formats/document/bytes.hpp"

#include <array>
#include <cstdint>
#include <memory>

#define ZLIB_CONST
#include <zlib.h>
#ifdef TIERLINE_WITH_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

Result<std::size_t> inflate_into(std::string& bytes, std::string_view packed) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    int status = inflateInit2(&stream, zlib_or_gzip);
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ended_on_return{&stream, inflateEnd};
    if (status != Z_STREAM_END && stream.avail_out > 0)
        return Error{Code::bad_data, stream.msg != nullptr ? stream.msg : "it is cut off"};
    return bytes.size() - stream.avail_out;
}

#ifdef TIERLINE_WITH_ZSTD
Result<std::size_t> unpack_zstd_into(std::string& bytes, std::string_view packed) {
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes.size();
    if (ZSTD_isError(size) != 0) return Error{Code::bad_data, ZSTD_getErrorName(size)};
    return size;
}
#else
Result<std::size_t> unpack_zstd_into(std::string&, std::string_view) {
    return needs_option("zstd data", "TIERLINE_ZSTD");
}
#endif

/// The six bits that each character stands for, or -1.
constexpr std::array<std::int8_t, 256> base64_digits = [] {
    std::array<std::int8_t, 256> digits{};
    digits.fill(-1);
    std::int8_t value = 0;
    for (const char digit : std::string_view{"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"})
        digits[static_cast<unsigned char>(digit)] = value++;
    return digits;
}();

}  // namespace

// No library that `formats` needs anyway has this, and it is too small to be worth a package.
std::string decode_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* next = bytes.data();
    unsigned bits = 0;
    unsigned count = 0;
    for (const char character : text) {
        const std::int8_t digit = base64_digits[static_cast<unsigned char>(character)];
        if (digit < 0) continue;
        bits = bits << 6U | static_cast<std::uint8_t>(digit);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        *next++ = static_cast<char>(bits >> count);
    }
    bytes.resize(static_cast<std::size_t>(next - bytes.data()));
    return bytes;
}

Result<std::string> decompress(std::string_view method, std::string_view packed, std::size_t most) {
    if (method != "zlib" && method != "gzip" && method != "zstd") {
        return Error{Code::unsupported, "the compression " + quote(method) + " is not zlib, gzip or zstd"};
    }
    std::string bytes(most + 1, '\0');
    const Result<std::size_t> size = method == "zstd" ? unpack_zstd_into(bytes, packed) : inflate_into(bytes, packed);
    if (size.error().code == Code::unsupported) return size.error();
    if (!size) return located("bad " + std::string{method} + " data", size.error());
    bytes.resize(*size);
    return bytes;
}

}  // namespace tierline::detail
