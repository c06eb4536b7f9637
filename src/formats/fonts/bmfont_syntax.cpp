// BMFont's text and binary forms, as the elements and attributes of its XML form.

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "formats/document/byte_reader.hpp"
#include "formats/fonts/font_readers.hpp"

namespace tierline::detail {
namespace {

/// Takes a value off the front of a line. Writers do not escape quotes, so only one before a space ends a value.
std::string_view take_value(std::string_view& line) {
    const bool is_quoted = line.starts_with('"');
    std::size_t end = is_quoted ? line.find("\" ", 1) : line.find_first_of(" \t");
    if (end == std::string_view::npos)
        end = line.size() - (is_quoted && line.size() > 1 && line.ends_with('"') ? 1 : 0);
    const std::string_view value = is_quoted ? line.substr(1, end - 1) : line.substr(0, end);
    line = trimmed(line.substr(std::min(end + 1, line.size())));
    return value;
}

class BinaryBlocks {
public:
    explicit BinaryBlocks(Document& document) : document_(document) {}

    Result<void> read(ByteReader file) {
        enum Type : std::uint8_t { info = 1, common, pages, characters, kernings };
        if (const int version = file.skip(3).u8(); version != 3)
            fail(3, "version " + std::to_string(version) + " of BMFont's binary form is too old");
        while (status_ && !file.rest().empty()) {
            const std::size_t offset = file.offset();
            const unsigned type = file.u8();
            ByteReader block = file.part(file.u32());
            if (file.ran_out()) fail(offset, "the font is cut off");
            if (type == info) read_info(block);
            if (type == common) read_common(block);
            for (int id = 0; type == pages && has_more(block); ++id) read_page(block, id);
            while (type == characters && has_more(block)) read_character(block);
            while (type == kernings && has_more(block)) read_kerning(block);
            if (block.ran_out()) fail(offset, "a block is too short for what it holds");
        }
        return status_;
    }

private:
    [[nodiscard]] bool has_more(const ByteReader& block) const { return status_ && !block.rest().empty(); }
    void fail(std::size_t offset, const std::string& cause) {
        if (status_) status_ = located(document_.place(offset), {Code::bad_data, cause});
    }

    using Numbers = std::initializer_list<std::pair<std::string_view, int>>;
    void add(std::string_view name, std::size_t offset, Numbers numbers, std::string_view file = {}) {
        if (status_) status_ = document_.open(NodeKind::object, name, offset);
        for (const auto& [key, number] : numbers) {
            if (status_) status_ = document_.add_attribute(key, std::to_string(number), offset);
        }
        if (status_ && !file.empty()) status_ = document_.add_attribute("file", file, offset);
        if (status_) document_.close();
    }

    void read_info(ByteReader& block) {
        const std::size_t offset = block.offset();
        constexpr unsigned is_unicode = 0x40;
        add("info", offset, {{"unicode", (block.skip(2).u8() & is_unicode) != 0 ? 1 : 0}, {"charset", block.u8()}});
    }
    void read_common(ByteReader& block) {
        const std::size_t offset = block.offset();
        add("common", offset,
            {{"lineHeight", block.u16()},
             {"base", block.u16()},
             {"alphaChnl", block.skip(7).u8()},
             {"redChnl", block.u8()}});
    }
    void read_page(ByteReader& block, int id) {
        const std::size_t offset = block.offset();
        add("page", offset, {{"id", id}}, block.bytes(block.rest().find('\0')));
        block.skip(1);
    }
    void read_character(ByteReader& block) {
        const std::size_t offset = block.offset();
        add("char", offset,
            {{"id", block.i32()},
             {"x", block.u16()},
             {"y", block.u16()},
             {"width", block.u16()},
             {"height", block.u16()},
             {"xoffset", block.i16()},
             {"yoffset", block.i16()},
             {"xadvance", block.i16()},
             {"page", block.u8()},
             {"chnl", block.u8()}});
    }
    void read_kerning(ByteReader& block) {
        const std::size_t offset = block.offset();
        add("kerning", offset, {{"first", block.i32()}, {"second", block.i32()}, {"amount", block.i16()}});
    }

    Document& document_;
    Result<void> status_;
};

}  // namespace

Result<void> parse_bmfont_text(Document& document, std::string_view source) {
    Result<void> status = document.open(NodeKind::object, "font", 0);
    for (std::string_view rest = source; status && !rest.empty();) {
        const std::size_t offset = source.size() - rest.size();
        std::string_view line = take_line(rest);
        if (line.empty()) continue;
        status = document.open(NodeKind::object, take_value(line), offset);
        for (std::size_t equals = 0; status && (equals = line.find('=')) != std::string_view::npos;) {
            const std::string_view key = line.substr(0, equals);
            line.remove_prefix(equals + 1);
            // A word with no value comes from a quote inside the value before.
            status = document.add_attribute(key.substr(key.find_last_of(" \t") + 1), take_value(line), offset);
        }
        if (status) document.close();
    }
    if (status) document.close();
    return status;
}

Result<void> parse_bmfont_binary(Document& document, std::string_view source) {
    document.forget_lines();
    Result<void> status = document.open(NodeKind::object, "font", 0);
    if (status) status = BinaryBlocks{document}.read(ByteReader{source});
    if (status) document.close();
    return status;
}

}  // namespace tierline::detail
