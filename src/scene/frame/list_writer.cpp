#include "scene/frame/list_writer.hpp"

#include <algorithm>

#include "core/inlining.hpp"
#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

TIERLINE_NOINLINE void tint_last(std::vector<Quad>& quads, Color tint) {
    quads.back().tint = quads.back().tint * tint;
    if (quads.back().tint == Color{}) quads.pop_back();
}

/// Appends those of a spot's quads that show.
TIERLINE_INLINE void print(const Spot& spot, const Stamps::Picture* picture, const Lens& lens,
                           std::vector<Quad>& quads) {
    const Point pixel = lens.to_pixel({spot.at.x, spot.at.y});
    do {
        const Point corner = picture->corner_for(pixel);
        if (picture->shows_from(corner)) [[likely]] {
            Transform& transform = quads.emplace_back(picture->quad).transform;
            transform.x = corner.x;
            transform.y = corner.y;
            if (spot.tint != white) tint_last(quads, spot.tint);
        }
    } while (!picture++->is_last);
}

}  // namespace

ListWriter::ListWriter(const Stage& stage, ShadeHoles& holes, PlyWriter& plies, DrawList& list)
    : stage_(stage), holes_(holes), plies_(plies), list_(list), start_(list.quads().size()) {}

std::size_t ListWriter::write(const LayerItems& items, std::span<const std::uint32_t> order, Sort sort) {
    // In a sorted layer over the ground, the first thing that moves would end the ground at a new place in each frame.
    const bool extends_ground = list_.quads().size() == ground_ && (sort == Sort::by_creation || ground_ == 0);
    if (!extends_ground) return ground_ != 0 ? write_items<true>(items, order) : write_items<false>(items, order);

    const auto restless =
        std::ranges::find_if(order, [&](std::uint32_t index) { return items.items()[index].calm == 0; });
    const std::size_t shown = write_items<false>(items, {order.begin(), restless});
    ground_ = list_.markers().empty() ? list_.quads().size() : list_.markers()[0].quads_before;
    const Viewing& viewing = stage_.maker().viewing();
    ListAccess::set_ground(list_, {ground_, viewing.lens.origin.x, viewing.lens.origin.y, viewing.view->zoom});
    return shown + write_items<false>(items, {restless, order.end()});
}

void ListWriter::note_calm(std::size_t first_quad) {
    std::vector<std::uint32_t>& calm = ListAccess::calm_quads(list_);
    for (std::size_t quad = first_quad; quad < list_.quads().size(); ++quad)
        calm.push_back(static_cast<std::uint32_t>(quad));
}

template <bool NotesCalm>
std::size_t ListWriter::write_items(const LayerItems& layer, std::span<const std::uint32_t> order) {
    const std::span<const Ink> inks = layer.inks();
    const std::span<const Item> items = layer.items();
    constexpr std::ptrdiff_t ahead = 24;
    const Lens lens = stage_.maker().viewing().lens;
    const Stamps::Picture* pictures = stage_.stamps().pictures();
    std::vector<Quad>& quads = ListAccess::quads(list_);
    std::size_t shown = 0;
    const std::uint32_t* end = order.data() + order.size();
    const std::uint32_t* last_fetch = end - std::min(std::ssize(order), ahead);
    for (const std::uint32_t* at = order.data(); at != end; ++at) {
        if (at < last_fetch) {
            prefetch(&inks[at[ahead]]);
            if (NotesCalm) prefetch(&items[at[ahead]]);
        }
        const Ink& ink = inks[*at];
        const std::size_t size = quads.size();
        if (ink.is_spot()) [[likely]] {
            print(ink.spot, pictures + (ink.spot.marked_stamp - Spot::mark), lens, quads);
            shown += static_cast<std::size_t>(quads.size() != size);
        } else {
            write(ink.staged);
        }
        if (NotesCalm && items[*at].calm != 0) note_calm(size);
    }
    return shown;
}

std::size_t ListWriter::write(const LayerItems& items, std::span<const Piece> pieces) {
    constexpr std::size_t ahead = 8;
    const std::span<const Ink> inks = items.inks();
    const Viewing& viewing = stage_.maker().viewing();
    std::vector<Quad>& quads = ListAccess::quads(list_);
    std::size_t shown = 0;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (at + 2 * ahead < pieces.size()) {
            prefetch(&inks[pieces[at + 2 * ahead].index]);
            if (const Ink& later = inks[pieces[at + ahead].index]; !later.is_spot()) {
                for (const Quad& quad : stage_.quads(later.staged)) prefetch(&quad.tint);
            }
        }
        const Piece& piece = pieces[at];
        const Ink& ink = inks[piece.index];
        const Item& item = items.items()[piece.index];
        const std::size_t size = quads.size();
        if (plies_.is_needed_for(item)) [[unlikely]] {
            const std::size_t count = plies_.write(items, pieces.subspan(at), shown);
            at += count - 1;
            if (stage_.retouches().touch(item.slot)) continue;
        } else if (ink.is_spot()) {
            print(ink.spot, stage_.stamps().pictures() + (ink.spot.marked_stamp - Spot::mark), viewing.lens, quads);
            shown += static_cast<std::size_t>(quads.size() != size);
            holes_.darken_inside(quads, size);
        } else {
            if (item.over_shade != 0) plies_.open_hole(bounds_of(stage_.quads(ink.staged), piece.cut(viewing.clip)));
            write(ink.staged, piece, item.over_shade == 0 && !holes_.empty());
        }
        if (ground_ != 0 && item.calm != 0 && item.over_shade == 0) note_calm(size);
    }
    return shown;
}

void ListWriter::write(const Staged& run, const Piece& piece, bool darkens) {
    std::size_t next = run.first_quad;
    for (std::uint32_t index = run.first_marker; piece.leftmost && index < run.end_marker; ++index) {
        const Marker& marker = stage_.markers()[index];
        copy(stage_.quads().subspan(next, marker.quads_before - next), piece, darkens);
        list_.add(marker);
        next = marker.quads_before;
    }
    copy(stage_.quads().subspan(next, run.end_quad - next), piece, darkens);
}

inline void ListWriter::copy(std::span<const Quad> quads, const Piece& piece, bool darkens) {
    std::vector<Quad>& to = ListAccess::quads(list_);
    const std::size_t first = to.size();
    if (piece.is_whole()) {
        for (const Quad& quad : quads) to.push_back(quad);
    } else {
        for (const Quad& quad : quads) {
            if (const Quad slice = piece.cut(quad); !is_empty(slice.clip)) to.push_back(slice);
        }
    }
    if (darkens) holes_.darken_inside(to, first);
}

}  // namespace tierline::detail
