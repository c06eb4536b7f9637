#include "scene/frame/list_writer.hpp"

#include <algorithm>

#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

struct ListSink {
    Area pixels;
    std::vector<Quad>& quads;

    [[nodiscard]] bool wants(const Area& bounds) const { return pixels.overlaps(bounds); }
    void add(const Quad& quad) { quads.push_back(quad); }
};

}  // namespace

ListWriter::ListWriter(const Stage& stage, DrawList& list) : stage_(stage), list_(list), start_(list.quads().size()) {}

std::size_t ListWriter::write(const LayerItems& items, std::span<const std::uint32_t> order, Sort sort) {
    // In a sorted layer over the ground, the first thing that moves would end the ground at a new place in each frame.
    const bool extends_ground = list_.quads().size() == ground_ && (sort == Sort::by_creation || ground_ == 0);
    if (!extends_ground) return write_items(items.inks(), order);

    const auto restless =
        std::ranges::find_if(order, [&](std::uint32_t index) { return items.items()[index].calm == 0; });
    const std::size_t shown = write_items(items.inks(), {order.begin(), restless});
    ground_ = list_.markers().empty() ? list_.quads().size() : list_.markers()[0].quads_before;
    const Viewing& viewing = stage_.maker().viewing();
    ListAccess::set_ground(list_, {ground_, viewing.lens.origin.x, viewing.lens.origin.y, viewing.view->zoom});
    return shown + write_items(items.inks(), {restless, order.end()});
}

std::size_t ListWriter::write_items(std::span<const Ink> inks, std::span<const std::uint32_t> order) {
    // An item says where its sprite lies, so they are fetched in two steps.
    constexpr std::size_t ahead = 12;
    QuadMaker& maker = stage_.maker();
    const Viewing viewing = maker.viewing();
    ListSink sink{viewing.pixels, ListAccess::quads(list_)};
    std::uint32_t clock = no_index;
    Duration now{};
    std::size_t shown = 0;
    for (std::size_t at = 0; at < order.size(); ++at) {
        if (at + 2 * ahead < order.size()) {
            prefetch(&inks[order[at + 2 * ahead]]);
            prefetch(inks[order[at + ahead]].sprite);
        }
        const Ink& ink = inks[order[at]];
        if (ink.sprite == nullptr) {
            write(ink.staged);
            continue;
        }
        if (ink.spot.clock != clock) [[unlikely]] {
            clock = ink.spot.clock;
            now = viewing.now(stage_.scene().clocks(), clock);
        }
        const Sprite& sprite = *ink.sprite;
        const Pose pose{*ClipAccess::data(sprite.clip()),
                        now - sprite.started(),
                        sprite.play(),
                        sprite.look(),
                        viewing.lens.to_pixel({ink.spot.at.x, ink.spot.at.y}),
                        ink.spot.tint};
        const std::size_t before = sink.quads.size();
        maker.for_each_picture(pose, [&](Role, const Frame& frame, Point where, Axes axes, Paint paint) {
            maker.add_picture(frame, frame.pivot, where, axes, paint, sink);
        });
        shown += static_cast<std::size_t>(sink.quads.size() != before);
    }
    return shown;
}

void ListWriter::write(const LayerItems& items, std::span<const Piece> pieces) {
    constexpr std::size_t ahead = 8;
    const std::span<const Ink> inks = items.inks();
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (at + 2 * ahead < pieces.size()) {
            prefetch(&inks[pieces[at + 2 * ahead].index]);
            for (const Quad& quad : stage_.quads(inks[pieces[at + ahead].index].staged)) prefetch(&quad.tint);
        }
        write(inks[pieces[at].index].staged, pieces[at]);
    }
}

void ListWriter::write(const Staged& run, const Piece& piece) {
    std::size_t next = run.first_quad;
    for (std::uint32_t index = run.first_marker; piece.leftmost && index < run.end_marker; ++index) {
        const Marker& marker = stage_.markers()[index];
        copy(stage_.quads().subspan(next, marker.quads_before - next), piece);
        list_.add(marker);
        next = marker.quads_before;
    }
    copy(stage_.quads().subspan(next, run.end_quad - next), piece);
}

void ListWriter::copy(std::span<const Quad> quads, const Piece& piece) {
    if (piece.is_whole()) {
        std::vector<Quad>& to = ListAccess::quads(list_);
        to.insert(to.end(), quads.begin(), quads.end());
        return;
    }
    for (const Quad& quad : quads) {
        if (const Quad slice = piece.cut(quad); !is_empty(slice.clip)) list_.add(slice);
    }
}

}  // namespace tierline::detail
