#include "formats/sheets/export_names.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "formats/sheets/frame_name.hpp"

namespace tierline::detail {
namespace {

/// What the frames of an export show of one sprite.
struct SpriteFacts {
    int length = 0;  ///< At least.
    NameSet tags{};
};

/// The tags of one sprite follow each other: by their first frames, and the longer first.
struct TagGroup {
    std::size_t first = 0, end = 0;
    int length = 0;
    std::vector<std::size_t> sprites{};  ///< Those that suit it best.
};

class ExportReader {
public:
    ExportReader(std::span<const std::string_view> frames, std::span<const AsepriteTag> tags, const NameSet& tag_names,
                 const NameSet& layer_names)
        : tags_(tags) {
        names_.reserve(frames.size());
        for (const std::string_view frame : frames) names_.push_back(FrameName::parse(frame, tag_names, layer_names));
    }

    /// Nothing if the names do not fit the tags.
    std::optional<ExportLayout> read() && {
        layout_.follows_names = true;
        find_sprites();
        const std::vector<TagGroup> groups = group_tags(false);
        const bool fits_in_order = groups.size() == 1 && groups[0].length <= std::ssize(names_);
        if (fits_in_order && titles_are_no_sprites()) return plain_export(names_.size(), tags_.size());
        if (!assign_tags()) return std::nullopt;
        const bool has_tagged = std::ranges::any_of(names_, [](const FrameName& name) { return !name.tag.empty(); });
        if (has_tagged && !number_by_tags()) return std::nullopt;
        if (!names_[0].is_default && misses_all_tags()) return std::nullopt;
        if (!has_tagged) number_by_sprites();
        if (fits_in_order && !names_[0].is_default && leaves_tags_short() && !skips_frames())
            return plain_export(names_.size(), tags_.size());
        return std::move(layout_);
    }

    /// Whether what looks like layers is part of the sprites' titles, as in "orc (red)": each then has its own tags.
    [[nodiscard]] bool has_tags_for_each_layer() const {
        std::set<std::pair<std::string_view, std::string_view>> layers;
        NameSet titles;
        for (const FrameName& name : names_) {
            layers.emplace(name.title, name.layer);
            titles.insert(name.title);
        }
        return layers.size() > titles.size() && layers.size() == group_tags(true).size();
    }

private:
    /// A run of frames ends where its numbers start again. That is another tag, layer or sprite of the same name.
    void find_sprites() {
        struct Run {
            int last = -1;
            std::size_t repeat = 0;
        };
        std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Run> runs;
        std::map<std::pair<std::string_view, std::size_t>, std::size_t> sprites;
        for (const FrameName& name : names_) {
            Run& run = runs[{name.title, name.layer, name.tag}];
            const int number = name.number.value_or(run.last + 1);
            if (number <= std::exchange(run.last, number)) ++run.repeat;
            const bool is_whole = name.tag.empty() && name.layer.empty();
            const auto [entry, is_new] = sprites.try_emplace({name.title, is_whole ? run.repeat : 0}, sprites_.size());
            if (is_new) {
                sprites_.emplace_back();
                layout_.titles.push_back(name.title);
            }
            SpriteFacts& sprite = sprites_[entry->second];
            if (name.tag.empty()) sprite.length = std::max(sprite.length, number + 1);
            if (!name.tag.empty()) sprite.tags.insert(name.tag);
            layout_.frames.push_back({entry->second, number, {}, name.layer, run.repeat});
        }
    }

    [[nodiscard]] std::vector<TagGroup> group_tags(bool splits_twins) const {
        std::vector<TagGroup> groups;
        NameSet seen;
        for (std::size_t index = 0; index < tags_.size(); ++index) {
            const auto key = [&](std::size_t at) { return std::pair{tags_[at].from, -tags_[at].to}; };
            const bool is_twin = !seen.insert(tags_[index].name).second || (index > 0 && key(index) == key(index - 1));
            if (index == 0 || key(index) < key(index - 1) || (splits_twins && is_twin)) {
                groups.push_back({index});
                seen = {tags_[index].name};
            }
            groups.back().end = index + 1;
            groups.back().length = std::max(groups.back().length, tags_[index].to + 1);
        }
        return groups;
    }

