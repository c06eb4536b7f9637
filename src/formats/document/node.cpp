#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

// libc++ has no std::from_chars for a double.
#include <fast_float/fast_float.h>

#include "formats/document/document.hpp"
#include "formats/document/load.hpp"

namespace tierline::detail {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line =
        text.substr(0, static_cast<std::size_t>(
                           std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin()));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return trimmed(line);
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string_view take_item(std::string_view& list) {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    return item;
}

bool parse_numbers(std::string_view list, std::span<float> numbers) {
    for (float& number : numbers) {
        const std::optional<double> value = parse_number(take_item(list));
        if (!value || std::abs(*value) > largest_number) return false;
        number = static_cast<float>(*value);
    }
    return list.empty();
}

bool Node::is_xml() const {
    return document_ != nullptr && document_->xml_;
}

NodeKind Node::kind() const {
    return document_ != nullptr ? document_->entries_[index_].kind : NodeKind::null;
}

std::string_view Node::name() const {
    return document_ != nullptr ? document_->view(document_->entries_[index_].name) : "";
}

std::string_view Node::text() const {
    return document_ != nullptr ? document_->view(document_->entries_[index_].text) : "";
}

std::string_view Node::file() const {
    return document_ != nullptr ? std::string_view{document_->path_} : "";
}

std::int64_t Node::file_weight() const {
    if (document_ == nullptr) return 0;
    return static_cast<std::int64_t>(document_->pool_.size() + document_->entries_.size() * sizeof(Document::Entry));
}

Node Node::operator[](std::string_view key) const {
    if (document_ == nullptr) return {};
    const auto& entries = document_->entries_;
    for (std::uint32_t at = index_ + 1; at < entries[index_].end; at = entries[at].end) {
        if (document_->view(entries[at].name) == key && entries[at].kind != NodeKind::null) return {*document_, at};
    }
    return {};
}

Node Node::require(std::string_view key) const {
    const Node member = (*this)[key];
    if (!member) fail(quote(key) + " is missing");
    return member;
}

std::vector<Node> Node::children() const {
    std::vector<Node> nodes;
    if (document_ == nullptr) return nodes;
    const auto& entries = document_->entries_;
    for (std::uint32_t at = index_ + 1; at < entries[index_].end; at = entries[at].end) {
        nodes.emplace_back(*document_, at);
    }
    return nodes;
}

std::vector<Node> Node::list(std::string_view key) const {
    const Node member = (*this)[key];
    std::vector<Node> nodes = member.children();
    if (!member.text().empty() ||
        std::ranges::any_of(nodes, [](Node node) { return node.kind() != NodeKind::object; })) {
        member.fail(quote(key) + " must be a list of objects");
        nodes.clear();
    }
    return nodes;
}

std::vector<Node> Node::list(std::string_view element, std::string_view key) const {
    if (!is_xml()) return list(key);
    std::vector<Node> nodes = children();
    std::erase_if(nodes, [element](Node node) { return node.kind() != NodeKind::object || node.name() != element; });
    return nodes;
}

Node Node::valued(std::string_view key) const {
    const Node member = (*this)[key];
    if (member.kind() == NodeKind::array || member.kind() == NodeKind::object) {
        member.fail(quote(key) + " must be a single value");
        return {};
    }
    return member.text().empty() ? Node{} : member;
}

std::string_view Node::text(std::string_view key, std::string_view fallback) const {
    const Node member = valued(key);
    return member ? member.text() : fallback;
}

std::string Node::path(std::string_view key) const {
    constexpr std::size_t longest_path = 4096;
    const std::string_view name = text(key);
    if (name.size() > longest_path) {
        fail("the path " + quote(name) + " is past the limit of 4096 bytes", Code::limit);
        return {};
    }
    return name.empty() ? std::string{} : resolve_path(file(), name);
}

bool Node::flag(std::string_view key, bool fallback) const {
    const Node member = valued(key);
    if (member.text() == "1" || member.text() == "true") return true;
    if (member.text() == "0" || member.text() == "false") return false;
    if (member) member.fail(quote(key) + " is " + quote(member.text()) + ", not true or false");
    return fallback;
}

double Node::number(std::string_view key, double fallback) const {
    const Node member = valued(key);
    if (!member) return fallback;
    const std::optional<double> value = parse_number(member.text());
    if (value && std::abs(*value) <= largest_number) return *value;
    member.fail(quote(key) + " is " + quote(member.text()) + ", not a number within a billion of zero",
                value ? Code::limit : Code::bad_data);
    return fallback;
}

Vec2 Node::vec2(std::string_view x_key, std::string_view y_key, Vec2 fallback) const {
    return {static_cast<float>(number(x_key, fallback.x)), static_cast<float>(number(y_key, fallback.y))};
}

Vec2 Node::pair(std::string_view key) const {
    std::array<float, 2> numbers{};
    const Node member = require(key);
    if (!parse_numbers(member.text(), numbers)) member.fail(quote(key) + " must hold two numbers");
    return {numbers[0], numbers[1]};
}

std::int64_t Node::wide(std::string_view key, Range range, std::optional<std::int64_t> fallback) const {
    const std::int64_t harmless = fallback.value_or(std::clamp<std::int64_t>(0, range.least, range.most));
    const Node member = valued(key);
    if (!member) {
        if (!fallback) fail(quote(key) + " is missing");
        return harmless;
    }
    const std::optional<double> value = parse_number(member.text());
    const bool too_large = value && *value > static_cast<double>(range.most);
    if (value && !too_large && *value >= static_cast<double>(range.least) && *value == std::trunc(*value)) {
        return static_cast<std::int64_t>(*value);
    }
    member.fail(quote(key) + " is " + quote(member.text()) + ", not a whole number from " +
                    std::to_string(range.least) + " to " + std::to_string(range.most),
                too_large ? Code::limit : Code::bad_data);
    return harmless;
}

int Node::integer(std::string_view key, Range range, std::optional<std::int64_t> fallback) const {
    return static_cast<int>(wide(key, range, fallback));
}

Color Node::straight_color(std::string_view key, Color fallback) const {
    const Node member = valued(key);
    if (!member) return fallback;
    const std::string_view digits = member.text().substr(member.text().starts_with('#') ? 1 : 0);
    std::uint32_t value = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
    if (end != digits.data() + digits.size() || (digits.size() != 6 && digits.size() != 8)) {
        member.warn(quote(key) + " is " + quote(member.text()) + ", not #RRGGBB or #AARRGGBB, and is passed over");
        return fallback;
    }
    Color color = Color::rgb(value);
    if (digits.size() == 8) color.a = static_cast<std::uint8_t>(value >> 24U);
    return color;
}

Color Node::color(std::string_view key) const {
    const auto [r, g, b, a] = straight_color(key, {});
    return Color::straight(r, g, b, a);
}

Error Node::placed(const Error& error) const {
    return document_ != nullptr ? located(document_->place(document_->entries_[index_].offset), error) : error;
}

void Node::fail(std::string cause, Code code) const {
    if (document_ != nullptr) document_->load_.fail(placed({code, std::move(cause)}));
}

void Node::warn(const std::string& cause) const {
    if (document_ == nullptr) return;
    document_->load_.warn(document_->place(document_->entries_[index_].offset) + ": " + cause);
}

bool Node::accept(const Result<void>& result) const {
    if (!result) fail(result.error().message, result.error().code);
    return static_cast<bool>(result);
}

}  // namespace tierline::detail
