#include "formats/sheets/sheet_builder.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "draw/assets/clip_data.hpp"
#include "formats/map/plane.hpp"

namespace tierline::detail {
namespace {

std::int64_t notes_weight(const FrameDraft& frame) {
    std::int64_t bytes = 0;
    for (const std::string& mark : frame.marks) bytes += std::int64_t{sizeof(std::string)} + std::ssize(mark);
    for (const FramePoint& point : frame.points) bytes += std::int64_t{sizeof(FramePoint)} + std::ssize(point.name);
    return bytes;
}

/// The slice named "pivot", or else the first that has one.
const AsepriteSlice* pivot_slice(std::span<const AsepriteSlice> slices) {
    const AsepriteSlice* first = nullptr;
    for (const AsepriteSlice& slice : slices) {
        if (!slice.has_pivot) continue;
        if (slice.name == "pivot") return &slice;
        if (first == nullptr) first = &slice;
    }
    return first;
}

/// The border around a nine-patch's centre, inside bounds of this size.
Insets border_around(Rect centre, Rect bounds) {
    const auto whole = [](float pixels) { return static_cast<int>(std::clamp<float>(pixels, 0, max_image_side)); };
    return {whole(centre.x), whole(centre.y), whole(bounds.width - centre.x - centre.width),
            whole(bounds.height - centre.y - centre.height)};
}

SheetFrame finished_frame(FrameDraft draft, std::span<const Frame> packed, const SheetOptions& options) {
    const Vec2 pivot = options.pivot || options.pivot_pixels
                           ? times(draft.size, options.pivot.value_or(Vec2{})) + options.pivot_pixels.value_or(Vec2{})
                           : draft.pivot.value_or(draft.size * 0.5F);
    const auto frame_of = [&](const FrameDraft::Picture& picture) {
        Frame frame = picture.number ? packed[*picture.number] : Frame{};
        frame.pivot = pivot - picture.corner;
        frame.scale = draft.scale;
        return frame;
    };
    for (FramePoint& point : draft.points) point.at = (point.at - pivot) * draft.scale;
    for (SheetSlice& slice : draft.slices) {
        slice.area = {slice.area.x - pivot.x, slice.area.y - pivot.y, slice.area.width, slice.area.height};
        slice.pivot = slice.pivot - pivot;
    }
    return {std::move(draft.name),  frame_of(draft.body),   draft.duration,          frame_of(draft.team),
            frame_of(draft.shadow), std::move(draft.marks), std::move(draft.points), std::move(draft.slices)};
}

}  // namespace

Result<void> SheetBuilder::add_plain_frame(std::string name, const Cut& cut) {
    FrameDraft frame{std::move(name), options_.frame_duration, to_vec2(cut.size())};
    if (Result<void> painted = paint(frame, cut, {}); !painted) return painted;
    return add_frame(std::move(frame)).error();
}

std::size_t SheetBuilder::add_cut_frame(Node node, std::string_view kind, FrameDraft frame, const Cut& cut,
                                        Vec2 corner) {
    if (load.failed() || !node.accept(check_inside(cut, "the " + std::string{kind} + " " + quote(frame.name))) ||
        !node.accept(paint(frame, cut, corner)))
        return 0;
    return node.take(add_frame(std::move(frame)));
}

Result<void> SheetBuilder::add_decoded_frame(DecodedImage::Frame picture, const Bitmap& marked) {
    auto& [pixels, duration, entries] = picture;
    FrameDraft frame{std::to_string(frames.size()), duration > Duration{} ? duration : options_.frame_duration,
                     to_vec2(pixels.size())};
    Bitmap team{has_team_keys() ? pixels.size() : Size{}};
    if (Result<void> added = add_body(frame, std::move(pixels), std::move(entries), std::move(team), marked, {}, false);
        !added)
        return added;
    return add_frame(std::move(frame)).error();
}

Result<std::size_t> SheetBuilder::add_frame(FrameDraft frame) {
    if (const Result<void> spent = frame_count_.spend(1); !spent) return spent.error();
    frames.push_back(std::move(frame));
    return frames.size() - 1;
}

Result<void> SheetBuilder::add_clip(ClipDraft clip) {
    if (Result<void> spent = step_count_.spend(std::ssize(clip.frames)); !spent) return spent;
    for (const std::size_t frame : clip.frames) {
        if (Result<void> spent = load.data.spend(notes_weight(frames[frame])); !spent) return spent;
    }
    clips_.push_back(std::move(clip));
    return {};
}

Result<void> SheetBuilder::add_tag(const AsepriteTag& tag, std::string name, std::span<const std::size_t> own_frames) {
    ClipDraft clip{std::move(name), {}, tag.bounces ? Play::ping_pong : Play::loop, std::string{tag.user_data}};
    if (tag.repeats > 0) clip.play = Play::once;

    // Each way of a ping-pong counts as one repeat, and the frame at a turn shows once.
    const std::int64_t last = std::ssize(own_frames) - 1;
    const std::int64_t passes = std::max(tag.repeats, 1);
    const bool turns = tag.bounces && last > 0;
    const std::int64_t steps = turns ? passes * last + 1 : passes * (last + 1);
    if (Result<void> fits = Allowance{step_count_}.spend(steps); !fits) return fits;
    for (std::int64_t step = 0; step < steps; ++step) {
        const std::int64_t along = turns ? last - std::abs(step % (2 * last) - last) : step % (last + 1);
        clip.frames.push_back(own_frames[static_cast<std::size_t>(tag.backwards ? last - along : along)]);
    }
    return add_clip(std::move(clip));
}

Result<void> SheetBuilder::apply_slices(FrameDraft& frame, std::span<const AsepriteSlice> slices, int number) {
    if (Result<void> spent = slice_count_.spend(std::ssize(slices)); !spent) return spent;
    const AsepriteSlice* gives_pivot = pivot_slice(slices);
    for (const AsepriteSlice& slice : slices) {
        const auto later = slice.keys.upper_bound(number);
        if (later == slice.keys.begin()) continue;
        const auto& [bounds, pivot, centre] = std::prev(later)->second;
        const Vec2 at = Vec2{bounds.x, bounds.y} + pivot.value_or(Vec2{bounds.width, bounds.height} * 0.5F);
        if (&slice == gives_pivot && pivot) frame.pivot = at;
        if (bounds.width <= 0 || bounds.height <= 0) continue;
        const std::int64_t weight = std::int64_t{sizeof(FramePoint) + sizeof(SheetSlice)} + 2 * std::ssize(slice.name);
        if (Result<void> spent = load.data.spend(weight); !spent) return spent;
        frame.points.push_back({std::string{slice.name}, at});
        const std::optional<Insets> border = centre ? std::optional{border_around(*centre, bounds)} : std::nullopt;
        frame.slices.push_back({std::string{slice.name}, bounds, at, border, border.value_or(Insets{})});
    }
    return {};
}

void SheetBuilder::warn_of_idle_options() {
    const auto has_mask = [](const FrameDraft& frame) { return frame.team.number.has_value(); };
    if ((has_team_keys() || !options_.team_layers.empty()) && std::ranges::none_of(frames, has_mask))
        load.warn("no pixel of the sheet has the team's colours, palette entries or layers");
    constexpr float farthest_likely = 3;
    if (const Vec2 pivot = options_.pivot.value_or(Vec2{});
        std::max(std::abs(pivot.x), std::abs(pivot.y)) > farthest_likely)
        load.warn(
            "the pivot lies far outside the frames; it is in fractions of their size, so use pivot_pixels for pixels");
}

Result<Sheet> SheetBuilder::finish(Assets& assets) && {
    if (load.failed()) return load.error();
    if (const Result<void> chosen = has_layers_ ? Result<void>{} : choose({}); !chosen) return chosen.error();
    const Result<std::vector<Frame>> packed = std::move(atlas).build(assets);
    if (!packed) return packed.error();
    std::vector<SheetFrame> all;
    all.reserve(frames.size());
    for (const FrameDraft& draft : frames) all.push_back(finished_frame(draft, *packed, options_));
    // All facings of a clip must have a mask, or a shadow, even one that shows none of it.
    for (const auto part : {&SheetFrame::team_mask, &SheetFrame::shadow}) {
        const auto some =
            std::ranges::find_if(all, [&](const SheetFrame& frame) { return static_cast<bool>((frame.*part).image); });
        for (SheetFrame& frame : all) {
            if (some != all.end() && !(frame.*part).image) (frame.*part).image = ((*some).*part).image;
        }
    }

    Sheet sheet;
    for (ClipDraft& draft : clips_) {
        std::vector<const SheetFrame*> steps(draft.frames.size());
        std::ranges::transform(draft.frames, steps.begin(), [&](std::size_t index) { return &all[index]; });
        Result<Clip> clip = clip_of(steps, draft.play, draft.mark);
        if (!clip) return located(quote(draft.name), clip.error());
        if (draft.play == Play::once) {
            ClipData data = *ClipAccess::data(*clip);
            data.art_chose_play = true;
            clip = ClipAccess::make(std::move(data));
        }
        sheet.clips.push_back({std::move(draft.name), *std::move(clip)});
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (frames[index].is_listed) sheet.frames.push_back(std::move(all[index]));
    }
    warn_of_idle_options();
    sheet.warnings = load.take_warnings();
    return sheet;
}

void NumberedRuns::add(std::string_view name, double number, std::size_t frame) {
    if (!frames_.contains(name)) names_.push_back(name);
    frames_[name].emplace(number, frame);
}

Result<void> NumberedRuns::add_clips(SheetBuilder& builder) const {
    for (const std::string_view name : names_) {
        ClipDraft clip{std::string{name}};
        for (const auto& [number, frame] : frames_.at(name)) clip.frames.push_back(frame);
        if (Result<void> added = builder.add_clip(std::move(clip)); !added) return added;
    }
    return {};
}

float read_frame_scale(Node page) {
    const double scale = page.number("scale", 1);
    if (scale >= 1e-6) return static_cast<float>(1 / scale);
    page["scale"].fail("the scale must be above zero");
    return 1;
}

Result<void> check_options(const SheetOptions& options) {
    constexpr int palette_size = 256;
    const auto [first, count] = options.team_palette;
    if (!finite(options.pivot.value_or(Vec2{})) || !finite(options.pivot_pixels.value_or(Vec2{})))
        return Error{Code::invalid, "the pivot is not finite"};
    if (first < 0 || count < 0 || count > palette_size - first)
        return Error{Code::invalid, "the team's palette entries must lie from 0 to 255"};
    return Allowance{palette_size, "team colours"}.spend(std::ssize(options.team_colors));
}

Result<Clip> clip_of(std::span<const SheetFrame* const> frames, Play play, const std::string& mark) {
    const auto track_of = [&](Frame SheetFrame::* picture) {
        std::vector<ClipFrame> steps;
        steps.reserve(frames.size());
        for (const SheetFrame* frame : frames) steps.push_back({frame->*picture, frame->duration});
        return Clip::make(steps, play);
    };
    Result<Clip> body = track_of(&SheetFrame::frame);
    if (!body) return body;
    ClipData data = *ClipAccess::data(*body);
    data.recipe = {};
    for (const auto& [picture, track] :
         {std::pair{&SheetFrame::team_mask, &ClipData::team}, {&SheetFrame::shadow, &ClipData::shadow}}) {
        if (std::ranges::none_of(
                frames, [part = picture](const SheetFrame* frame) { return static_cast<bool>((frame->*part).image); }))
            continue;
        Result<Clip> extra = track_of(picture);
        if (!extra) return extra;
        data.*track = ClipAccess::data(*extra)->body;
    }
    if (!mark.empty()) data.marks.emplace_back(0, mark);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        for (const std::string& own : frames[index]->marks) data.marks.emplace_back(index, own);
        if (frames[index]->points.empty()) continue;
        data.points.resize(frames.size());
        data.points[index] = frames[index]->points;
    }
    return ClipAccess::make(std::move(data));
}

}  // namespace tierline::detail
