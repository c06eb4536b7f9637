#include "formats/map/cell_values.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "formats/document/bytes.hpp"
#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

using Values = std::vector<std::uint32_t>;

/// These give at most one value more than `count`.
Result<Values> values_from_list(std::string_view text, std::size_t count) {
    Values values;
    values.reserve(std::min(count, text.size() / 2) + 1);
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto skip_space = [&] {
        while (at != end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) ++at;
    };
    for (skip_space(); at != end && values.size() <= count; skip_space()) {
        const char* const start = at;
        std::int64_t value = 0;
        const auto parsed = std::from_chars(at, end, value);
        at = parsed.ptr;
        skip_space();
        // Some generators write a gid's 32 bits as a signed number.
        if (parsed.ec != std::errc{} || value < INT32_MIN || value > UINT32_MAX || (at != end && *at != ',')) {
            std::string_view rest{start, end};
            return Error{Code::bad_data, "cell " + std::to_string(values.size() + 1) + " is " + quote(take_item(rest)) +
                                             ", not a whole number of 32 bits"};
        }
        if (at != end) ++at;
        values.push_back(static_cast<std::uint32_t>(value));
    }
    return values;
}

Result<Values> values_from_base64(std::string_view text, std::string_view compression, std::size_t count) {
    Result<std::string> bytes = decode_base64(text);
    if (!compression.empty()) bytes = decompress(compression, *bytes, count * 4);
    if (!bytes) return bytes.error();
    if (bytes->size() > count * 4) return Values(count + 1);
    Values values(bytes->size() / 4);
    const char* at = bytes->data();
    for (std::uint32_t& value : values) {
        const auto byte = [at](unsigned place) {
            return std::uint32_t{static_cast<unsigned char>(at[place])} << 8 * place;
        };
        value = byte(0) | byte(1) | byte(2) | byte(3);
        at += 4;
    }
    return values;
}

Result<Values> decode_values(Node data, std::size_t count, CellEncoding how) {
    if (data.kind() == NodeKind::array) {
        if (const std::vector<Node> others = data.children(); !others.empty())
            others[0].fail("a cell must be a number");
        return values_from_list(data.text(), count);
    }
    if (how.encoding == "csv") return values_from_list(data.text(), count);
    if (how.encoding == "base64") return values_from_base64(data.text(), how.compression, count);
    if (!how.encoding.empty()) {
        return Error{Code::unsupported, "the encoding " + quote(how.encoding) + " is not csv or base64"};
    }
    if (!data.is_xml()) return Error{Code::bad_data, "the cells must be an array of numbers, or have an encoding"};
    Values values;
    for (const Node tile : data.list("tile", "")) {
        values.push_back(static_cast<std::uint32_t>(tile.wide("gid", {0, UINT32_MAX}, 0)));
    }
    return values;
}

}  // namespace

std::vector<std::uint32_t> read_cell_values(Node data, Size area, CellEncoding how) {
    const std::size_t count = static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height);
    Values values = data.take(decode_values(data, count, how));
    if (values.size() == count) return values;
    data.fail("wrong cell count: " + std::to_string(area.width) + "x" + std::to_string(area.height) + " takes " +
              std::to_string(count) + ", but the data has " +
              (values.size() > count ? "more" : std::to_string(values.size())));
    return {};
}

}  // namespace tierline::detail
