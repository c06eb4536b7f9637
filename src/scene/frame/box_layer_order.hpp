#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "order/box_orderer.hpp"
#include "scene/frame/items.hpp"
#include "scene/space/viewing.hpp"

namespace tierline::detail {

/// Orders the objects of a box layer: its families and parts.
///
/// How a cycle is opened depends on all its members. So a static object that does not show still takes part, if a cycle
/// of static objects ties it to one that does. Otherwise two of those could change places as the view pans.
class BoxLayerOrder {
public:
    /// How far around the view such objects are looked for, in projected units.
    [[nodiscard]] static double margin_for(float largest_sprite) {
        return std::clamp(2.0 * largest_sprite, 128.0, 256.0);
    }

    /// Appends the layer's slices, far to near, and returns the number of cuts. `by_age` is the order of its keys.
    /// An object that lies wholly in `well_inside` is taken to be tied to none that is out of view.
    std::size_t sort(const LayerItems& items, std::span<const std::uint32_t> by_age, const Viewing& viewing,
                     const Area& well_inside, std::vector<Slice>& slices);
    /// After `sort`: gives each member of a cycle the picture of all the members, on which its order depends.
    void join_tied_pictures(LayerItems& items, std::span<const std::uint32_t> by_age);

private:
    struct Object {
        std::uint32_t first = 0, end = 0;  ///< Its members, in `by_age`.
        bool shows = false;
        bool may_tie = false;  ///< It is static, and lies near the edge of the view or beyond.
    };

    void list_objects(const LayerItems& items, std::span<const std::uint32_t> by_age, const Viewing& viewing,
                      const Area& well_inside);
    /// Leaves out the objects that neither show nor are tied to one that does.
    void drop_loose_objects();

    std::vector<Object> objects_;
    std::vector<Box> boxes_;
    std::vector<Rect> pictures_;
    BoxOrderer orderer_{BoxOrderer::Touching::nearly};

    // Those that may tie.
    std::vector<std::uint32_t> tying_;
    std::vector<Box> tying_boxes_;
    std::vector<Rect> tying_pictures_;
};

}  // namespace tierline::detail
