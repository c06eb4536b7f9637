#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tierline/tile_layer.hpp>

#include "scene/frame/draw_context.hpp"
#include "scene/tiles/tile_cells.hpp"
#include "scene/tiles/tile_layer_access.hpp"
#include "scene/world/ground_memory.hpp"

namespace tierline {
namespace detail {

/// Where a picture's own x and y axes point.
inline Transform flipped_axes(TileRef ref, bool hexagonal) {
    Transform axes;
    if (!ref.transpose && !ref.mirror_x && !ref.mirror_y && !ref.turn_120) return axes;
    if (ref.transpose && !hexagonal) std::swap(axes.across, axes.down);
    const int turn = hexagonal ? (ref.transpose ? 60 : 0) + (ref.turn_120 ? 120 : 0) : 0;
    for (Vec2* axis : {&axes.across, &axes.down}) {
        if (ref.mirror_x) axis->x = 0 - axis->x;
        if (ref.mirror_y) axis->y = 0 - axis->y;
        if (turn == 0) continue;
        const Vec2 by = Angle::degrees(static_cast<float>(turn)).direction();
        *axis = by * axis->x + Vec2{-by.y, by.x} * axis->y;
    }
    return axes;
}

}  // namespace detail

/// A layer's cells, and where each tile lies.
struct TileLayer::Impl {
    using Point = detail::Point;
    struct Content {
        TileRef tile;
        CellLook look;
        friend bool operator==(const Content&, const Content&) = default;
    };
    using Memory = detail::GroundMemory<Content>;

    Impl(const TileGrid& its_grid, TileSet its_tiles, const TileLayerOptions& its_options)
        : grid(its_grid),
          geometry(its_grid),
          tiles(std::move(its_tiles)),
          options(its_options),
          sorts(its_options.tall),
          cells(tiles.data_ ? std::span{tiles.data_->size_classes} : std::span<const std::uint8_t>{}),
          art(tiles.data_),
          memory(its_options.remembered) {}

    TileGrid grid;
    detail::GridGeometry geometry;
    TileSet tiles;
    TileLayerOptions options;
    bool sorts;
    detail::TileCells cells;
    std::shared_ptr<const TileSet::Data> art;  ///< That of `tiles`, or one that was made again after a reload.
    std::uint64_t reloads_seen = 0;
    Memory memory;
    float lowest = 0, highest = 0;  ///< Of all the heights that a cell has had.
    float usually_nearer = 0;
    std::unordered_map<std::uint64_t, float> nearer_by_cell;

    using Face = TileSet::Data::Face;

    /// A tile with its flips, as one draw shows it.
    struct Kind {
        TileRef ref{};
        const Face* face = nullptr;
        Transform place{};  ///< From the corner of its cell.
        std::optional<detail::DrawContext::Pattern> pattern{}, team_pattern{};
        Point sort_offset{};
        Box box{};
    };
    std::vector<Kind> kinds;  ///< A cache for `Painter`. Its size is a power of two.
    std::vector<std::uint32_t> used_kinds;

    [[nodiscard]] Content content_of(Cell cell) const {
        return {cells.at(geometry.turn_of(cell)), cells.look_at(geometry.turn_of(cell))};
    }
    [[nodiscard]] Content last_seen(Cell cell, const Fog& fog) {
        Content content = content_of(cell);
        memory.for_each_remembered(
            fog, [&](detail::GroundKey /*key*/, const Content& seen) { content = seen; }, key_of(cell), key_of(cell));
        return content;
    }
    /// Call it before a cell changes, if `Memory::begin_change` says so.
    void note_change(Cell cell, const Content& old) {
        memory.note(key_of(cell), area_of(cell, old), [&] { return old; });
    }
    void note_height(float height) {
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
    }
    /// Where a tile would lie with no height, if with one it may touch an area.
    [[nodiscard]] Rect without_heights(Rect area, Projection projection) const {
        const float rise = detail::rise_of(projection);
        return {area.x, area.y + lowest * rise, area.width, area.height + (highest - lowest) * rise};
    }

    [[nodiscard]] detail::TileCells::Corners corners_for(Rect needed, bool any_size = false) const {
        const detail::Area area{needed.x, needed.y - geometry.height(), double{needed.x} + needed.width,
                                double{needed.y} + needed.height - geometry.height()};
        detail::TileCells::Corners corners;
        detail::Edges reach{0, 0, 0, 0};
        for (std::size_t size_class = 0; size_class < corners.size(); ++size_class) {
            const auto& [edges, overhang] = art->reaches[size_class];
            const float more = grid.shape == TileGrid::Shape::hexagonal ? overhang : 0;
            if (!edges.empty() && (any_size || cells.holds_size(size_class))) {
                reach.add({edges.left - more, edges.top - more, edges.right + more, edges.bottom + more});
            }
            corners[size_class] = area.touched_from(reach);
        }
        return corners;
    }

    /// Of its picture, once that is flipped.
    [[nodiscard]] Vec2 outline_of(TileRef ref, const Face& face) const {
        return ref.transpose && grid.shape != TileGrid::Shape::hexagonal ? Vec2{face.size.y, face.size.x} : face.size;
    }

    /// From the centre of its picture, with axes of length 1, for the cell with this corner.
    [[nodiscard]] Transform place_of(Point corner, TileRef ref, const Face& face) const {
        const Vec2 offset = art->tiles[ref.index].offset;
        const Vec2 outline = outline_of(ref, face);
        Transform place = detail::flipped_axes(ref, grid.shape == TileGrid::Shape::hexagonal);
        place.x = corner.x + offset.x + outline.x / 2.0;
        place.y = corner.y + geometry.height() + offset.y - outline.y / 2.0;
        return place;
    }

