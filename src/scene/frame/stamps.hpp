#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/inlining.hpp"
#include "scene/frame/quad_maker.hpp"

namespace tierline::detail {

/// A stamp is a plain sprite's quads in one view, but for their place and its tint. Sprites that show the same frame
/// with the same look share one, so most of a crowd's quads are copied and not worked out.
class Stamps {
public:
    /// One of a stamp's quads, which follow each other.
    struct Picture {
        Quad quad;
        Point offset, drop, pivot;          ///< Its corner lies at the sprite's pixel + offset + drop - pivot.
        Area corners_shown;                 ///< It touches the view if its corner lies inside this.
        Area reach;                         ///< From its corner.
        const Image* unnumbered = nullptr;  ///< If set, the quad still lacks the number of this texture.
        Rounding rounding;
        Role role = Role::body;
        bool is_last = false;

        [[nodiscard]] TIERLINE_INLINE Point corner_for(Point pixel) const {
            const Point origin = rounding.apply(pixel);
            return {origin.x + offset.x + drop.x - pivot.x, origin.y + offset.y + drop.y - pivot.y};
        }
        [[nodiscard]] TIERLINE_INLINE bool shows_from(Point corner) const {
            const Area& shown = corners_shown;
            return corner.x > shown.left && corner.x < shown.right && corner.y > shown.top && corner.y < shown.bottom;
        }
    };

    /// If many of its sprites lie outside the view, the list should only get the textures of those that show.
    explicit Stamps(bool numbers_late) : numbers_late_(numbers_late) {}

    void clear();

    /// The number of the stamp's first picture. The sprite must have a clip, and `now` is its clock's reading.
    /// It must stay as it is until `clear`.
    [[nodiscard]] std::uint32_t of(const Sprite& sprite, Duration now, QuadMaker& maker) {
        // Scenery, and a squad that was given one order, play in step. Only the first of those needs its frame found.
        const auto clip = std::bit_cast<std::uintptr_t>(ClipAccess::data(sprite.clip()));
        const Duration elapsed = now - sprite.started();
        Twin& twin = twins_[hash(clip + static_cast<std::uint64_t>(elapsed.count()), twin_bits)];
        if (twin.clip != clip || twin.elapsed != elapsed || twin.sprite->play() != sprite.play() ||
            !same_from<0>(twin.sprite->look(), sprite.look())) {
            twin = {clip, elapsed, &sprite, find(sprite, elapsed, maker)};
        }
        return twin.stamp;
    }

    [[nodiscard]] const Picture* pictures() const { return pictures_.data(); }
    [[nodiscard]] Picture* pictures() { return pictures_.data(); }

private:
    struct Key {
        std::uint64_t shown = 0;  ///< The address of the body's cel, plus 1 if it is mirrored.
        std::uint32_t stamp = 0;
        Look look;
    };
    struct Twin {
        std::uintptr_t clip = 0;
        Duration elapsed{};
        const Sprite* sprite = nullptr;
        std::uint32_t stamp = 0;
    };
    static constexpr unsigned key_bits = 12, twin_bits = 8;

    static std::size_t hash(std::uint64_t value, unsigned bits) {
        return static_cast<std::size_t>(value * 0x9E3779B97F4A7C15U >> (64 - bits));
    }
    /// Compares the fields from this offset on. A plain sprite has no shadow layer.
    template <std::size_t First>
    static bool same_from(const Look& a, const Look& b) {
        static_assert(sizeof(Look) == 40, "a new field must be compared");
        const auto bytes = [](const Look& look) { return reinterpret_cast<const std::byte*>(&look) + First; };
        return std::memcmp(bytes(a), bytes(b), offsetof(Look, shadow_layer) - First) == 0 && a.blend == b.blend &&
               a.filter == b.filter;
    }
    std::uint32_t find(const Sprite& sprite, Duration elapsed, QuadMaker& maker);
    std::uint32_t add(const ClipData& clip, Pose pose, const Look& look, QuadMaker& maker);

    bool numbers_late_;
    std::array<Twin, 1U << twin_bits> twins_{};
    std::array<std::uint32_t, 1U << key_bits> by_hash_{};  ///< Indices of keys. The first key matches nothing.
    std::vector<Key> keys_{1};
    std::vector<Picture> pictures_;
};

}  // namespace tierline::detail