    /// A format that starts with the tag looks like a title for each. And some tools number the tags of several
    /// sprites through the whole sheet. Either way, the tags count the frames in the file's order.
    [[nodiscard]] bool titles_are_no_sprites() const {
        if (sprites_.size() <= 1) return false;
        if (!std::ranges::is_sorted(layout_.frames, {}, &ExportedFrame::sprite)) return true;
        if (std::ranges::any_of(sprites_, [](const SpriteFacts& sprite) { return !sprite.tags.empty(); })) return false;
        if (std::ranges::adjacent_find(layout_.frames, [](const ExportedFrame& frame, const ExportedFrame& next) {
                return next.number != frame.number + 1;
            }) == layout_.frames.end())
            return true;
        const int longest = std::ranges::max(sprites_, {}, &SpriteFacts::length).length;
        return std::ranges::any_of(tags_, [&](const AsepriteTag& tag) {
            if (tag.to + 1 >= 2 * longest) return true;
            if (tag.from <= 0 || tag.from > tag.to) return false;
            const std::size_t sprite = layout_.frames[static_cast<std::size_t>(tag.from)].sprite;
            const bool starts_one = layout_.frames[static_cast<std::size_t>(tag.from) - 1].sprite != sprite;
            return tag.from >= longest || (starts_one && (tag.to >= longest || layout_.titles[sprite] == tag.name));
        });
    }

    /// Whether a tag has a frame that no name claims.
    [[nodiscard]] bool leaves_tags_short() const {
        std::vector<std::pair<std::size_t, int>> shown;
        shown.reserve(layout_.frames.size());
        for (const ExportedFrame& frame : layout_.frames) shown.emplace_back(frame.sprite, frame.number);
        std::ranges::sort(shown);
        shown.erase(std::ranges::unique(shown).begin(), shown.end());
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            const std::size_t sprite = layout_.sprite_of_tag[tag];
            const auto first = std::ranges::lower_bound(shown, std::pair{sprite, tags_[tag].from});
            const auto end = std::ranges::upper_bound(shown, std::pair{sprite, tags_[tag].to});
            if (end - first <= tags_[tag].to - tags_[tag].from) return true;
        }
        return false;
    }

    /// Whether the numbers of one sprite have gaps, as empty frames leave them.
    [[nodiscard]] bool skips_frames() const {
        const auto is_gap = [&](const FrameName& name, const FrameName& next) {
            const int step = next.number.value_or(0) - name.number.value_or(0);
            return name.tag == next.tag && name.layer == next.layer && step > 1 && step <= std::ssize(names_);
        };
        const auto has_layer = [](const FrameName& name) { return !name.layer.empty() && name.layer != name.tag; };
        return sprites_.size() == 1 &&
               (std::ranges::adjacent_find(names_, is_gap) != names_.end() || std::ranges::any_of(names_, has_layer));
    }

    static constexpr int by_name = 2;

    /// How well a group suits a sprite: not at all, by fitting into it, or by name, where a longer title is better.
    [[nodiscard]] int match_of(const TagGroup& group, std::size_t sprite) const {
        const std::string_view name = tags_[group.first].name;
        const std::string& title = layout_.titles[sprite];
        if (sprites_[sprite].tags.contains(name)) return by_name;
        if (!title.empty() && name.size() > title.size() + 1 && name.starts_with(title) &&
            is_separator(name[title.size()]))
            return by_name + static_cast<int>(title.size());
        // Its last frames may have been left out as empty.
        return group.length <= sprites_[sprite].length + sprites_[sprite].length / 4 ? 1 : 0;
    }

