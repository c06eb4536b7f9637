#include "formats/tiled/name_pattern.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace tierline::detail {
namespace {

using ByteSet = std::bitset<256>;

ByteSet bytes_between(char first, char last) {
    ByteSet bytes;
    for (std::size_t byte = static_cast<unsigned char>(first); byte <= static_cast<unsigned char>(last); ++byte)
        bytes.set(byte);
    return bytes;
}

char take_byte(std::string_view& text) {
    const char byte = text.empty() ? '\0' : text[0];
    text.remove_prefix(std::min<std::size_t>(text.size(), 1));
    return byte;
}

bool take_prefix(std::string_view& text, char prefix) {
    return text.starts_with(prefix) && take_byte(text) == prefix;
}

/// One character, or an escape. Empty for an escape that it does not know.
ByteSet take_single(std::string_view& text) {
    const bool is_escape = take_prefix(text, '\\');
    const char byte = take_byte(text);
    const ByteSet digits = bytes_between('0', '9');
    const ByteSet letters = digits | bytes_between('a', 'z') | bytes_between('A', 'Z');
    if (!is_escape || !letters[static_cast<unsigned char>(byte)]) return bytes_between(byte, byte);
    if (byte == 'd' || byte == 'D') return byte == 'd' ? digits : ~digits;
    if (byte == 'w') return letters | bytes_between('_', '_');
    return byte == 's' ? bytes_between(' ', ' ') : ByteSet{};
}

/// What follows a '['. Empty if it has no end.
ByteSet take_class(std::string_view& text) {
    const bool is_inverse = take_prefix(text, '^');
    ByteSet bytes;
    while (!take_prefix(text, ']')) {
        if (text.empty()) return {};
        const bool is_range = text.size() > 2 && text[0] != '\\' && text[1] == '-' && text[2] != ']';
        bytes |= is_range ? bytes_between(text[0], text[2]) : take_single(text);
        text.remove_prefix(is_range ? 3 : 0);
    }
    return is_inverse ? ~bytes : bytes;
}

std::size_t take_count(std::string_view& text, std::size_t fallback) {
    text.remove_prefix(
        static_cast<std::size_t>(std::from_chars(text.data(), text.data() + text.size(), fallback).ptr - text.data()));
    return fallback;
}

/// False if it is badly formed.
bool take_repeat(std::string_view& text, std::size_t& least, std::size_t& most) {
    if (take_prefix(text, '{')) {
        least = take_count(text, 0);
        most = take_prefix(text, ',') ? take_count(text, NamePattern::longest_text) : least;
        return take_prefix(text, '}');
    }
    if (text.find_first_of("?*+") != 0) return true;
    const char sign = take_byte(text);
    least = sign == '+' ? 1 : 0;
    most = sign == '?' ? 1 : NamePattern::longest_text;
    return true;
}

}  // namespace

Result<NamePattern> NamePattern::parse(std::string_view expression) {
    if (expression.size() > longest_text) return Error{Code::limit, "the pattern is past the limit of 255 bytes"};
    NamePattern pattern;
    std::string_view rest = expression;
    pattern.at_start_ = take_prefix(rest, '^');
    while (!rest.empty()) {
        const std::size_t offset = expression.size() - rest.size();
        if (take_prefix(rest, pattern.brackets_.size() % 2 == 0 ? '(' : ')')) {
            pattern.brackets_.push_back(pattern.steps_.size());
            continue;
        }
        pattern.at_end_ = rest == "$";
        if (pattern.at_end_) break;
        Step& step = pattern.steps_.emplace_back();
        if (take_prefix(rest, '.')) {
            step.bytes.set();
        } else if (rest.find_first_of("()|^$?*+{") != 0) {
            step.bytes = take_prefix(rest, '[') ? take_class(rest) : take_single(rest);
        }
        if (step.bytes.none() || !take_repeat(rest, step.least, step.most)) {
            return Error{Code::unsupported,
                         "the pattern cannot be read at its character " + std::to_string(offset + 1) +
                             "; it may have only characters, classes, repeats of those, and two captures"};
        }
    }
    if (pattern.brackets_.size() != 4) return Error{Code::bad_data, "the pattern needs two captures, for x and y"};
    return pattern;
}

struct NamePattern::Search {
    const NamePattern& pattern;
    std::string_view name;
    std::vector<std::size_t> starts = std::vector<std::size_t>(pattern.steps_.size() + 1);  ///< Of each step.
    std::vector<ByteSet> tried = std::vector<ByteSet>(starts.size());  ///< For each step, by its start.

    bool matches(std::size_t step, std::size_t start) {
        if (tried[step][start]) return false;
        tried[step].set(start);
        starts[step] = start;
        if (step == pattern.steps_.size()) return !pattern.at_end_ || start == name.size();
        const auto& [bytes, least, most] = pattern.steps_[step];
        std::size_t count = 0;
        while (count < most && start + count < name.size() && bytes[static_cast<unsigned char>(name[start + count])])
            ++count;
        for (++count; count-- > least;) {
            if (matches(step + 1, start + count)) return true;
        }
        return false;
    }
};

std::optional<NamePattern::Captures> NamePattern::match(std::string_view name) const {
    if (name.size() > longest_text) return std::nullopt;
    Search search{*this, name};
    for (std::size_t start = 0; start <= (at_start_ ? 0 : name.size()); ++start) {
        if (!search.matches(0, start)) continue;
        const auto capture = [&](std::size_t bracket) {
            const std::size_t first = search.starts[brackets_[bracket]];
            return name.substr(first, search.starts[brackets_[bracket + 1]] - first);
        };
        return Captures{capture(0), capture(2)};
    }
    return std::nullopt;
}

}  // namespace tierline::detail