    /// From the centre of its picture to the point that it sorts by. `place` is for a cell at the origin.
    [[nodiscard]] Point sort_offset_of(TileRef ref, const Face& face, const Transform& place) const {
        if (const std::optional<Vec2>& point = art->tiles[ref.index].sort_point) {
            const Vec2 own = *point - face.size * 0.5F;
            const Vec2 flipped = place.across * own.x + place.down * own.y;
            return {flipped.x, flipped.y};
        }
        const double rise = grid.shape == TileGrid::Shape::orthogonal ? 0 : geometry.height() / 2;
        return {geometry.width() / 2 - place.x, geometry.height() - rise - place.y};
    }

    [[nodiscard]] Box box_of(TileRef ref, const Face& face, Projection projection) const {
        const Tile& tile = art->tiles[ref.index];
        const auto half = static_cast<float>(geometry.width() / 4);
        const float top =
            std::max(outline_of(ref, face).y - tile.offset.y - static_cast<float>(geometry.height()), 0.0F);
        const Box box = tile.box.value_or(Box{{-half, -half, 0}, {half, half, top / detail::rise_of(projection)}});
        return ref.mirror_x ? Box{{box.min.y, box.min.x, box.min.z}, {box.max.y, box.max.x, box.max.z}} : box;
    }

    [[nodiscard]] detail::TilePose pose_of(Cell cell, TileRef ref, const Face& face, Projection projection) const {
        const Transform place = place_of(geometry.corner(cell), ref, face);
        const Point offset = sort_offset_of(ref, face, place_of({}, ref, face));
        return {cell,
                &art->tiles[ref.index],
                {place.x, place.y, place.across * face.size.x, place.down * face.size.y},
                projection.unproject({static_cast<float>(place.x + offset.x), static_cast<float>(place.y + offset.y)}),
                box_of(ref, face, projection)};
    }

    [[nodiscard]] detail::GroundKey key_of(Cell cell) const {
        const detail::Turn turn = geometry.turn_of(cell);
        return {turn.line, turn.place};
    }

    [[nodiscard]] detail::GroundArea area_of(Cell cell, const Content& content) const {
        return {detail::Area{0, 0, geometry.width(), geometry.height()}.moved_by(geometry.corner(cell)),
                content.look.height != 0};
    }

    void follow_reloads(std::uint64_t reloads) {
        if (reloads == reloads_seen) return;
        if (art->is_stale()) {
            TileSet::Data fresh{.tiles = art->tiles, .size_classes = art->size_classes};
            fresh.make_faces();
            art = std::make_shared<const TileSet::Data>(std::move(fresh));
        }
        reloads_seen = reloads;
    }

    /// The cells near an area that a view shows as they were.
    [[nodiscard]] std::span<const Memory::Earlier> earlier_in(const View& view, Rect needed) {
        const detail::Area corners = corners_for(needed, true).back();
        const detail::Span lines = geometry.lines_with_corner_in(corners);
        const detail::Span top = geometry.places_with_corner_in(lines.first, corners);
        const detail::Span bottom = geometry.places_with_corner_in(lines.last, corners);
        // One place more, for the lines between that are shifted.
        return memory.shown_in(view, {lines.first, std::min(top.first, bottom.first) - 1},
                               {lines.last, std::max(top.last, bottom.last) + 1});
    }

    [[nodiscard]] float nearer_at(Cell cell) const {
        if (nearer_by_cell.empty()) return usually_nearer;
        const auto own = nearer_by_cell.find(detail::pair_key(cell.x, cell.y));
        return own != nearer_by_cell.end() ? own->second : usually_nearer;
    }

    /// Null if the tile shows nothing.
    [[nodiscard]] const Face* face_of(TileRef ref, Duration now) const {
        if (ref.index == 0 || ref.index >= art->tiles.size()) return nullptr;
        const std::size_t first = art->first_faces[ref.index];
        const std::size_t count = art->first_faces[ref.index + 1U] - first;
        if (count == 0) return nullptr;
        const Clip& clip = art->tiles[ref.index].clip;
        // A reload may have given the clip more frames.
        return &art->faces[first + (count > 1 ? std::min(clip.frame_at(now, clip.play()), count - 1) : 0)];
    }

    /// Calls `show(strip)` with the cells that may show, in the order of drawing.
    /// `earlier` takes the place of what those cells hold.
    template <class Show>
    void for_each_cell(Rect needed, std::span<const Memory::Earlier> earlier, const Show& show) const {
        if (art == nullptr) return;
        // Returns whether the last that it showed has this key.
        const auto show_earlier_up_to = [&](detail::GroundKey key) {
            bool is_last = false;
            for (; !earlier.empty() && earlier[0].key <= key; earlier = earlier.subspan(1)) {
                show(detail::CellStrip{
                    {earlier[0].key.row, earlier[0].key.column}, &earlier[0].value->tile, 1, &earlier[0].value->look});
                is_last = earlier[0].key == key;
            }
            return is_last;
        };
        cells.for_each(geometry, corners_for(needed), [&](detail::CellStrip strip) {
            const auto [line, start] = strip.first;
            for (; !earlier.empty() && earlier[0].key.row <= line && strip.filled != 0;
                 strip.filled &= strip.filled - 1) {
                const int at = std::countr_zero(strip.filled);
                if (!show_earlier_up_to({line, start + at}))
                    show(detail::CellStrip{strip.first, strip.tiles, 1U << at, strip.looks});
            }
            if (strip.filled != 0) show(strip);
        });
        show_earlier_up_to({INT_MAX, INT_MAX});
    }

    class Painter;
};

}  // namespace tierline
