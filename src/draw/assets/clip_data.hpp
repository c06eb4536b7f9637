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

/// Frames for each facing and frame: the body's, the team mask's or the shadow's.
struct Track {
    std::vector<Frame> frames;  ///< Facing after facing.
    std::size_t per_facing = 0;
    Edges bounds;

    [[nodiscard]] bool empty() const { return frames.empty(); }
    [[nodiscard]] const Frame& at(std::size_t facing, std::size_t frame) const {
        return frames[index_of(facing, frame)];
    }
    [[nodiscard]] std::size_t index_of(std::size_t facing, std::size_t frame) const {
        return facing * per_facing + (per_facing == 1 ? 0 : frame);
    }
};

inline bool repeats(Play play) {
    return play == Play::loop || play == Play::ping_pong;
}

inline Play held(Play play) {
    return play == Play::once ? Play::hold : play;
}

struct ClipData {
    /// All that a draw reads of most clips, in one cache line. The pointers are into `table`.
    struct Lookup {
        /// A heading times the first, plus the second, rounded down, is an index into `facings`.
        double steps_a_degree = 0, first_step = 0;
        double steps = 0;          ///< How many of those there are: three turns.
        std::uint64_t frames = 1;  ///< For each facing.
        /// Of each frame, in nanoseconds. It is 0 if they differ, or if another clip follows.
        std::uint64_t duration = 0;
        const std::uint32_t* facings = nullptr;
        const std::uint8_t* roles = nullptr;
    };
    Lookup lookup;
    std::shared_ptr<const FrameTable> table;

    Track body, team, shadow;
    std::vector<Duration> ends;  ///< Of each frame, from the start.
    Duration length{};
    Duration equal_duration{};  ///< Of every frame; zero if they differ.
    std::vector<std::pair<std::size_t, std::string>> marks;
    Play play = Play::loop;
    bool art_chose_play = false;  ///< The game did not.
    std::size_t directions = 1;
    std::size_t stored_facings = 1;  ///< The other directions are their mirror images.
    /// A direction and its mirror image add up to this.
    int mirror_sum = 0;
    int facing_way = 1;                           ///< 1 for clockwise, and -1 for the other way.
    double first_facing = 0;                      ///< In degrees.
    Clip next;                                    ///< It shows after this one, unless this one repeats.
    std::vector<std::vector<FramePoint>> points;  ///< Beside the body's frames; or empty.
    Recipe recipe;
    std::vector<Image> images;

    /// Works out `lookup`, `table` and `images` from the rest.
    TIERLINE_API void make_table();

    [[nodiscard]] Duration start_of(std::size_t frame) const { return frame == 0 ? Duration{} : ends[frame - 1]; }
    /// The time that ping-pong spends running back, over all frames but the two ends.
    [[nodiscard]] Duration way_back() const { return ends.size() > 2 ? ends[ends.size() - 2] - ends[0] : Duration{}; }

    /// After this long, a clip that repeats looks the same again.
    [[nodiscard]] Duration turn(Play how) const { return length + (how == Play::ping_pong ? way_back() : Duration{}); }

    [[nodiscard]] std::size_t frame_at(Duration elapsed, Play how) const {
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
    /// It gives the facing's first frame, as a `FrameCode` with no roles.
    [[nodiscard]] FrameCode facing_at(float degrees) const {
        double step = degrees * lookup.steps_a_degree + lookup.first_step;
        if (const bool is_in_table = step >= 0 && step < lookup.steps; !is_in_table) [[unlikely]] {
            const auto count = static_cast<int>(directions);
            step = floor_to_int(step) % count + count;
        }
        return {lookup.facings[static_cast<int>(step)]};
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
        made->make_table();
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
