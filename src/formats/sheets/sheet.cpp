#include <tierline/formats/sheet.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "core/math.hpp"
#include "draw/assets/crop.hpp"
#include "formats/sheets/sheet_source.hpp"

namespace tierline {
namespace {

/// The clip `name`, or else one made of its facings; `not_found` if there is neither.
Result<Clip> clip_or_facings(const Sheet& sheet, const std::string& name, Facings facings, FacingOrder order) {
    const auto find = [&](const std::string& wanted) {
        return std::ranges::find(sheet.clips, wanted, &SheetClip::name);
    };
    if (const auto plain = find(name); plain != sheet.clips.end()) return plain->clip;
    std::vector<Clip> clips;
    for (auto next = find(name + "/0"); next != sheet.clips.end();
         next = find(name + "/" + std::to_string(clips.size()))) {
        clips.push_back(next->clip);
    }
    if (clips.empty()) return Error{Code::not_found, "the sheet has no such clip"};
    return Clip::facing(clips, facings, order);
}

/// As a game asks for them: one name for all facings, and none for a team mask or a shadow.
std::string names_of_clips(const Sheet& sheet) {
    std::vector<std::string_view> names;
    for (const SheetClip& clip : sheet.clips) {
        std::string_view name = clip.name;
        if (const std::size_t end = name.find_last_not_of("0123456789"); end < name.size() - 1 && name[end] == '/')
            name = name.substr(0, end);
        const bool is_extra = name.ends_with(".team") || name.ends_with(".shadow");
        if (!is_extra && (names.empty() || names.back() != name)) names.push_back(name);
    }
    return detail::some_names(names, std::identity{});
}

Error in_sheet(const Sheet& sheet, std::string_view name, const Error& error) {
    Error named = detail::located(detail::quote(name), error);
    if (sheet.path.empty()) return named;
    return detail::located(sheet.path, named);
}

/// The first of that name, or null.
const SheetSlice* slice_in(const SheetFrame& frame, std::string_view name) {
    const auto found = std::ranges::find(frame.slices, name, &SheetSlice::name);
    return found != frame.slices.end() ? &*found : nullptr;
}

Error no_such_slice(const Sheet& sheet, std::string_view name, bool needs_border) {
    std::set<std::string_view> names;
    for (const SheetFrame& frame : sheet.frames) {
        for (const SheetSlice& slice : frame.slices) {
            if (slice.border || !needs_border) names.insert(slice.name);
        }
    }
    return in_sheet(sheet, name,
                    {Code::not_found, std::string{"the sheet has no such "} + (needs_border ? "nine-patch" : "slice") +
                                          "; it has " + detail::some_names(std::vector(names.begin(), names.end()))});
}

/// Moves the art of a frame by this many of its pixels.
void move_art(SheetFrame& frame, Vec2 offset) {
    for (const auto part : detail::frame_parts) (frame.*part).pivot = (frame.*part).pivot - offset;
    for (FramePoint& point : frame.points) point.at = point.at + offset * frame.frame.scale;
}

Result<Clip> clip_of_all(const std::vector<SheetFrame>& frames, Play play) {
    std::vector<const SheetFrame*> steps;
    steps.reserve(frames.size());
    for (const SheetFrame& step : frames) steps.push_back(&step);
    return detail::clip_of(steps, play);
}

}  // namespace

Result<Frame> Sheet::frame(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &SheetFrame::name);
    if (found == frames.end())
        return in_sheet(
            *this, name,
            {Code::not_found, "the sheet has no such frame; it has " + detail::some_names(frames, &SheetFrame::name)});
    return found->frame;
}

Result<Clip> Sheet::clip(std::string_view name, Facings facings, FacingOrder order) const {
    Result<Clip> clip = clip_or_facings(*this, std::string{name}, facings, order);
    if (clip.error().code == Code::not_found)
        return in_sheet(*this, name, {Code::not_found, "the sheet has no such clip; it has " + names_of_clips(*this)});
    if (!clip) return in_sheet(*this, name, clip.error());
    for (const auto& [suffix, with] : {std::pair{".team", &Clip::with_team_mask}, {".shadow", &Clip::with_shadow}}) {
        const std::string extra_name = std::string{name} + suffix;
        const Result<Clip> extra = clip_or_facings(*this, extra_name, facings, order);
        if (extra.error().code == Code::not_found) continue;
        clip = extra ? (*clip.*with)(*extra) : extra;
        if (!clip) return in_sheet(*this, extra_name, clip.error());
    }
    if (!source || !*clip || std::ranges::find(clips, *clip, &SheetClip::clip) != clips.end()) return clip;
    // New art may have other facings, or a mask.
    return source->following(
        *clip, [own = std::string{name}, facings, order](const Sheet& now) { return now.clip(own, facings, order); });
}

Result<Clip> Sheet::sequence(std::size_t first, std::size_t count, Play play, const SequenceOptions& options) const {
    if (first > frames.size() || count > frames.size() - first) {
        return Error{Code::invalid, "the sheet has only " + std::to_string(frames.size()) + " frames"};
    }
    const auto& [durations, offsets] = options;
    for (const std::size_t size : {durations.size(), offsets.size()}) {
        if (size <= 1 || size == count) continue;
        return Error{Code::invalid, "a list of " + std::to_string(size) + " durations or offsets does not fit " +
                                        std::to_string(count) + " frames"};
    }
    if (!std::ranges::all_of(offsets, [](Vec2 offset) { return detail::finite(offset); }))
        return Error{Code::invalid, "an offset is not finite"};
    const std::span chosen = std::span{frames}.subspan(first, count);
    std::vector steps(chosen.begin(), chosen.end());
    for (std::size_t index = 0; index < count; ++index) {
        if (!durations.empty()) steps[index].duration = durations[index % durations.size()];
        if (!offsets.empty()) move_art(steps[index], offsets[index % offsets.size()]);
    }
    Result<Clip> clip = clip_of_all(steps, play);
    if (!clip || !source) return clip;
    const bool is_all = count == frames.size() && durations.size() <= 1 && offsets.size() <= 1;
    return source->following(*clip, [=](const Sheet& now) {
        return now.sequence(first, is_all ? now.frames.size() : count, play, options);
    });
}

Result<Clip> Sheet::slice(std::string_view name) const {
    std::vector<SheetFrame> steps;
    for (const SheetFrame& whole : frames) {
        const SheetSlice* own = slice_in(whole, name);
        if (own == nullptr) continue;
        SheetFrame& step = steps.emplace_back();
        step.duration = whole.duration;
        step.marks = whole.marks;
        for (const auto part : detail::frame_parts) step.*part = detail::cropped(whole.*part, own->area);
        move_art(step, own->pivot * -1);
    }
    if (steps.empty()) return no_such_slice(*this, name, false);
    Result<Clip> clip = clip_of_all(steps, Play::loop);
    if (!clip || !source) return clip;
    return source->following(*clip, [own = std::string{name}](const Sheet& now) { return now.slice(own); });
}

Result<NinePatch> Sheet::nine_patch(std::string_view name) const {
    for (const SheetFrame& whole : frames) {
        if (const SheetSlice* own = slice_in(whole, name); own != nullptr && own->border)
            return NinePatch{whole.frame, *own->border, own->padding, own->area};
    }
    return no_such_slice(*this, name, true);
}

}  // namespace tierline
