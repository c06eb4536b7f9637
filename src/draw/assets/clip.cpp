#include <tierline/clip.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/index_map.hpp"
#include "draw/assets/clip_data.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline {
namespace {

using detail::ClipAccess;
using detail::ClipData;
using detail::Track;

IntRect whole_area(const Image& image) {
    return {0, 0, image.size().width, image.size().height};
}

bool well_formed(const Frame& frame) {
    return detail::finite(frame.pivot) && detail::finite(frame.scale) &&
           (frame.source.empty() || intersection(frame.source, whole_area(frame.image)) == frame.source);
}

Error invalid_clip(std::string message) {
    return {Code::invalid, std::move(message)};
}

void append_facing(Track& track, const Track& more, bool mirrored) {
    track.frames.insert(track.frames.end(), more.frames.begin(), more.frames.end());
    track.per_facing = more.per_facing;
    track.bounds.add(more.bounds);
    if (mirrored) track.bounds.add({-more.bounds.right, more.bounds.top, -more.bounds.left, more.bounds.bottom});
}

void add_source(detail::Recipe& recipe, const std::weak_ptr<detail::ArtSource>& source) {
    const auto is_same = [&](const auto& known) { return !known.owner_before(source) && !source.owner_before(known); };
    if (!source.expired() && std::ranges::none_of(recipe.sources, is_same)) recipe.sources.push_back(source);
}

/// A clip that was made from others. If their art is loaded again, `remake(inputs)` makes it again.
template <class Remake>
Clip derived(ClipData data, std::span<const Clip> inputs, const Remake& remake) {
    constexpr int deepest_recipe = 256;
    data.recipe = {};
    for (const Clip& input : inputs) {
        const detail::Recipe& own = ClipAccess::data(input)->recipe;
        for (const auto& source : own.sources) add_source(data.recipe, source);
        data.recipe.depth = std::max(data.recipe.depth, own.depth + 1);
    }
    if (data.recipe.sources.empty() || data.recipe.depth > deepest_recipe) {
        data.recipe = {};
    } else {
        data.recipe.make = [remake, kept = std::vector<Clip>(inputs.begin(), inputs.end())]() -> Result<Clip> {
            return remake(kept);
        };
    }
    return ClipAccess::make(std::move(data));
}

/// As `reloaded`, for a clip that must follow the frame from now on.
Frame current_frame(const Frame& frame, detail::Recipe& recipe) {
    if (frame.image) add_source(recipe, detail::ImageAccess::data(frame.image)->source);
    return detail::reloaded(frame);
}

Result<void> arrange_facings(ClipData& data, std::size_t count, Facings facings, FacingOrder order) {
    const bool mirrored = facings == Facings::mirrored;
    data.directions = data.stored_facings = count;
    data.facing_way = order.clockwise ? 1 : -1;
    data.first_facing = order.first.value_or(Angle::degrees(mirrored ? -90.0F : 0)).in_degrees();
    if (!std::isfinite(data.first_facing)) return invalid_clip("the angle of the first facing is not finite");
    if (!mirrored) return {};
    const auto starts_after_axis = [&](double degrees) {
        return std::abs(std::remainder(data.first_facing - degrees * data.facing_way - 90, 180)) < 0.01;
    };
    if (count >= 2 && starts_after_axis(0)) {
        data.directions = 2 * (count - 1);
        data.mirror_sum = static_cast<int>(data.directions);
    } else if (starts_after_axis(90.0 / static_cast<double>(count))) {
        data.directions = 2 * count;
        data.mirror_sum = static_cast<int>(data.directions) - 1;
    } else {
        return invalid_clip(count < 2 ? "too few clips to make facings from"
                                      : "mirrored facings must start up or down, or half a step after that");
    }
    return {};
}

bool same_facings(const ClipData& a, const ClipData& b) {
    return a.directions == b.directions && a.stored_facings == b.stored_facings &&
           (a.directions == 1 ||
            (a.facing_way == b.facing_way && std::remainder(a.first_facing - b.first_facing, 360) == 0));
}

Result<Clip> with_track(const Clip& clip, Track ClipData::* track, const Clip& extra, const std::string& name) {
    const ClipData* base = ClipAccess::data(clip);
    const ClipData* added = ClipAccess::data(extra);
    if (base == nullptr || added == nullptr) return invalid_clip("a clip and its " + name + " both need frames");
    if (!same_facings(*added, *base)) {
        return invalid_clip("the " + name + " must have the same facings as its clip");
    }
    if (extra.frame_count() != clip.frame_count() && extra.frame_count() != 1) {
        return invalid_clip("the " + name + " has " + std::to_string(extra.frame_count()) +
                            " frames, but its clip has " + std::to_string(clip.frame_count()));
    }
    ClipData data = *base;
    data.*track = added->body;
    return derived(std::move(data), std::array{clip, extra},
                   [track, name](std::span<const Clip> in) { return with_track(in[0], track, in[1], name); });
}

/// The first of `first`, `first + period` and so on that is at least `time`, if a clock can read it; if not, some
/// time that no clock can.
Duration next_repeat(Duration first, Duration period, Duration time) {
    if (time <= first) return first;
    const Duration past = (time - first) % period;
    return past == Duration{} ? time : time + std::min(period - past, detail::longest_time);
}

}  // namespace

