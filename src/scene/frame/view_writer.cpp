#include "scene/frame/view_writer.hpp"

#include <algorithm>

namespace tierline::detail {

ViewWriter::ViewWriter(Composition& work, DrawList& list)
    : work_(work), list_(list), items_(work.stage_, work.shade_holes_, work.plies_, list) {
    work.targets_.begin(work.scene_.assets());
    work.plies_.begin(work.targets_);
    work.shade_holes_.begin(work.shade_map_, work.stage_.quads(work.shade_), work.viewing().clip);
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
    const View& view = *work_.viewing().view;
    if (const Layer layer{static_cast<std::uint8_t>(over)}; layer && view.markers_after.contains(layer)) {
        const Rect viewport = view.viewport;
        list_.add(Marker{.at = {viewport.x, viewport.y}, .after = layer});
    }
    std::size_t count = 0;
    work_.for_each_veil(over, [&](Veil veil) {
        if (count == most) return;
        write(veil);
        ++count;
    });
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
    } else {
        replay.write_silhouettes(work_.viewing().view->silhouettes);
    }
    work_.plies_.skip();
}

}  // namespace tierline::detail