    bool assign_tags() {
        layout_.sprite_of_tag.assign(tags_.size(), 0);
        if (sprites_.size() <= 1) return true;
        std::vector<TagGroup> groups = group_tags(true);
        if (groups.size() > sprites_.size()) groups = group_tags(false);
        if (groups.size() > sprites_.size()) return false;
        constexpr std::size_t most_tried = 64;
        std::size_t next = 0;
        for (std::size_t index = 0; index < groups.size(); ++index) {
            TagGroup& group = groups[index];
            const std::size_t end = std::min(sprites_.size() - (groups.size() - index - 1), next + most_tried);
            for (std::size_t sprite = next; sprite < end; ++sprite) {
                const int lead = sprite == next ? 0 : match_of(group, sprite) - match_of(group, group.sprites[0]);
                if (lead > 0) group.sprites.clear();
                if (lead >= 0) group.sprites.push_back(sprite);
            }
            next = give_group(group, group.sprites[0], end) + 1;
        }
        note_doubts(groups);
        return true;
    }

    /// Groups come in the order of their sprites, so a later group can decide an earlier one.
    void note_doubts(std::span<TagGroup> groups) {
        std::size_t end = sprites_.size();
        for (TagGroup& group : groups | std::views::reverse) {
            std::erase_if(group.sprites, [&](std::size_t sprite) { return sprite >= end; });
            end = group.sprites.back();
            for (std::size_t tag = group.first; tag < group.end && group.sprites.size() > 1; ++tag) {
                const std::size_t sprite = layout_.sprite_of_tag[tag];
                if (sprite == group.sprites[0] || match_of({tag, tag + 1, tags_[tag].to + 1}, sprite) < by_name)
                    layout_.possible_sprites[tag] = group.sprites;
            }
        }
        for (const auto& [tag, sprites] : layout_.possible_sprites) {
            const std::string name{tags_[tag].name};
            layout_.warnings.push_back(
                "the file does not say which sprite has the tag " + quote(name) + ", so its clips are " +
                some_names(sprites, [&](std::size_t sprite) { return layout_.titles[sprite] + "/" + name; }) +
                "; export with --tagname-format {title}/{tag}");
        }
    }

    /// A sprite's first tag may come later than the last tag of the one before, which hides the end of a group.
    /// Returns the last sprite that got a tag.
    std::size_t give_group(const TagGroup& group, std::size_t sprite, std::size_t end) {
        for (std::size_t tag = group.first; tag < group.end; ++tag) {
            const TagGroup alone{tag, tag + 1, tags_[tag].to + 1};
            for (std::size_t later = sprite + 1; tag > group.first && later < end; ++later) {
                const int here = match_of(alone, sprite);
                const int there = match_of(alone, later);
                if ((here == 0 && there > 0) || (there >= by_name && there > here)) sprite = later;
            }
            layout_.sprite_of_tag[tag] = sprite;
        }
        return sprite;
    }

    /// The numbers in the names are then something else, such as durations.
    [[nodiscard]] bool misses_all_tags() const {
        int last = -1;
        for (const AsepriteTag& tag : tags_) last = std::max(last, tag.to);
        return last >= 0 &&
               std::ranges::all_of(layout_.frames, [&](const ExportedFrame& frame) { return frame.number > last; });
    }

