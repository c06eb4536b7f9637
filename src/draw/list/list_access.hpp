#pragma once

#include <vector>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

struct ListAccess {
    /// A hint: back ends compare the quads themselves, so a wrong one only costs time.
    using Ground = DrawList::Ground;

    static const Ground& ground(const DrawList& list) { return list.ground_; }
    static void set_ground(DrawList& list, const Ground& ground) { list.ground_ = ground; }
    static const std::vector<std::uint32_t>& calm_quads(const DrawList& list) { return list.calm_quads_; }
    static std::vector<std::uint32_t>& calm_quads(DrawList& list) { return list.calm_quads_; }
    /// Whether the list may show a texture that it holds. A target must start a shorter chain than the list does.
    /// `DrawList::use` sees to that, but assigning one list to another could make a cycle.
    static bool may_show(const DrawList& list, const Texture& texture) {
        return !texture.pass || texture.pass->list.depth_ < list.depth_;
    }
    using LastShade = DrawList::LastShade;
    static std::vector<LastShade>& last_shades(DrawList& list) { return list.last_shades_; }
    static std::vector<PackedRect>& shade_holes(DrawList& list) { return list.shade_holes_; }
    /// For appending.
    static std::vector<Quad>& quads(DrawList& list) { return list.quads_; }
};

}  // namespace tierline::detail
