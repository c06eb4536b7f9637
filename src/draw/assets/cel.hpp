#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <tierline/draw_list.hpp>

#include "core/inlining.hpp"
#include "core/math.hpp"

namespace tierline::detail {

/// A frame without its image, in the form from which its quad is made fastest.
struct Cel {
    Cel() = default;
    TIERLINE_INLINE explicit Cel(const Frame& frame)
        : pivot(frame.pivot),
          size{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)},
          source(packed(frame.source)),
          scale(frame.scale) {}

    Vec2 pivot, size;
    PackedRect source;
    float scale = 1;

private:
    /// A source that lies outside any image still does.
    static PackedRect packed(IntRect source) {
        const std::int64_t right = std::int64_t{source.x} + source.width;
        const std::int64_t bottom = std::int64_t{source.y} + source.height;
        const auto narrow = [](std::int64_t edge) { return static_cast<std::int16_t>(edge); };
        if (static_cast<std::uint64_t>(source.x | source.y | right | bottom) <= max_image_side) [[likely]] {
            return {narrow(source.x), narrow(source.y), narrow(right), narrow(bottom)};
        }
        const auto bounded = [&](std::int64_t edge) {
            return narrow(std::clamp<std::int64_t>(edge, -1, max_image_side));
        };
        return {bounded(source.x), bounded(source.y), bounded(right), bounded(bottom)};
    }
};

inline bool is_blank(const Frame& frame) {
    return frame.source.empty() || !frame.image;
}

/// Which of a sprite's pictures a quad shows. They are drawn in this order.
enum class Role : std::uint8_t { shadow, body, team };

/// A set of roles.
constexpr unsigned bit_of(Role role) {
    return 1U << static_cast<unsigned>(role);
}
inline constexpr unsigned all_roles = 7;

/// One frame of a clip's table, whether it is mirrored, and which of its pictures show.
struct FrameCode {
    std::uint32_t bits = 0;

    static FrameCode of(std::size_t frame, bool mirrored) {
        return {static_cast<std::uint32_t>(frame) << 4U | (mirrored ? 8U : 0U)};
    }
    [[nodiscard]] FrameCode later(std::size_t frames) const {
        return {bits + (static_cast<std::uint32_t>(frames) << 4U)};
    }
    [[nodiscard]] std::uint32_t frame() const { return bits >> 4U; }
    [[nodiscard]] bool is_mirrored() const { return (bits & 8U) != 0; }
    /// Each is one quad.
    [[nodiscard]] unsigned roles() const { return bits & all_roles; }
    [[nodiscard]] bool has(Role role) const { return (bits & bit_of(role)) != 0; }
    [[nodiscard]] FrameCode with_only(unsigned roles) const { return {bits & (roles | ~all_roles)}; }
    [[nodiscard]] std::size_t quad_count() const {
        static constexpr std::array<std::uint8_t, all_roles + 1> counts{0, 1, 1, 2, 1, 2, 2, 3};
        return counts[roles()];
    }
};

/// All the frames of a clip, numbered once, facing after facing. It never changes, so draw lists share it. It holds no
/// image, since a target's list must not keep that target alive.
struct FrameTable {
    /// One picture of a frame.
    struct Part {
        Cel cel;
        std::uint32_t image = 0;  ///< Among the clip's.
    };
    using Parts = std::array<Part, 3>;  ///< By role.

    std::vector<Parts> frames;
    std::vector<std::uint8_t> roles;     ///< For each frame, those that are not blank.
    std::vector<Edges> bounds;           ///< For each frame, what all its pictures cover from their pivots.
    std::vector<std::uint32_t> facings;  ///< See `ClipData::facing_at`.
};

}  // namespace tierline::detail
