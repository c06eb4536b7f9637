#include "formats/document/document.hpp"

#include <algorithm>

#include "formats/document/load.hpp"

namespace tierline::detail {

Result<void> Document::parse(std::string source, Syntax syntax) {
    const std::string_view mark = "\xEF\xBB\xBF";
    if (source.starts_with(mark)) source.erase(0, mark.size());
    const std::size_t first = source.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return Error{Code::bad_data, path_ + ": the file is empty"};

    const std::int64_t lines = std::ranges::count(source, '\n');
    const std::int64_t most = std::max<std::int64_t>(lines, std::ranges::count(source, ','));
    if (const Result<void> fits = Allowance{max_file_items, "commas or lines"}.spend(most); !fits) {
        return located(path_, fits.error());
    }
    line_starts_.reserve(static_cast<std::size_t>(lines) + 1);
    line_starts_.push_back(0);
    for (std::size_t at = source.find('\n'); at != std::string::npos; at = source.find('\n', at + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    pool_.reserve(source.size());
    xml_ = syntax != nullptr || (source[first] != '{' && source[first] != '[');
    if (syntax != nullptr) return syntax(*this, source);
    return xml_ ? parse_xml(source) : parse_json(source);
}

Result<void> Document::open(NodeKind kind, std::string_view name, std::size_t offset) {
    if (open_.size() >= max_file_nesting) {
        return Error{Code::limit,
                     place(offset) + ": past the limit of " + std::to_string(max_file_nesting) + " levels of nesting"};
    }
    if (const Result<void> spent = load_.nodes.spend(1); !spent) return located(place(offset), spent.error());
    open_.push_back(static_cast<std::uint32_t>(entries_.size()));
    entries_.push_back({.name = {static_cast<std::uint32_t>(pool_.size()), static_cast<std::uint32_t>(name.size())},
                        .text = {},
                        .offset = static_cast<std::uint32_t>(offset),
                        .kind = kind});
    pool_ += name;
    return {};
}

void Document::append(std::string_view text) {
    Text& own = entries_[open_.back()].text;
    if (own.size == 0) own.start = static_cast<std::uint32_t>(pool_.size());
    own.size += static_cast<std::uint32_t>(text.size());
    pool_ += text;
}

void Document::close() {
    entries_[open_.back()].end = static_cast<std::uint32_t>(entries_.size());
    open_.pop_back();
}

Result<void> Document::add_attribute(std::string_view name, std::string_view text, std::size_t offset) {
    if (Result<void> opened = open(NodeKind::text, name, offset); !opened) return opened;
    append(text);
    close();
    return {};
}

std::string Document::place(std::size_t offset) const {
    if (line_starts_.empty()) return path_ + ": byte " + std::to_string(offset);
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return path_ + ":" + std::to_string(next - line_starts_.begin()) + ":" + std::to_string(offset - *(next - 1) + 1);
}

}  // namespace tierline::detail
