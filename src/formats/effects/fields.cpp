#include "formats/effects/fields.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <numeric>

namespace tierline::detail {
namespace {

/// Levenshtein's distance with no letter case, in which swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t in_a, std::size_t in_b) {
        return std::tolower(static_cast<unsigned char>(a[in_a])) == std::tolower(static_cast<unsigned char>(b[in_b]));
    };
    std::array<std::vector<std::size_t>, 3> rows;
    rows.fill(std::vector<std::size_t>(b.size() + 1));
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::ranges::rotate(rows, rows.end() - 1);
        auto& [row, last, before_last] = rows;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1))
                row[j] = std::min(row[j], before_last[j - 2] + 1);
        }
    }
    return rows[0].back();
}

bool may_be_misspelling(std::string_view typed, std::string_view meant) {
    return typed.size() < 2 * meant.size() + 4 && edit_distance(typed, meant) <= (meant.size() + 2) / 3;
}

/// The end of a message about a word that is none of `names`.
std::string suggestion_for(std::string_view typed, std::span<const std::string_view> names) {
    const std::string_view start = typed.substr(0, 64);
    const std::string_view nearest =
        *std::ranges::min_element(names, {}, [&](std::string_view name) { return edit_distance(start, name); });
    if (may_be_misspelling(typed, nearest)) return "; did you mean " + quote(nearest) + "?";
    std::string all;
    for (const std::string_view name : names) all += (all.empty() ? "" : ", ") + quote(name);
    return "; the choices are " + all;
}

std::string limit_text(float number) {
    std::array<char, 64> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed).ptr};
}

/// Empty after a failure, and for a missing member.
std::vector<float> numbers_of(Node member, Limits limits, Range count, const char* form) {
    if (!member) return {};
    const std::vector<std::string_view> items = items_of(member);
    if (std::ssize(items) < count.least || std::ssize(items) > count.most) {
        member.fail(quote(member.name()) + " must be " + form);
        return {};
    }
    std::vector<float> numbers(items.size());
    std::ranges::transform(items, numbers.begin(),
                           [&](std::string_view item) { return number_in(member, item, limits); });
    return numbers;
}

}  // namespace

std::vector<std::string_view> items_of(Node value) {
    if (value.kind() != NodeKind::array) return {value.text()};
    std::vector<std::string_view> items;
    for (std::string_view numbers = value.text(); !numbers.empty();) items.push_back(take_item(numbers));
    for (const Node item : value.children()) items.push_back(item.kind() != NodeKind::array ? item.text() : "");
    return items;
}

float number_in(Node member, std::string_view text, Limits limits) {
    const std::optional<double> number = parse_number(text);
    if (number && *number >= limits.least && *number <= limits.most) return static_cast<float>(*number);
    member.fail(quote(member.name()) + (text.empty() ? "" : " has " + quote(text) + ", but") + " needs a number from " +
                    limit_text(limits.least) + " to " + limit_text(limits.most),
                number && *number > limits.most ? Code::limit : Code::bad_data);
    return std::clamp(0.F, limits.least, limits.most);
}

Color color_in(Node member, std::string_view text) {
    const std::string_view given = trimmed(text).substr(trimmed(text).starts_with('#') ? 1 : 0);
    std::string digits;
    for (const char digit : given.substr(0, 9)) digits.append(given.size() <= 4 ? 2 : 1, digit);
    if (digits.size() == 6) digits += "ff";
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    // Otherwise [255, 128, 100] would be three colours.
    const bool lacks_mark = given.size() <= 4 && !trimmed(text).starts_with('#');
    if (lacks_mark || digits.size() != 8 || std::from_chars(digits.data(), end, value, 16).ptr != end) {
        member.fail(quote(member.name()) + (text.empty() ? "" : " has " + quote(text) + ", but") +
                    R"( needs a colour as "#RRGGBB" or "#RRGGBBAA")");
    }
    const Color color = Color::rgb(value >> 8U);
    return Color::straight(color.r, color.g, color.b, static_cast<std::uint8_t>(value));
}

Node Fields::find(std::string_view key) {
    if (std::ranges::count(known_, key) == 0) known_.push_back(key);
    return object_[key];
}

Node Fields::require(std::string_view key, std::string_view hint) {
    if (const Node member = find(key)) return member;
    for (const Node member : object_.children()) {
        if (std::ranges::count(known_, member.name()) == 0 && may_be_misspelling(member.name(), key))
            member.fail(quote(member.name()) + " is not a key of " + what_ + "; did you mean " + quote(key) + "?");
    }
    object_.fail(what_ + " needs " + quote(key) + (hint.empty() ? "" : ": ") + std::string{hint});
    return {};
}

std::string_view Fields::text(std::string_view key) {
    find(key);
    return object_.text(key);
}

bool Fields::flag(std::string_view key, bool fallback) {
    find(key);
    return object_.flag(key, fallback);
}

int Fields::integer(std::string_view key, Range range, int fallback) {
    find(key);
    return object_.integer(key, range, fallback);
}

float Fields::number(std::string_view key, Limits limits, float fallback) {
    const std::vector<float> numbers = numbers_of(find(key), limits, {1, 1}, "one number");
    return numbers.empty() ? fallback : numbers[0];
}

Duration Fields::seconds(std::string_view key, Duration fallback) {
    const Node member = find(key);
    if (number(key, any_seconds, 0) == 0) return member ? Duration{} : fallback;
    // A float would not hold 0.1 to the nanosecond.
    return from_seconds(parse_number(items_of(member)[0]).value_or(0));
}

Spread Fields::spread(std::string_view key, Limits limits, Spread fallback) {
    const std::vector<float> numbers = numbers_of(find(key), limits, {1, 2}, "a number, or [LOW, HIGH]");
    return numbers.empty() ? fallback : Spread{numbers.front(), numbers.back()};
}

Vec2 Fields::pair(std::string_view key, Limits limits, Vec2 fallback) {
    const std::vector<float> numbers = numbers_of(find(key), limits, {2, 2}, "[X, Y]");
    return numbers.empty() ? fallback : Vec2{numbers[0], numbers[1]};
}

std::optional<Vec3> Fields::point(std::string_view key, Limits limits) {
    const std::vector<float> numbers = numbers_of(find(key), limits, {2, 3}, "[X, Y] or [X, Y, Z]");
    if (numbers.empty()) return std::nullopt;
    return Vec3{numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : 0};
}

Color Fields::color(std::string_view key, Color fallback) {
    const Node member = find(key);
    return member ? color_in(member, member.kind() == NodeKind::text ? member.text() : "") : fallback;
}

std::optional<std::size_t> Fields::index_of(std::string_view key, std::span<const std::string_view> names) {
    const Node member = find(key);
    if (!member) return std::nullopt;
    const auto found = std::ranges::find(names, text(key));
    if (found != names.end()) return found - names.begin();
    member.fail(quote(key) + " cannot be " + quote(member.text()) + suggestion_for(member.text(), names));
    return std::nullopt;
}

void Fields::finish() const {
    std::vector<std::string_view> seen;
    for (const Node member : object_.children()) {
        const std::string_view key = member.name();
        if (std::ranges::count(known_, key) == 0) {
            member.fail(quote(key) + " is not a key of " + what_ + suggestion_for(key, known_));
            return;
        }
        if (std::ranges::count(seen, key) != 0) {
            member.fail(quote(key) + " is given twice");
            return;
        }
        seen.push_back(key);
    }
}

}  // namespace tierline::detail
