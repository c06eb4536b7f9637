#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/image.hpp>
#include <tierline/time.hpp>

namespace tierline {

namespace detail {
struct ClipData;
struct ClipAccess;
}  // namespace detail

/// What happens after a clip's last frame.
enum class Play : std::uint8_t {
    once,       ///< The last frame stays; but a sprite retires if the game, and not its sheet, asked for this.
    loop,       ///< It starts again.
    ping_pong,  ///< It runs back and forth, showing each end once a turn.
    hold,       ///< The last frame stays.
};

/// One step of an animation.
struct ClipFrame {
    Frame frame{};
    Duration duration{};  ///< A frame of no duration is skipped, but `Play::hold` still rests on a last one.
    std::string mark{};   ///< A name that scripts can wait for, such as "fire".
};

/// How the clips given to `Clip::facing` cover the circle. They are evenly spaced on the ground.
enum class Facings : std::uint8_t {
    full,      ///< From screen right, all the way around.
    mirrored,  ///< From screen up, through right, to screen down: 5 clips give 8 facings, 9 give 16 and 17 give 32.
};

/// For facings that start elsewhere, or run the other way.
struct FacingOrder {
    /// Where the first one faces: 0 is screen right, and 90 degrees is screen down. Unset: as `Facings` says.
    /// Mirrored facings start up or down, or half a step after that: 2 clips from -45 degrees give the 4 diagonals.
    std::optional<Angle> first{};
    bool clockwise = true;
};

/// A named place in a frame, such as a muzzle.
struct FramePoint {
    std::string name{};
    Vec2 at{};  ///< From the pivot, in projected units.
};

/// An animation, or a still picture. Copies share it, and only `reload_sheet` changes it.
class TIERLINE_API Clip {
public:
    /// Shows nothing.
    Clip() = default;
    /// A still picture. The part of the source that lies outside the image is left out.
    Clip(const Frame& still);
    Clip(const Clip& other) noexcept;
    Clip(Clip&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}
    Clip& operator=(Clip other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Clip() {
        if (data_ != nullptr) release();
    }

    /// `play` is what a sprite does unless it is told otherwise.
    /// Refuses no frames, a negative duration, a length past 146 years and a source outside its image.
    static Result<Clip> make(std::span<const ClipFrame> frames, Play play = Play::loop);

    /// One clip that shows whichever of `clips` is nearest to a sprite's heading. They must have equal frame counts
    /// and no facings of their own, and all or none must have a team mask, or a shadow. The first gives the timing.
    static Result<Clip> facing(std::span<const Clip> clips, Facings facings = Facings::full, FacingOrder order = {});

    /// This clip with `mask` added over it in a sprite's team colour. Paint the masked parts of the art black.
    /// The mask has the same facings, and the same frame count or one frame.
    [[nodiscard]] Result<Clip> with_team_mask(const Clip& mask) const;
    /// This clip with `shadow` beneath it, under the same conditions.
    [[nodiscard]] Result<Clip> with_shadow(const Clip& shadow) const;
    /// This clip with a frame named, for scripts to wait for.
    [[nodiscard]] Result<Clip> with_mark(std::size_t frame, std::string_view mark) const;

    /// This clip with another way of playing. Cost: O(frames).
    [[nodiscard]] Clip with_play(Play play) const;
    /// This clip once, and after it `next` in its own way: `attack.then(idle)`.
    /// Its frames, length and bounds are still this clip's. Refuses a clip with no frames, and a chain of
    /// over 64. Cost: O(frames), so make it once.
    [[nodiscard]] Result<Clip> then(const Clip& next) const;

    /// Whether it has any frames.
    explicit operator bool() const { return data_ != nullptr; }
    /// In each facing.
    [[nodiscard]] std::size_t frame_count() const;
    /// A frame of the first facing. The index must be under `frame_count()`.
    [[nodiscard]] const Frame& frame(std::size_t index) const;
    /// The time from the first frame's start to the last one's end.
    [[nodiscard]] Duration length() const;
    /// What a sprite does with it unless it is told otherwise.
    [[nodiscard]] Play play() const;
    /// What all frames and facings cover, from the pivot, in projected units; without the shadow.
    [[nodiscard]] Rect bounds() const;

    /// The frame that shows `elapsed` after the start. Cost: O(1) if all durations are equal, else O(log frames).
    [[nodiscard]] std::size_t frame_at(Duration elapsed, Play play) const;
    /// When, from the start, a frame with this mark next begins, at `elapsed` or later. Nothing if none ever will.
    [[nodiscard]] std::optional<Duration> next_mark(std::string_view mark, Duration elapsed, Play play) const;

    /// Whether both are copies of one clip.
    friend bool operator==(const Clip&, const Clip&) = default;

private:
    friend struct detail::ClipAccess;
    void release() noexcept;
    const detail::ClipData* data_ = nullptr;  ///< Counted. It is one word, so that a sprite fits a cache line.
};

}  // namespace tierline