void ClipData::make_table() {
    const auto made = std::make_shared<FrameTable>();
    made->frames.resize(body.frames.size());
    made->roles.resize(body.frames.size());
    made->bounds.resize(body.frames.size());
    IndexMap numbers;
    images.clear();
    for (const auto& [role, track] : {std::pair{Role::shadow, &shadow}, {Role::body, &body}, {Role::team, &team}}) {
        for (std::size_t index = 0; !track->empty() && index < body.frames.size(); ++index) {
            const Frame& frame = track->at(index / body.per_facing, index % body.per_facing);
            if (is_blank(frame)) continue;
            const auto key = std::bit_cast<std::uintptr_t>(ImageAccess::data(frame.image));
            if (numbers.find(key) == no_index) {
                numbers.set(key, static_cast<std::uint32_t>(images.size()));
                images.push_back(frame.image);
            }
            made->frames[index][static_cast<std::size_t>(role)] = {Cel{frame}, numbers.find(key)};
            made->bounds[index].add(frame_edges(frame));
            made->roles[index] |= static_cast<std::uint8_t>(bit_of(role));
        }
    }
    for (std::size_t step = 0; step < 3 * directions; ++step) {
        const std::size_t direction = step % directions;
        const bool mirrored = direction >= stored_facings;
        const std::size_t facing = mirrored ? static_cast<std::size_t>(mirror_sum) - direction : direction;
        made->facings.push_back(FrameCode::of(facing * body.per_facing, mirrored).bits);
    }
    table = made;

    const auto count = static_cast<double>(directions);
    const double steps_a_degree = count * facing_way / 360;
    // A heading half way between two directions takes the later, however the product is rounded.
    const double first_step = count + 0.5 + 0x1p-32 - first_facing * steps_a_degree;
    const Duration of_each = ends.size() == 1 ? longest_time : equal_duration;
    const auto duration = static_cast<std::uint64_t>(next ? 0 : of_each.count());
    lookup = {steps_a_degree, first_step,           3 * count,         body.per_facing,
              duration,       made->facings.data(), made->roles.data()};
}

Clip::Clip(const Frame& still) {
    ClipFrame only{still};
    only.frame.source = intersection(still.source, whole_area(still.image));
    if (!only.frame.source.empty()) {
        only.frame.pivot.x -= static_cast<float>(std::int64_t{only.frame.source.x} - still.source.x);
        only.frame.pivot.y -= static_cast<float>(std::int64_t{only.frame.source.y} - still.source.y);
    }
    if (Result<Clip> made = make({&only, 1})) *this = *std::move(made);
}

Clip::Clip(const Clip& other) noexcept : data_(other.data_) {
    if (data_ != nullptr) static_cast<const detail::CountedClip*>(data_)->clips.fetch_add(1, std::memory_order_relaxed);
}

void Clip::release() noexcept {
    const auto* counted = static_cast<const detail::CountedClip*>(data_);
    if (counted->clips.fetch_sub(1, std::memory_order_acq_rel) == 1) std::shared_ptr{std::move(counted->self)}.reset();
}

Result<Clip> Clip::make(std::span<const ClipFrame> frames, Play play) {
    if (frames.empty()) return invalid_clip("a clip needs at least one frame");
    ClipData data;
    data.play = play;
    data.equal_duration = frames[0].duration;
    data.body.per_facing = frames.size();
    for (const auto& [given, duration, mark] : frames) {
        Frame frame = current_frame(given, data.recipe);
        const std::size_t index = data.ends.size();
        if (!well_formed(frame)) {
            return invalid_clip("frame " + std::to_string(index) +
                                " lies outside its image, or its pivot or scale is not finite");
        }
        if (duration < Duration{}) return invalid_clip("frame " + std::to_string(index) + " has a negative duration");
        if (duration > detail::longest_time - data.length) return Error{Code::limit, "a clip is past 146 years long"};
        if (duration != data.equal_duration) data.equal_duration = {};
        data.length += duration;
        data.ends.push_back(data.length);
        data.body.bounds.add(detail::frame_edges(frame));
        data.body.frames.push_back(std::move(frame));
        if (!mark.empty()) data.marks.emplace_back(index, mark);
    }
    if (!data.recipe.sources.empty()) {
        std::vector<ClipFrame> kept(frames.begin(), frames.end());
        for (std::size_t index = 0; index < kept.size(); ++index) kept[index].frame = data.body.frames[index];
        data.recipe.make = [kept = std::move(kept), play] { return make(kept, play); };
        data.recipe.holds_frames = true;
    }
    return ClipAccess::make(std::move(data));
}

