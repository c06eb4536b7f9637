#include "scene/frame/composer.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

/// Gives the time since it was last asked.
class Stopwatch {
public:
    Duration lap() {
        const auto before = std::exchange(last_, std::chrono::steady_clock::now());
        return last_ - before;
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

bool same_object(const Item& a, const Item& b) {
    return a.created == b.created && a.part == b.part;
}

/// Orders items whose keys are equal.
bool wins_tie(const Slots& slots, const Item& a, const Item& b) {
    if (!same_object(a, b)) return std::pair{a.created, a.part} < std::pair{b.created, b.part};
    if (a.slot == b.slot) return a.first_quad < b.first_quad;
    const auto [first, second] = family_ranks(slots, a.slot, b.slot);
    return first < second;
}

}  // namespace

std::pair<FamilyRank, FamilyRank> family_ranks(const Slots& slots, std::uint32_t a, std::uint32_t b) {
    std::pair ranks{FamilyRank{0, slots[a].created}, FamilyRank{0, slots[b].created}};
    while (a != b) {
        // A parent is older than its child, so the younger of the two cannot be the ancestor.
        const bool a_is_younger = slots[a].created > slots[b].created;
        std::uint32_t& younger = a_is_younger ? a : b;
        (a_is_younger ? ranks.first : ranks.second) = {slots[younger].sub, slots[younger].created};
        younger = slots[younger].parent;
    }
    return ranks;
}

bool Composer::is_drawable(const View& view) {
    return finite(Vec3{view.centre.x, view.centre.y, view.zoom}) && view.zoom > 0 && !std::isnan(view.between_ticks);
}

Status Composer::draw(const View& view, DrawList& list, std::size_t most_pieces) {
    if (!is_drawable(view)) return Code::invalid;
    return scene_.while_drawing([&] {
        stats_ = compose(view, list);
        Stopwatch watch;
        const std::size_t quads_before = list.quads().size();
        write(pieces().first(std::min(most_pieces, pieces_.size())), list);
        stats_.quads = list.quads().size() - quads_before;
        stats_.list_time = watch.lap();
    });
}

Status Composer::draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) {
    const Rect pixels = area;
    const View view{.viewport = area, .centre = {pixels.x + pixels.width / 2, pixels.y + pixels.height / 2}};
    return scene_.while_drawing([&] {
        pieces_.clear();
        stage_.begin(view, list);
        const Item all = stage_.stage_overlay(paint);
        write(std::array{Piece{&all}}, list);
    });
}

SceneStats Composer::compose(const View& view, DrawList& list) {
    SceneStats stats;
    Stopwatch watch;
    stage_.begin(view, list);
    const bool has_pixels = !is_empty(stage_.clip());
    if (has_pixels) gather(stats);
    fog_ = has_pixels && view.fog != nullptr ? stage_.stage_fog(*view.fog) : Item{};
    stats.culled = scene_.size() - stats.drawn;
    stats.cull_time = watch.lap();

    const bool fogged = fog_.first_quad != fog_.end_quad;
    pieces_.clear();
    for (std::size_t number = 1; number <= scene_.layer_count(); ++number) {
        const Layer layer{static_cast<std::uint8_t>(number)};
        const StagedLayer& staged = stage_.layer(layer);
        stats.sorted += staged.items.size();
        if (scene_.sort_of(layer) == Sort::by_box) {
            stats.cuts += order_by_boxes(staged);
        } else {
            order_by_keys(staged, pieces_);
        }
        if (fogged && layer == view.fog_over) pieces_.push_back({&fog_});
    }
    if (fogged && !scene_.has_layer(view.fog_over)) pieces_.push_back({&fog_});
    stats.order_time = watch.lap();
    return stats;
}

