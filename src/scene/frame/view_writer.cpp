#include "scene/frame/view_writer.hpp"

#include <algorithm>

namespace tierline::detail {

ViewWriter::ViewWriter(Composition& work, DrawList& list, bool is_rehearsal)
    : work_(work),
      list_(take_over(work, list, is_rehearsal)),
      is_rehearsal_(is_rehearsal),
      quads_before_(list.quads().size()),
      markers_before_(list.markers().size()),
      items_(work.stage_, work.shade_holes_, work.plies_, list) {}

ViewWriter::~ViewWriter() {
    if (!is_rehearsal_) return;
    ListAccess::quads(list_).resize(quads_before_);
    ListAccess::markers(list_).resize(markers_before_);
}

DrawList& ViewWriter::take_over(Composition& work, DrawList& list, bool is_rehearsal) {
    work.shade_holes_.begin(work.shade_map_, work.stage_.quads(work.shade_), work.viewing().clip);
    if (!is_rehearsal) work.plan_.continue_in(list, work.shade_holes_);
    work.plies_.skip();
    return list;
}

bool ViewWriter::begin_layer(Layer layer) {
    const LayerItems& items = work_.stage_.items(layer);
    // A whole map may hide, and its ground must still take the short way.
    const bool has_none_to_hide =
        !work_.plies_.replay().is_recording() && (items.cover_and_glow() & RowTag::shows_through) == 0;
    work_.plies_.heed(work_.plan_.heeded_in(layer) & ~(has_none_to_hide ? unsigned{RowTag::hides} : 0U));
    const auto needs_a_hole = [](const Item& item) { return item.over_shade != 0; };
    return work_.scene_.sort_of(layer) == Sort::by_box || !work_.shade_holes_.empty() ||
           (work_.stage_.has_spared() && std::ranges::any_of(items.items(), needs_a_hole)) ||
           work_.plies_.is_needed_for(items);
}

std::size_t ViewWriter::write_veils(std::size_t over, std::size_t most) {
    work_.plies_.catch_up();
    const std::size_t first_quad = list_.quads().size();
    std::size_t count = 0;
    work_.for_each_veil(over, [&](Veil veil) {
        if (count == most) return;
        write(veil);
        ++count;
    });
    if (count != 0 && over == work_.scene_.layer_count()) work_.plan_.end_in(list_, first_quad, work_.shade_holes_);
    return count;
}

void ViewWriter::write(Veil veil) {
    Replay& replay = work_.plies_.replay();
    if (veil == Veil::shade) {
        work_.shade_holes_.close(ListAccess::quads(list_));
        work_.plies_.catch_up(Traits::Kind::shade);
    } else if (veil == Veil::light) {
        work_.stage_.lights().write(work_.stage_.retouches(), work_.targets_, list_);
        replay.write_glow();
    } else if (is_rehearsal_) {
        replay.skip_silhouettes();
    } else {
        replay.write_silhouettes(work_.viewing().view->silhouettes);
    }
    work_.plies_.skip();
}

}  // namespace tierline::detail
