#pragma once

// What culling hands to ordering: for each layer, the things that sort.

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/sorter.hpp>
#include <tierline/sprite.hpp>

#include "core/math.hpp"
#include "queue/slots.hpp"
#include "scene/space/rows.hpp"

namespace tierline::detail {

/// Something of one task's that sorts as a whole.
struct Item {
    std::uint64_t created = 0;  ///< Of the task at the top of its family; for a part, of its own task.
    std::uint32_t slot = no_slot;
    std::uint32_t part : 27 = 0;  ///< 0 for what sorts at the task's own place.
    /// It has not moved in the last tick, and is likely to look the same in the next frame.
    std::uint32_t calm : 1 = 0;
    /// It has the shade of the ground under it in its tint, and needs a hole in the rest. See `ShadeHoles`.
    std::uint32_t over_shade : 1 = 0;
    std::uint32_t high_facts : 3 = 0;

    static constexpr std::uint32_t most_parts = (1U << 27U) - 1;
    void set_cover_and_glow(RowTag tag) { high_facts = tag.facts() / RowTag::hides & 7U; }
    /// As `RowTag::cover_and_glow`.
    [[nodiscard]] unsigned cover_and_glow() const { return high_facts * unsigned{RowTag::hides}; }

    [[nodiscard]] bool is_one_object_with(const Item& other) const {
        return created == other.created && part == other.part;
    }
};

/// A plain sprite, whose quads are made once its place in the order is known.
struct Spot {
    static constexpr std::uint32_t mark = 0x80000000;

    std::uint32_t marked_stamp;  ///< With a bit that no `Staged::first_quad` has.
    Color tint;
    Projected at;
};

/// Quads and markers that wait on the stage.
struct Staged {
    std::uint32_t first_quad, end_quad;
    std::uint32_t first_marker, end_marker;

    [[nodiscard]] bool empty() const { return first_quad == end_quad && first_marker == end_marker; }
};

/// What an item shows.
union Ink {
    Ink() : staged{} {}
    explicit Ink(const Staged& run) : staged(run) {}
    Ink(std::uint32_t stamp, Color tint, Projected at) : spot{stamp | Spot::mark, tint, at} {}

    [[nodiscard]] bool is_spot() const { return (spot.marked_stamp & Spot::mark) != 0; }

    Staged staged;
    Spot spot;
};

/// What an item needs besides in a box layer.
struct Bulk {
    Box box;
    Edges picture;  ///< In pixels.
};

/// One layer's items, in no order.
class LayerItems {
public:
    void clear() { size_ = cover_and_glow_ = 0; }
    /// After this, adding that many cannot throw.
    void reserve_more(std::size_t count, bool with_bulks) {
        if (size_ + count > keys_.size()) {
            const std::size_t room = (size_ + count) * 3 / 2;
            resize_in_bulk(items_, room);
            resize_in_bulk(inks_, room);
            resize_in_bulk(keys_, room);
        }
        if (with_bulks) scratch(bulks_, size_ + count);
    }
    /// Adds items while it lives, with less work for each than `add`. They must have no cover or glow.
    class Appender {
    public:
        explicit Appender(LayerItems& layer)
            : layer_(layer),
              items_(layer.items_.data() + layer.size_),
              keys_(layer.keys_.data() + layer.size_),
              inks_(layer.inks_.data() + layer.size_) {}
        Appender(const Appender&) = delete;
        Appender& operator=(const Appender&) = delete;
        ~Appender() { layer_.size_ = static_cast<std::size_t>(keys_ - layer_.keys_.data()); }

        void add(const Item& item, DepthKey key, const Ink& ink) {
            *items_++ = item;
            *keys_++ = key;
            *inks_++ = ink;
        }

    private:
        LayerItems& layer_;
        Item* items_;
        DepthKey* keys_;
        Ink* inks_;
    };

    /// Returns its index.
    std::size_t add(const Item& item, DepthKey key, const Ink& ink) {
        Appender{*this}.add(item, key, ink);
        cover_and_glow_ |= item.cover_and_glow();
        return size_ - 1;
    }
    [[nodiscard]] std::span<Ink> last_inks(std::size_t count) { return {inks_.data() + size_ - count, count}; }
    void set_bulk(std::size_t index, const Bulk& bulk) { bulks_[index] = bulk; }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Of all its items together.
    [[nodiscard]] unsigned cover_and_glow() const { return cover_and_glow_; }
    [[nodiscard]] std::span<const Item> items() const { return {items_.data(), size_}; }
    [[nodiscard]] std::span<const DepthKey> keys() const { return {keys_.data(), size_}; }
    [[nodiscard]] std::span<const Ink> inks() const { return {inks_.data(), size_}; }
    /// Only in a box layer.
    [[nodiscard]] std::span<const Bulk> bulks() const { return {bulks_.data(), size_}; }

private:
    template <class T>
    static void resize_in_bulk(std::vector<T>& column, std::size_t size) {
        reserve_in_bulk(column, size);
        column.resize(size);
    }

    std::size_t size_ = 0;
    unsigned cover_and_glow_ = 0;
    std::vector<Item> items_;
    std::vector<Ink> inks_;
    std::vector<DepthKey> keys_;
    std::vector<Bulk> bulks_;
};

/// What is drawn over a whole layer, in this order.
enum class Veil : std::uint8_t { light, silhouettes, shade };

/// An item in its place in the order, or the slice of it between two columns of pixels.
struct Piece {
    std::uint32_t index = 0;  ///< Among its layer's items; or a `Veil`.
    std::int16_t left = 0, right = max_image_side;
    bool leftmost = true;
    Layer layer{};  ///< None for a veil.

    [[nodiscard]] Veil veil() const { return static_cast<Veil>(index); }
    [[nodiscard]] bool is_whole() const { return leftmost && left == 0 && right == max_image_side; }
    [[nodiscard]] PackedRect cut(PackedRect pixels) const {
        return {std::max(pixels.left, left), pixels.top, std::min(pixels.right, right), pixels.bottom};
    }
    [[nodiscard]] Quad cut(Quad quad) const {
        quad.clip = cut(quad.clip);
        return quad;
    }
};

}  // namespace tierline::detail