    /// A name's number counts from 0 or 1, and from the start of its tag or of its sprite.
    bool number_by_tags() {
        std::map<std::pair<std::size_t, std::string_view>, std::vector<std::size_t>> named;
        for (std::size_t tag = 0; tag < tags_.size(); ++tag)
            named[{layout_.sprite_of_tag[tag], tags_[tag].name}].push_back(tag);
        for (std::size_t index = 0; index < names_.size(); ++index) {
            ExportedFrame& frame = layout_.frames[index];
            if (names_[index].tag.empty()) continue;
            const std::vector<std::size_t>& alike = named[{frame.sprite, names_[index].tag}];
            if (alike.empty()) return false;
            frame.tag = alike[frame.layer_repeat % alike.size()];
            frame.layer_repeat /= alike.size();
        }
        for (const auto& [from_tag, base] : {std::pair{true, 0}, {false, 0}, {true, 1}, {false, 1}}) {
            const auto number_of = [&, relative = from_tag, first = base](const ExportedFrame& frame) {
                return frame.number - first + (relative && frame.tag ? tags_[*frame.tag].from : 0);
            };
            const auto fits = [&](const ExportedFrame& frame) {
                return !frame.tag ||
                       (number_of(frame) >= tags_[*frame.tag].from && number_of(frame) <= tags_[*frame.tag].to);
            };
            if (!std::ranges::all_of(layout_.frames, fits)) continue;
            for (ExportedFrame& frame : layout_.frames) frame.number = number_of(frame);
            return true;
        }
        return false;
    }

    /// The numbers count from 0, unless the format said otherwise, as "{frame1}" does.
    void number_by_sprites() {
        struct Span {
            int last_tagged = -1;
            std::set<int> numbers{};
            int base = 0;
        };
        std::vector<Span> spans(sprites_.size());
        for (const ExportedFrame& frame : layout_.frames) spans[frame.sprite].numbers.insert(frame.number);
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            Span& span = spans[layout_.sprite_of_tag[tag]];
            span.last_tagged = std::max(span.last_tagged, tags_[tag].to);
        }
        for (std::size_t sprite = 0; sprite < spans.size(); ++sprite) {
            Span& span = spans[sprite];
            const int first = *span.numbers.begin();
            const int last = *span.numbers.rbegin();
            const bool is_unbroken = last - first + 1 == std::ssize(span.numbers);
            if (first == 0 || span.last_tagged >= last) continue;
            const bool fits = is_unbroken && span.last_tagged <= last - first;
            if (fits && (first == 1 || !names_[0].is_default || first > span.last_tagged)) {
                span.base = first;
            } else if (first == 1 && span.last_tagged == last - 1) {
                span.base = 1;
            }
            if (first == 1 && span.last_tagged >= 0 && (names_[0].is_default || span.last_tagged < last - 1)) {
                layout_.warnings.push_back("the frames of " + quote(layout_.titles[sprite]) +
                                           " start at 1, which is taken to mean that " +
                                           (span.base == 1 ? "they count from 1" : "frame 0 was empty"));
            }
        }
        for (ExportedFrame& frame : layout_.frames) frame.number -= spans[frame.sprite].base;
    }

    std::span<const AsepriteTag> tags_;
    std::vector<FrameName> names_;
    std::vector<SpriteFacts> sprites_;
    ExportLayout layout_;
};

}  // namespace

ExportLayout plain_export(std::size_t frame_count, std::size_t tag_count) {
    ExportLayout layout{
        .frames = {}, .titles = {""}, .sprite_of_tag = std::vector<std::size_t>(tag_count), .warnings = {}};
    for (std::size_t index = 0; index < frame_count; ++index)
        layout.frames.push_back({.number = static_cast<int>(index)});
    return layout;
}

ExportLayout read_export_names(std::span<const std::string_view> frames, std::span<const AsepriteTag> tags,
                               std::span<const std::string_view> layers) {
    NameSet tag_names;
    for (const AsepriteTag& tag : tags) tag_names.insert(tag.name);
    NameSet layer_names(layers.begin(), layers.end());
    // Without a list, any name in parentheses is a layer. A list of one empty name stops that.
    if (layers.empty() && ExportReader{frames, tags, tag_names, layer_names}.has_tags_for_each_layer())
        layer_names.insert("");
    // A title can look like a tag, so the second try seeks none.
    for (const NameSet& sought : {tag_names, NameSet{}}) {
        if (std::optional<ExportLayout> layout = ExportReader{frames, tags, sought, layer_names}.read())
            return *std::move(layout);
    }
    return plain_export(frames.size(), tags.size());
}

}  // namespace tierline::detail
