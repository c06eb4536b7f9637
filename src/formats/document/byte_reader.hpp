#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <tierline/result.hpp>

namespace tierline::detail {

/// Reads little-endian values from a part of a binary file. Past the end it gives zeros, and remembers that it did.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::size_t offset = 0) : rest_(bytes), offset_(offset) {}

    std::string_view bytes(std::size_t count) {
        ran_out_ = ran_out_ || count > rest_.size();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        offset_ += taken.size();
        return taken;
    }
    ByteReader& skip(std::size_t count) {
        bytes(count);
        return *this;
    }
    /// The next bytes, with a reader of their own.
    ByteReader part(std::size_t count) {
        const std::size_t start = offset_;
        return ByteReader{bytes(count), start};
    }

    /// Of up to four bytes.
    std::uint32_t number(std::size_t size) {
        std::uint32_t value = 0;
        unsigned shift = 0;
        for (const char byte : bytes(size)) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }
    std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
    std::uint32_t u32() { return number(4); }
    std::int16_t i16() { return static_cast<std::int16_t>(number(2)); }
    std::int32_t i32() { return static_cast<std::int32_t>(number(4)); }

    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// From the start of the file.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] bool ran_out() const { return ran_out_; }

private:
    std::string_view rest_;
    std::size_t offset_;
    bool ran_out_ = false;
};

/// An error at a place in a binary file.
[[nodiscard]] inline Error error_at(std::size_t offset, const std::string& cause, Code code = Code::bad_data) {
    return {code, "byte " + std::to_string(offset) + ": " + cause};
}

}  // namespace tierline::detail