void Composer::gather(SceneStats& stats) {
    const LayerSet& shown = stage_.view().layers;
    const auto visit = [&](std::uint32_t slot) {
        ++stats.visited;
        stats.drawn += static_cast<std::size_t>(stage_.stage_task(slot));
    };
    // The index has a moving task at the end of its way, which may be out of view although the task is not.
    const bool blending = stage_.between_ticks() < 1;
    for (const Motion& motion : blending ? scene_.motions() : std::span<const Motion>{}) {
        const Layer layer{scene_.node(motion.slot).indexed_layer};
        if (layer && shown.contains(layer)) visit(motion.slot);
    }
    const Area area = stage_.lens().to_projected(stage_.pixels());
    for (std::size_t number = 1; number <= scene_.layer_count(); ++number) {
        const Layer layer{static_cast<std::uint8_t>(number)};
        if (!shown.contains(layer)) continue;
        scene_.layer(layer).index.search(scene_.slots(), area, pending_, [&](std::uint32_t slot) {
            if (!blending || scene_.node(slot).motion == no_index) visit(slot);
        });
    }
}

void Composer::order_by_keys(const StagedLayer& layer, std::vector<Piece>& pieces) {
    const std::span<const std::uint32_t> order = sorter_.sort(layer.keys);
    const std::size_t first = pieces.size();
    pieces.resize(first + order.size());
    const std::span<Piece> sorted = std::span{pieces}.subspan(first);
    std::size_t tie_start = 0;
    for (std::size_t at = 0; at < order.size(); ++at) {
        sorted[at].item = &layer.items[order[at]];
        if (at + 1 < order.size() && layer.keys[order[at + 1]] == layer.keys[order[at]]) continue;
        if (at != tie_start) {
            std::ranges::sort(sorted.subspan(tie_start, at + 1 - tie_start), [this](const Piece& a, const Piece& b) {
                return wins_tie(scene_.slots(), *a.item, *b.item);
            });
        }
        tie_start = at + 1;
    }
}

std::size_t Composer::order_by_boxes(const StagedLayer& layer) {
    // The keys of a box layer are creation numbers, so this brings each family together.
    members_.clear();
    order_by_keys(layer, members_);
    first_members_.clear();
    boxes_.clear();
    pictures_.clear();
    const Lens& lens = stage_.lens();
    const double k = scene_.projection().k();
    for (std::uint32_t at = 0; at < members_.size();) {
        const Item& first = *members_[at].item;
        const auto index_of = [&](const Item& item) { return static_cast<std::size_t>(&item - layer.items.data()); };
        first_members_.push_back(at);
        boxes_.push_back(layer.boxes[index_of(first)]);
        Edges pixels;
        for (; at < members_.size() && same_object(*members_[at].item, first); ++at) {
            pixels.add(layer.pictures[index_of(*members_[at].item)]);
        }
        const Area area = lens.to_projected(Area{pixels.left, pixels.top, pixels.right, pixels.bottom});
        pictures_.push_back({static_cast<float>(area.left), static_cast<float>(area.top / k),
                             static_cast<float>(area.right - area.left),
                             static_cast<float>((area.bottom - area.top) / k)});
    }
    first_members_.push_back(static_cast<std::uint32_t>(members_.size()));

    const auto column = [&](float x) {
        return static_cast<std::int16_t>(std::clamp(first_pixel_from(lens.to_pixel({x, 0}).x), 0, max_image_side));
    };
    const std::span<const BoxSlice> slices = box_sorter_.sort(boxes_, pictures_);
    for (const auto& [box, left, right] : slices) {
        for (std::uint32_t at = first_members_[box]; at < first_members_[box + 1]; ++at) {
            pieces_.push_back({members_[at].item, column(left), column(right), std::isinf(left)});
        }
    }
    return slices.size() - boxes_.size();
}

void Composer::write(std::span<const Piece> pieces, DrawList& list) const {
    constexpr std::size_t ahead = 8;
    const std::span<const Quad> quads = stage_.quads();
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (at + 2 * ahead < pieces.size()) {
            prefetch(pieces[at + 2 * ahead].item);
            prefetch(quads.data() + pieces[at + ahead].item->first_quad);
        }
        const Piece& piece = pieces[at];
        const bool whole = piece.left == 0 && piece.right == max_image_side;
        for (const Quad& quad : quads.subspan(piece.item->first_quad, piece.item->end_quad - piece.item->first_quad)) {
            if (quad.texture == Stage::marker_texture) {
                if (piece.leftmost) list.add(stage_.marker(quad));
            } else if (whole) {
                list.add(quad);
            } else if (const Quad slice = piece.cut(quad); !is_empty(slice.clip)) {
                list.add(slice);
            }
        }
    }
}

}  // namespace tierline::detail
