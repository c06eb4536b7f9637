#include "formats/document/bytes.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>
extern "C" {
#include <b64/cdecode.h>
}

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
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut off";
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out > 0) return Error{Code::bad_data, cause};
    return bytes.size() - stream.avail_out;
}

Result<std::size_t> unpack_zstd_into(std::string& bytes, std::string_view packed) {
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes.size();
    if (ZSTD_isError(size) != 0) return Error{Code::bad_data, ZSTD_getErrorName(size)};
    return size;
}

}  // namespace

std::string decode_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 4, '\0');
    base64_decodestate state{};
    base64_init_decodestate(&state);
    const int size = base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state);
    bytes.resize(static_cast<std::size_t>(size));
    return bytes;
}

Result<std::string> decompress(std::string_view method, std::string_view packed, std::size_t most) {
    if (method != "zlib" && method != "gzip" && method != "zstd") {
        return Error{Code::unsupported, "the compression " + quote(method) + " is not zlib, gzip or zstd"};
    }
    std::string bytes(most + 1, '\0');
    const Result<std::size_t> size = method == "zstd" ? unpack_zstd_into(bytes, packed) : inflate_into(bytes, packed);
    if (!size) return located("bad " + std::string{method} + " data", size.error());
    bytes.resize(*size);
    return bytes;
}

}  // namespace tierline::detail