Result<Clip> Clip::facing(std::span<const Clip> clips, Facings facings, FacingOrder order) {
    if (clips.empty() || !clips[0]) return invalid_clip("too few clips to make facings from");
    const ClipData& first = *clips[0].data_;
    ClipData data = first;
    data.body = data.team = data.shadow = {};
    data.points.clear();
    if (const Result<void> arranged = arrange_facings(data, clips.size(), facings, order); !arranged)
        return arranged.error();
    for (std::size_t index = 0; index < clips.size(); ++index) {
        const ClipData* one = clips[index].data_;
        for (Track ClipData::* track : {&ClipData::body, &ClipData::team, &ClipData::shadow}) {
            if (one != nullptr && one->next)
                return invalid_clip("make the facings first, and then have one clip follow another");
            if (one == nullptr || one->directions != 1 || (one->*track).per_facing != (first.*track).per_facing) {
                return invalid_clip("facing " + std::to_string(index) +
                                    " has facings of its own, or differs from the first in its frames, mask or shadow");
            }
            append_facing(data.*track, one->*track, facings == Facings::mirrored);
        }
        if (one->points.empty()) continue;
        data.points.resize(index * first.body.per_facing);
        data.points.insert(data.points.end(), one->points.begin(), one->points.end());
    }
    if (!data.points.empty()) data.points.resize(data.body.frames.size());
    return derived(std::move(data), clips, [=](std::span<const Clip> in) { return facing(in, facings, order); });
}

Result<Clip> Clip::with_team_mask(const Clip& mask) const {
    return with_track(*this, &ClipData::team, mask, "team mask");
}

Result<Clip> Clip::with_shadow(const Clip& shadow) const {
    return with_track(*this, &ClipData::shadow, shadow, "shadow");
}

Result<Clip> Clip::with_mark(std::size_t frame, std::string_view mark) const {
    if (frame >= frame_count()) return invalid_clip("the clip has no frame " + std::to_string(frame) + " to mark");
    ClipData data = *data_;
    data.marks.emplace_back(frame, mark);
    return derived(std::move(data), {this, 1}, [frame, name = std::string{mark}](std::span<const Clip> in) {
        return in[0].with_mark(frame, name);
    });
}

Clip Clip::with_play(Play play) const {
    if (data_ == nullptr) return {};
    ClipData data = *data_;
    data.play = play;
    data.art_chose_play = false;
    return derived(std::move(data), {this, 1}, [play](std::span<const Clip> in) { return in[0].with_play(play); });
}

Result<Clip> Clip::then(const Clip& next) const {
    constexpr int longest_chain = 64;
    if (data_ == nullptr || !next) return invalid_clip("a clip and the one after it both need frames");
    int count = 0;
    for (const Clip* chain : {this, &next}) detail::for_each_in_chain(*chain, [&](const ClipData&) { ++count; });
    if (count > longest_chain) return Error{Code::limit, "at most 64 clips can follow each other"};
    ClipData data = *data_;
    data.next = data.next ? *data.next.then(next) : next;
    data.play = next.play() == Play::once ? Play::once : Play::hold;
    data.art_chose_play = next.data_->art_chose_play;
    return derived(std::move(data), std::array{*this, next},
                   [](std::span<const Clip> in) { return in[0].then(in[1]); });
}

std::size_t Clip::frame_count() const {
    return data_ != nullptr ? data_->ends.size() : 0;
}

const Frame& Clip::frame(std::size_t index) const {
    return data_->body.at(0, index);
}

Duration Clip::length() const {
    return data_ != nullptr ? data_->length : Duration{};
}

Play Clip::play() const {
    return data_ != nullptr ? data_->play : Play::loop;
}

Rect Clip::bounds() const {
    if (data_ == nullptr) return {};
    detail::Edges edges = data_->body.bounds;
    edges.add(data_->team.bounds);
    return edges.rect();
}

std::size_t Clip::frame_at(Duration elapsed, Play play) const {
    return data_ != nullptr ? data_->frame_at(elapsed, play) : 0;
}

std::optional<Duration> Clip::next_mark(std::string_view mark, Duration elapsed, Play play) const {
    if (data_ == nullptr) return std::nullopt;
    const ClipData& data = *data_;
    const Duration time = detail::clamp_time(elapsed);
    const bool repeats = detail::repeats(play) && data.length != Duration{};
    const Duration period = data.turn(play);

    std::optional<Duration> soonest;
    const auto consider = [&](Duration start) {
        const Duration next = repeats ? next_repeat(start, period, time) : start;
        if (next >= time && next <= detail::longest_time && (!soonest || next < *soonest)) soonest = next;
    };
    for (const auto& [frame, name] : data.marks) {
        if (name != mark) continue;
        consider(data.start_of(frame));
        if (play == Play::ping_pong && frame > 0 && frame + 1 < data.ends.size()) {
            consider(data.length + data.ends[data.ends.size() - 2] - data.ends[frame]);
        }
    }
    if (soonest || detail::repeats(play)) return soonest;
    const std::optional<Duration> later = data.next.next_mark(mark, time - data.length, data.next.play());
    return later && *later <= detail::longest_time - data.length ? std::optional{*later + data.length} : std::nullopt;
}

}  // namespace tierline
