#include "scene/frame/pass_plan.hpp"

#include <algorithm>

#include "scene/store/scene_store.hpp"

namespace tierline::detail {

PassPlan::PassPlan(const View& view, const SceneStore& scene)
    : of_{&scene, view.fog, PackedRect::of(view.viewport), view.centre, view.zoom},
      layers_(view.layers),
      top_(scene.layer_count()),
      has_silhouettes_(scene.has_silhouettes() && view.silhouettes > 0) {
    for (std::size_t number = 1; number <= top_; ++number) {
        if (!layers_.contains({static_cast<std::uint8_t>(number)})) continue;
        lowest_ = std::min(lowest_, number);
        highest_ = number;
    }
    if (view.fog != nullptr) shade_ = place_over(view.fog_over);
    if (std::min({view.ambient.r, view.ambient.g, view.ambient.b}) != 255) light_ = place_over(view.light_over);
    if (light_.over != 0 && !view.is_pass) light_ = {light_.over, light_.is_named, lowest_ <= light_.over, true};
    if (view.is_pass && highest_ != 0 && (light_.is_drawn || has_silhouettes_)) rehearsed_ = lowest_ - 1;
    for (std::size_t number = 1; number <= rehearsed_; ++number) layers_.set({static_cast<std::uint8_t>(number)}, true);
}

PassPlan::Place PassPlan::place_over(Layer named) const {
    if (!named || named.number > top_) return {top_, false, true, true};
    // A view with layers on both sides is no pass: it only leaves that layer out.
    const bool spans_it = lowest_ <= named.number && highest_ >= named.number;
    // So does one that has every future layer, if that one is the top. Should it be a pass, the list will tell.
    const bool leaves_only_it = named.number == top_ && highest_ + 1 == top_ && layers_.contains({max_layers});
    return {named.number, true, spans_it || leaves_only_it, leaves_only_it};
}

bool PassPlan::has(Veil veil, std::size_t over) const {
    if (veil == Veil::shade) return over == shade_.over && needs_shade();
    if (veil == Veil::light) return over == light_.over && light_.is_drawn;
    return has_silhouettes_ && !defers_silhouettes(over) &&
           (over != light_.over || light_.is_drawn || is_rehearsed(over));
}

unsigned PassPlan::heeded_in(Layer layer) const {
    const unsigned cover = has_silhouettes_ ? RowTag::hides | RowTag::shows_through : 0U;
    return cover | (layer.number <= light_.over ? unsigned{RowTag::glows} : 0U);
}

bool PassPlan::takes_lights_from(Layer layer) const {
    return light_.is_drawn && (layers_.contains(layer) || (layer.number > highest_ && !light_.can_be_taken_back));
}

void PassPlan::continue_in(DrawList& list, ShadeHoles& holes) {
    if (!shade_.is_drawn && !light_.is_drawn) return;
    std::vector<ListAccess::LastVeils>& all = ListAccess::last_veils(list);
    const auto earlier = std::ranges::find(all, of_, &ListAccess::LastVeils::of);
    if (earlier == all.end()) return;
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
    all.erase(earlier);
}

void PassPlan::end_in(DrawList& list, std::size_t first_quad, const ShadeHoles& holes) const {
    if (highest_ == top_ || (!shade_.can_be_taken_back && !light_.can_be_taken_back)) return;
    std::vector<PackedRect>& kept = ListAccess::shade_holes(list);
    const std::size_t first_hole = kept.size();
    kept.insert(kept.end(), holes.all().begin(), holes.all().end());
    ListAccess::last_veils(list).push_back({of_, highest_, first_quad, list.quads().size(), first_hole, kept.size()});
}

}  // namespace tierline::detail
