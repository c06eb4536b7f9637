#include "scene/fog/shade_plan.hpp"

#include <algorithm>

namespace tierline::detail {

ShadePlan::ShadePlan(const View& view, const void* scene, std::size_t layers)
    : of_{scene, view.fog, PackedRect::of(view.viewport), view.centre, view.zoom},
      over_(view.fog_over.number <= layers ? view.fog_over : Layer{}),
      layers_(layers) {
    if (view.fog == nullptr) return;
    for (std::size_t number = 1; number <= layers; ++number) {
        if (!view.layers.contains({static_cast<std::uint8_t>(number)})) continue;
        lowest_ = std::min(lowest_, number);
        highest_ = number;
    }
    // A view with layers on both sides is no pass: it only leaves that layer out.
    const bool spans_it = lowest_ <= over_.number && highest_ >= over_.number;
    // So does one that has every future layer, if that one is the top. Should it be a pass, the list will tell.
    const bool leaves_only_it = over_.number == layers && highest_ + 1 == layers && view.layers.contains({max_layers});
    shades_ = !over_ || spans_it || leaves_only_it;
    can_be_taken_back_ = !over_ || leaves_only_it;
}

void ShadePlan::continue_in(DrawList& list, ShadeHoles& holes) {
    std::vector<ListAccess::LastShade>& shades = ListAccess::last_shades(list);
    const auto earlier = std::ranges::find(shades, of_, &ListAccess::LastShade::of);
    if (earlier == shades.end()) return;
    if (earlier->top_layer < lowest_) {
        highest_ = std::max(highest_, earlier->top_layer);
        for (std::size_t hole = earlier->first_hole; hole < earlier->end_hole; ++hole) {
            holes.keep(ListAccess::shade_holes(list)[hole]);
        }
        std::vector<Quad>& quads = ListAccess::quads(list);
        const bool ends_list = earlier->end_quad == quads.size() &&
                               (list.markers().empty() || list.markers().back().quads_before <= earlier->first_quad);
        // Whatever has been added since keeps its number.
        for (std::size_t quad = earlier->first_quad; quad < earlier->end_quad; ++quad) quads[quad].clip = {};
        if (ends_list) quads.resize(earlier->first_quad);
    }
    shades.erase(earlier);
}

void ShadePlan::end_in(DrawList& list, ShadeHoles& holes) const {
    const std::size_t first_quad = list.quads().size();
    holes.close(ListAccess::quads(list));
    if (highest_ == layers_) return;
    std::vector<PackedRect>& kept = ListAccess::shade_holes(list);
    const std::size_t first_hole = kept.size();
    kept.insert(kept.end(), holes.all().begin(), holes.all().end());
    ListAccess::last_shades(list).push_back({of_, highest_, first_quad, list.quads().size(), first_hole, kept.size()});
}

}  // namespace tierline::detail
