#include "formats/sheets/frame_name.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

namespace tierline::detail {
namespace {

constexpr std::string_view name_separators = " _-./\\#()[]:|,@+";

std::string_view without_extension(std::string_view name) {
    for (const std::string_view extension : {".aseprite", ".ase", ".png", ".gif", ".bmp", ".tga", ".webp", ".jpg"}) {
        if (name.ends_with(extension)) return name.substr(0, name.size() - extension.size());
    }
    // Any other is known by the number before it. A sprite that was never saved has an empty one.
    const std::size_t dot = name.find_last_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    constexpr std::size_t longest_extension = 5;
    const bool has_other = dot != std::string_view::npos && dot > 0 && name[dot] == '.' &&
                           name.size() - dot <= longest_extension && name[dot - 1] >= '0' && name[dot - 1] <= '9';
    return has_other ? name.substr(0, dot) : name;
}

/// The file may list a tag under its sprite's title, as "{title}/{tag}" does.
std::string_view listed_tag(std::string_view before, std::string_view tag, const NameSet& tags) {
    if (const auto found = tags.find(tag); found != tags.end()) return *found;
    for (const std::string_view title : {before, before.substr(0, before.rfind(" ("))}) {
        for (const char separator : name_separators) {
            const std::string whole = std::string{title} + separator + std::string{tag};
            if (const auto found = tags.find(whole); found != tags.end()) return *found;
        }
    }
    return {};
}

/// Takes the longest run of whole words that is one of `known` out of a name.
std::string_view take_known(std::string& name, const NameSet& known) {
    constexpr std::size_t most_words = 12;
    std::vector<std::size_t> starts{0};
    std::vector<std::size_t> ends{name.size()};
    for (std::size_t at = 0; at < name.size() && !known.empty() && starts.size() <= most_words; ++at) {
        if (!is_separator(name[at])) continue;
        starts.push_back(at + 1);
        ends.push_back(at);
    }
    std::string_view best;
    std::size_t best_start = 0;
    for (const std::size_t start : starts) {
        for (const std::size_t end : ends) {
            if (end <= start || end - start < best.size()) continue;
            if (const auto found = known.find(std::string_view{name}.substr(start, end - start));
                found != known.end()) {
                best = *found;
                best_start = start;
            }
        }
    }
    name.erase(best_start, best.size());
    return best;
}

/// Takes " #TAG" and " (LAYER)" off its end.
void take_default_parts(std::string_view& stem, FrameName& parts, const NameSet& tags, const NameSet& layers) {
    for (std::size_t at = stem.find(" #"); at != std::string_view::npos && parts.tag.empty();
         at = stem.find(" #", at + 1)) {
        parts.tag = listed_tag(stem.substr(0, at), stem.substr(at + 2), tags);
        if (!parts.tag.empty()) stem = stem.substr(0, at);
    }
    for (std::size_t at = stem.find(" ("); at != std::string_view::npos && stem.ends_with(')');
         at = stem.find(" (", at + 1)) {
        const std::string_view layer = stem.substr(at + 2, stem.size() - at - 3);
        if (layers.empty() ? layer.find(") (") != std::string_view::npos : !layers.contains(layer)) continue;
        (layers.empty() && parts.tag.empty() && tags.contains(layer) ? parts.tag : parts.layer) = layer;
        stem = stem.substr(0, at);
        return;
    }
}

}  // namespace

bool is_separator(char character) {
    return name_separators.find(character) != std::string_view::npos;
}

bool has_aseprite_extension(std::string_view name) {
    return name.ends_with(".aseprite") || name.ends_with(".ase");
}

FrameName FrameName::parse(std::string_view name, const NameSet& tags, const NameSet& layers) {
    constexpr std::size_t longest_name = 512;
    constexpr std::size_t most_digits = 6;
    const std::string_view whole = without_extension(name).substr(0, longest_name);
    if (tags.contains(name)) return {.tag = name};
    FrameName parts;
    std::string_view stem = whole;
    // A sprite, or a tag, of one frame gets no number. Its own name may end in one.
    take_default_parts(stem, parts, tags, layers);
    const std::size_t digits = whole.find_last_not_of("0123456789") + 1;
    const bool stands_alone = digits == 0 || is_separator(whole[digits - 1]) || !has_aseprite_extension(name);
    if (stem == whole && digits < whole.size() && whole.size() - digits <= most_digits && stands_alone) {
        std::from_chars(whole.data() + digits, whole.data() + whole.size(), parts.number.emplace());
        stem = whole.substr(0, digits);
        if (stem.ends_with(' ')) {
            stem.remove_suffix(1);
            parts.is_default = true;
            take_default_parts(stem, parts, tags, layers);
        }
    }
    parts.title = stem;
    const bool has_extension = whole.size() < name.size();
    parts.is_default =
        !parts.tag.empty() || !parts.layer.empty() || (has_extension && (parts.is_default || !parts.number));
    if (parts.is_default) return parts;
    parts.tag = take_known(parts.title, tags);
    parts.layer = take_known(parts.title, layers);
    while (!parts.title.empty() && is_separator(parts.title.back())) parts.title.pop_back();
    return parts;
}

}  // namespace tierline::detail
