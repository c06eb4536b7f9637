#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <tierline/clip.hpp>

#include "core/math.hpp"
#include "draw/assets/art_source.hpp"
#include "draw/assets/cel.hpp"

namespace tierline::detail {

/// Pictures for each facing and frame: the body's, the team mask's or the shadow's.
struct Track {
    std::vector<Frame> frames;  ///< Facing after facing.
    std::size_t per_facing = 0;
    Edges bounds;
    std::vector<Cel> cels;  ///< Beside the frames, once the clip is made.

    [[nodiscard]] bool empty() const { return frames.empty(); }
    [[nodiscard]] const Frame& at(std::size_t facing, std::size_t frame) const {
        return frames[index_of(facing, frame)];
    }
    [[nodiscard]] const Cel& cel_at(std::size_t facing, std::size_t frame) const {
        return cels[index_of(facing, frame)];
    }
    [[nodiscard]] std::size_t index_of(std::size_t facing, std::size_t frame) const {
        return facing * per_facing + (per_facing == 1 ? 0 : frame);
    }
};

struct Facing {
    std::size_t index = 0;
    bool mirrored = false;
};

inline bool repeats(Play play) {
    return play == Play::loop || play == Play::ping_pong;
}

struct ClipData {
    Track body, team, shadow;
    std::vector<Duration> ends;  ///< Of each frame, from the start.
    Duration length{};
    Duration equal_duration{};  ///< Of every frame; zero if they differ.
    std::vector<std::pair<std::size_t, std::string>> marks;
    Play play = Play::loop;
    std::size_t directions = 1;
    std::size_t stored_facings = 1;  ///< The other directions are their mirror images.
    /// A direction and its mirror image add up to this.
    int mirror_sum = 0;
    int facing_way = 1;                           ///< 1 for clockwise, and -1 for the other way.
    double first_facing = 0;                      ///< In degrees.
    Clip next;                                    ///< It shows after this one, unless this one repeats.
    std::vector<std::vector<FramePoint>> points;  ///< Beside the body's frames; or empty.
    Recipe recipe;

    void make_cels() {
        for (Track* track : {&body, &team, &shadow})
            track->cels = std::vector<Cel>(track->frames.begin(), track->frames.end());
    }

    [[nodiscard]] Duration start_of(std::size_t frame) const { return frame == 0 ? Duration{} : ends[frame - 1]; }
    /// The time that ping-pong spends running back, over all frames but the two ends.
    [[nodiscard]] Duration way_back() const { return ends.size() > 2 ? ends[ends.size() - 2] - ends[0] : Duration{}; }

    /// After this long, a clip that repeats looks the same again.
    [[nodiscard]] Duration turn(Play how) const { return length + (how == Play::ping_pong ? way_back() : Duration{}); }

    [[nodiscard]] std::size_t frame_at(Duration elapsed, Play how) const {
        // Most sprites loop over frames of one length, which takes only two divisions.
        if (how == Play::loop && equal_duration != Duration{} && elapsed >= Duration{}) [[likely]] {
            return body.per_facing == 1 ? 0 : static_cast<std::size_t>(elapsed % length / equal_duration);
        }
        if (ends.size() == 1 || length == Duration{}) return ends.size() - 1;
        Duration time = clamp_time(elapsed);
        if (how == Play::loop) {
            time %= length;
        } else if (how == Play::ping_pong) {
            time %= length + way_back();
            if (time >= length) time = ends[ends.size() - 2] - (time - length) - Duration{1};
        } else if (time >= length) {
            return ends.size() - 1;
        }
        if (equal_duration != Duration{}) return static_cast<std::size_t>(time / equal_duration);
        return static_cast<std::size_t>(std::ranges::upper_bound(ends, time) - ends.begin());
    }

    /// `degrees` is a ground angle from the direction that shows as screen right.
    [[nodiscard]] Facing facing_at(float degrees) const {
        if (directions == 1) return {};
        const auto count = static_cast<int>(directions);
        int step = floor_to_int((degrees - first_facing) * (count * facing_way) * (1.0 / 360) + 0.5) % count;
        if (step < 0) step += count;
        const bool flip = static_cast<std::size_t>(step) >= stored_facings;
        return {static_cast<std::size_t>(flip ? mirror_sum - step : step), flip};
    }
};

/// What a Clip points at. An `ArtSource` needs a weak pointer to it, so its last Clip lets go of a shared one.
struct CountedClip : ClipData {
    explicit CountedClip(ClipData data) : ClipData(std::move(data)) {}
    mutable std::atomic<std::size_t> clips = 1;
    mutable std::shared_ptr<const ClipData> self;
};

struct ClipAccess {
    static const ClipData* data(const Clip& clip) { return clip.data_; }
    static Clip make(ClipData data) {
        const auto made = std::make_shared<CountedClip>(std::move(data));
        made->make_cels();
        for (const std::weak_ptr<ArtSource>& known : made->recipe.sources) {
            if (const std::shared_ptr<ArtSource> source = known.lock()) source->add(made);
        }
        Clip clip;
        clip.data_ = made.get();
        made->self = made;
        return clip;
    }
};

/// A moment of a clip, or of whichever clip follows it by then.
struct Playing {
    Playing(const ClipData& first, Duration since_start, Play how) : clip(&first), elapsed(since_start), play(how) {
        while (ClipAccess::data(clip->next) != nullptr && elapsed >= clip->length && !repeats(play)) [[unlikely]] {
            elapsed -= clip->length;
            clip = ClipAccess::data(clip->next);
            play = clip->play;
        }
    }

    const ClipData* clip;
    Duration elapsed;
    Play play;
};

/// Calls `visit(data)` for a clip and for each that follows it.
template <class Visit>
void for_each_in_chain(const Clip& clip, const Visit& visit) {
    for (const ClipData* data = ClipAccess::data(clip); data != nullptr; data = ClipAccess::data(data->next))
        visit(*data);
}

inline Duration length_of_chain(const Clip& clip) {
    Duration length{};
    for_each_in_chain(clip, [&](const ClipData& data) { length = clamp_time(length + data.length); });
    return length;
}

/// What a frame covers, from its pivot, in projected units.
inline Edges frame_edges(const Frame& frame) {
    if (frame.source.empty()) return {};
    Edges edges;
    edges.add(frame.pivot * -frame.scale);
    const Vec2 size{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)};
    edges.add((size - frame.pivot) * frame.scale);
    return edges;
}

}  // namespace tierline::detail
