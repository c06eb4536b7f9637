#pragma once

// What culling hands to ordering: for each layer, the things that sort.

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/sorter.hpp>

#include "core/assert.hpp"
#include "draw/list/instance.hpp"
#include "scene/world/records.hpp"

namespace tierline::detail {

/// Quads and markers that wait on the stage.
struct QuadRun {
    std::uint32_t first_quad, end_quad;
    std::uint32_t first_marker, end_marker;

    [[nodiscard]] bool empty() const { return first_quad == end_quad && first_marker == end_marker; }
};

/// One thing that a task shows.
struct Entry {
    union {
        Instance sprite{};
        QuadRun run;
    };
    std::uint32_t slot : 31 = no_slot;
    std::uint32_t is_sprite : 1 = 0;
};
static_assert(sizeof(Entry) == 32);

/// Entries that sort as a whole. An object has one item, or more if its members' flags differ.
struct Item {
    /// `created` is of the task at the top of the object; for a part, of its own task.
    static std::uint64_t tag_of(std::uint64_t created, unsigned flags) { return created << 16U | flags; }

    std::uint64_t tag = 0;
    std::uint32_t first_entry = 0;
    std::uint32_t part = 0;  ///< 0 for what sorts at the task's own place.

    [[nodiscard]] std::uint64_t created() const { return tag >> 16U; }
    /// Any of these `DrawFlag`s.
    [[nodiscard]] bool has(unsigned flags) const { return (tag & flags) != 0; }
    [[nodiscard]] bool is_one_object_with(const Item& other) const {
        return created() == other.created() && part == other.part;
    }
};

/// What an item needs besides in a box layer.
struct BoxData {
    Box box;
    Edges picture;  ///< In pixels.
};

/// One layer's items, in no order; but those of one object are in the order of drawing.
class alignas(128) LayerItems {
public:
    void begin(Sort sort, bool is_shown) {
        sort_ = sort;
        is_shown_ = is_shown;
        needs_care_ = !is_shown || sort == Sort::by_box;
        size_ = entry_count_ = 0;
        flags_ = 0;
        close_item();
    }
    [[nodiscard]] Sort sort() const { return sort_; }
    [[nodiscard]] bool is_shown() const { return is_shown_; }
    /// Whether it is not shown, or its order depends on what each item covers.
    [[nodiscard]] bool needs_care() const { return needs_care_; }

    /// Makes room for one more item and one more entry.
    void reserve() {
        if (size_ >= room_ || entry_count_ >= room_) [[unlikely]]
            grow();
    }
    /// Whether the next entry can join the last item.
    [[nodiscard]] bool is_open(std::uint64_t tag, std::uint32_t part) const {
        return tag == open_tag_ && part == items_[size_ - 1].part;
    }
    void open_item(std::uint64_t tag, std::uint32_t part, DepthKey key) {
        TIERLINE_ASSERT(size_ < room_);
        items_[size_] = {tag, static_cast<std::uint32_t>(entry_count_), part};
        keys_[size_++] = key;
        open_tag_ = tag;
        flags_ |= static_cast<unsigned>(tag);
    }
    void close_item() { open_tag_ = UINT64_MAX; }
    [[nodiscard]] Entry& add_entry() { return entries_[entry_count_++]; }
    /// Of the last item. Null if that has none.
    [[nodiscard]] Entry* last_entry() {
        return size_ != 0 && items_[size_ - 1].first_entry != entry_count_ ? &entries_[entry_count_ - 1] : nullptr;
    }
    /// Call it before the entries are read.
    void end() {
        if (size_ != 0) items_[size_].first_entry = static_cast<std::uint32_t>(entry_count_);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t entry_count() const { return entry_count_; }
    /// Whether any item has any of these.
    [[nodiscard]] bool has(unsigned flags) const { return (flags_ & flags) != 0; }
    [[nodiscard]] std::span<const Item> items() const { return {items_.data(), size_}; }
    [[nodiscard]] std::span<const DepthKey> keys() const { return {keys_.data(), size_}; }
    /// A loop can keep this in registers.
    struct Reader {
        const Item* items;
        const Entry* entries;

        /// An item in a box layer has none if it is out of view, but can decide the order of others.
        [[nodiscard]] std::span<const Entry> entries_of(std::size_t item) const {
            return {entries + items[item].first_entry, entries + items[item + 1].first_entry};
        }
    };
    [[nodiscard]] Reader reader() const { return {items_.data(), entries_.data()}; }
    [[nodiscard]] std::span<const Entry> entries(std::size_t item) const { return reader().entries_of(item); }
    /// Only in a box layer.
    [[nodiscard]] BoxData& box_data(std::size_t item) { return scratch(box_data_, item + 1)[item]; }
    [[nodiscard]] const BoxData& box_data(std::size_t item) const { return box_data_[item]; }

private:
    TIERLINE_NOINLINE void grow() {
        const std::size_t room = room_ + room_ / 2 + 16;
        scratch(items_, room + 1);
        scratch(keys_, room);
        scratch(entries_, room);
        room_ = std::min({items_.size() - 1, keys_.size(), entries_.size()});
    }

    Sort sort_ = Sort::by_creation;
    bool is_shown_ = false, needs_care_ = false;
    std::size_t size_ = 0, entry_count_ = 0, room_ = 0;
    std::uint64_t open_tag_ = 0;
    unsigned flags_ = 0;
    std::vector<Item> items_;
    std::vector<DepthKey> keys_;
    std::vector<Entry> entries_;
    std::vector<BoxData> box_data_;
};

/// What is drawn over a whole layer, in this order.
enum class Overlay : std::uint8_t { light, silhouettes, shade };

/// An item in its place in the order: all of it, or what lies between two columns of pixels.
struct Slice {
    std::uint32_t index = 0;  ///< Among its layer's items.
    std::int16_t left = 0, right = max_image_side;
    bool leftmost = true;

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
