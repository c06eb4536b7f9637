#include <tierline/clip.hpp>

#include <algorithm>
#include <string>

#include "draw/assets/clip_data.hpp"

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

Error invalid(std::string message) {
    return {Code::invalid, std::move(message)};
}

void append_facing(Track& track, const Track& more, bool mirrored) {
    track.frames.insert(track.frames.end(), more.frames.begin(), more.frames.end());
    track.per_facing = more.per_facing;
    track.bounds.add(more.bounds);
    if (mirrored) track.bounds.add({-more.bounds.right, more.bounds.top, -more.bounds.left, more.bounds.bottom});
}

Result<Clip> with_track(const Clip& clip, Track ClipData::* track, const Clip& extra, const std::string& name) {
    const ClipData* base = ClipAccess::data(clip);
    const ClipData* added = ClipAccess::data(extra);
    if (base == nullptr || added == nullptr) return invalid("a clip and its " + name + " both need frames");
    if (added->directions != base->directions || added->mirrored != base->mirrored) {
        return invalid("the " + name + " must have the same facings as its clip");
    }
    if (extra.frame_count() != clip.frame_count() && extra.frame_count() != 1) {
        return invalid("the " + name + " has " + std::to_string(extra.frame_count()) + " frames, but its clip has " +
                       std::to_string(clip.frame_count()));
    }
    ClipData data = *base;
    data.*track = added->body;
    return ClipAccess::make(std::move(data));
}

/// The first of `first`, `first + period` and so on that is at least `time`, if a clock can read it; if not, some
/// time that no clock can.
Duration next_repeat(Duration first, Duration period, Duration time) {
    if (time <= first) return first;
    const Duration past = (time - first) % period;
    return past == Duration{} ? time : time + std::min(period - past, detail::longest_time);
}

}  // namespace

Clip::Clip(const Frame& still) {
    ClipFrame only{still};
    only.frame.source = intersection(still.source, whole_area(still.image));
    if (!only.frame.source.empty()) {
        only.frame.pivot.x -= static_cast<float>(std::int64_t{only.frame.source.x} - still.source.x);
        only.frame.pivot.y -= static_cast<float>(std::int64_t{only.frame.source.y} - still.source.y);
    }
    if (Result<Clip> made = make({&only, 1})) *this = *std::move(made);
}

Result<Clip> Clip::make(std::span<const ClipFrame> frames, Play play) {
    if (frames.empty()) return invalid("a clip needs at least one frame");
    ClipData data;
    data.play = play;
    data.equal_duration = frames[0].duration;
    data.body.per_facing = frames.size();
    for (const auto& [frame, duration, mark] : frames) {
        const std::size_t index = data.ends.size();
        if (!well_formed(frame)) {
            return invalid("frame " + std::to_string(index) +
                           " lies outside its image, or its pivot or scale is not finite");
        }
        if (duration < Duration{}) return invalid("frame " + std::to_string(index) + " has a negative duration");
        if (duration > detail::longest_time - data.length) return Error{Code::limit, "a clip is past 146 years long"};
        if (duration != data.equal_duration) data.equal_duration = {};
        data.length += duration;
        data.ends.push_back(data.length);
        data.body.frames.push_back(frame);
        data.body.bounds.add(detail::frame_edges(frame));
        if (!mark.empty()) data.marks.emplace_back(index, mark);
    }
    return ClipAccess::make(std::move(data));
}

Result<Clip> Clip::facing(std::span<const Clip> clips, Facings facings) {
    const bool mirrored = facings == Facings::mirrored;
    if (clips.size() < (mirrored ? 2U : 1U) || !clips[0]) return invalid("too few clips to make facings from");
    const ClipData& first = *clips[0].data_;
    ClipData data = first;
    data.body = data.team = data.shadow = {};
    data.mirrored = mirrored;
    data.directions = mirrored ? 2 * (clips.size() - 1) : clips.size();
    for (std::size_t index = 0; index < clips.size(); ++index) {
        const ClipData* one = clips[index].data_.get();
        for (Track ClipData::* track : {&ClipData::body, &ClipData::team, &ClipData::shadow}) {
            if (one != nullptr && one->next)
                return invalid("make the facings first, and then have one clip follow another");
            if (one == nullptr || one->directions != 1 || (one->*track).per_facing != (first.*track).per_facing) {
                return invalid("facing " + std::to_string(index) +
                               " has facings of its own, or differs from the first in its frames, mask or shadow");
            }
            append_facing(data.*track, one->*track, mirrored);
        }
    }
    return ClipAccess::make(std::move(data));
}

Result<Clip> Clip::with_team_mask(const Clip& mask) const {
    return with_track(*this, &ClipData::team, mask, "team mask");
}

Result<Clip> Clip::with_shadow(const Clip& shadow) const {
    return with_track(*this, &ClipData::shadow, shadow, "shadow");
}

Result<Clip> Clip::with_mark(std::size_t frame, std::string_view mark) const {
    if (frame >= frame_count()) return invalid("the clip has no frame " + std::to_string(frame) + " to mark");
    ClipData data = *data_;
    data.marks.emplace_back(frame, mark);
    return ClipAccess::make(std::move(data));
}

Clip Clip::with_play(Play play) const {
    if (!data_) return {};
    ClipData data = *data_;
    data.play = play;
    return ClipAccess::make(std::move(data));
}

Result<Clip> Clip::then(const Clip& next) const {
    constexpr int longest_chain = 64;
    if (!data_ || !next) return invalid("a clip and the one after it both need frames");
    int count = 0;
    for (const Clip* chain : {this, &next}) detail::for_each_in_chain(*chain, [&](const ClipData&) { ++count; });
    if (count > longest_chain) return Error{Code::limit, "at most 64 clips can follow each other"};
    ClipData data = *data_;
    data.next = data.next ? *data.next.then(next) : next;
    data.play = next.play() == Play::once ? Play::once : Play::hold;
    return ClipAccess::make(std::move(data));
}

std::size_t Clip::frame_count() const {
    return data_ ? data_->ends.size() : 0;
}

const Frame& Clip::frame(std::size_t index) const {
    return data_->body.at(0, index);
}

Duration Clip::length() const {
    return data_ ? data_->length : Duration{};
}

Play Clip::play() const {
    return data_ ? data_->play : Play::loop;
}

Rect Clip::bounds() const {
    if (!data_) return {};
    detail::Edges edges = data_->body.bounds;
    edges.add(data_->team.bounds);
    return edges.rect();
}

std::size_t Clip::frame_at(Duration elapsed, Play play) const {
    return data_ ? data_->frame_at(elapsed, play) : 0;
}

std::optional<Duration> Clip::next_mark(std::string_view mark, Duration elapsed, Play play) const {
    if (!data_) return std::nullopt;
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
