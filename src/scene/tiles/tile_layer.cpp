#include <tierline/tile_layer.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "draw/list/quad_maker.hpp"
#include "scene/frame/draw_context.hpp"
#include "scene/tiles/tile_cells.hpp"
#include "scene/tiles/tile_layer_access.hpp"
#include "scene/world/ground_memory.hpp"

namespace tierline {

using detail::Point;

namespace {

constexpr Status far_cell{Code::limit, "a cell lies past `max_cell_distance`"};

bool within_limit(std::int64_t x, std::int64_t y) {
    return std::abs(x) <= max_cell_distance && std::abs(y) <= max_cell_distance;
}

std::uint64_t key_of_cell(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
}

/// A box that holds this one, as a family look shows it.
Box shown_box(const Box& box, const detail::FamilyTransform& look, Projection projection) {
    detail::Edges ground;
    for (const float x : {box.min.x, box.max.x}) {
        for (const float y : {box.min.y, box.max.y}) ground.add(on_ground(look.apply({x, y, 0}, projection)));
    }
    const float scale = look.screen.scale();
    return {{ground.left, ground.top, box.min.z * scale}, {ground.right, ground.bottom, box.max.z * scale}};
}

/// Where a picture's own x and y axes point.
Transform flipped_axes(TileRef ref, bool hexagonal) {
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

}  // namespace

struct TileLayer::Impl {
    using Memory = detail::GroundMemory<TileRef>;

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
    float usually_nearer = 0;
    std::unordered_map<std::uint64_t, float> nearer_by_cell;

    using Face = TileSet::Data::Face;

    /// A tile with its flips, as one draw shows it.
    struct Kind {
        TileRef ref{};
        const Face* face = nullptr;
        Transform place{};  ///< From the corner of its cell.
        std::optional<detail::DrawContext::Pattern> pattern{};
        Point sort_offset{};
        Box box{};
    };
    std::vector<Kind> kinds;  ///< A cache for `Painter`. Its size is a power of two.
    std::vector<std::uint32_t> used_kinds;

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
        Transform place = flipped_axes(ref, grid.shape == TileGrid::Shape::hexagonal);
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

    [[nodiscard]] detail::Area area_of(Cell cell) const {
        return detail::Area{0, 0, geometry.width(), geometry.height()}.moved_by(geometry.corner(cell));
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
        const auto own = nearer_by_cell.find(key_of_cell(cell));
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
                show(detail::CellStrip{{earlier[0].key.row, earlier[0].key.column}, earlier[0].value, 1});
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
                    show(detail::CellStrip{strip.first, strip.tiles, 1U << at});
            }
            if (strip.filled != 0) show(strip);
        });
        show_earlier_up_to({INT_MAX, INT_MAX});
    }

    class Painter;
};

/// Draws a layer's cells in one view. It works each kind of tile out once.
class TileLayer::Impl::Painter {
public:
    Painter(Impl& layer, Canvas& canvas)
        : layer_(layer),
          canvas_(canvas),
          context_(detail::DrawContext::of(canvas)),
          projection_(canvas.projection()),
          look_{context_.transform().screen},
          kinds_(layer.kinds) {
        for (const std::uint32_t used : layer.used_kinds) kinds_[used] = {};
        layer.used_kinds.clear();
    }

    void draw(detail::CellStrip strip) {
        if (strip.first.line != line_) begin_line(strip.first.line);
        for (strip.filled = layer_.sorts ? strip.filled : draw_known(strip); strip.filled != 0;) {
            const int at = std::countr_zero(strip.filled);
            const TileRef ref = strip.tiles[at];
            const std::uint32_t number = number_of(ref, kinds_.size());
            const Kind& kind = kinds_[number];
            if (kind.ref != ref && ref.index != 0) prepare(number, ref);
            if (kind.face != nullptr && ref.index != 0) {
                const detail::Turn turn{line_, strip.first.place + at};
                const Point centre{line_start_.x + turn.place * step_ + kind.place.x, line_start_.y + kind.place.y};
                if (layer_.sorts) begin_part(turn, kind, centre);
                if (draw_known({strip.first, strip.tiles, 1U << at}) != 0) place(kind, centre);
            }
            strip.filled &= strip.filled - 1;
            if (!layer_.sorts) strip.filled = draw_known(strip);
        }
    }

private:
    static std::uint32_t number_of(TileRef ref, std::size_t kinds) {
        const auto bits = std::bit_cast<std::uint32_t>(ref);
        return static_cast<std::uint32_t>((bits + (bits >> 28U) * 67) & (kinds - 1));
    }

    /// Draws cells up to the first whose kind has no pattern yet. Returns the bits of the rest.
    [[nodiscard]] unsigned draw_known(detail::CellStrip strip) {
        const std::span<const Kind> kinds = kinds_;
        const Point start = line_start_;
        const double step = step_;
        context_.add_patterns(16, [&](const auto& add) TIERLINE_INLINE_LAMBDA {
            for (; strip.filled != 0; strip.filled &= strip.filled - 1) {
                const int at = std::countr_zero(strip.filled);
                const Kind& kind = kinds[number_of(strip.tiles[at], kinds.size())];
                if (std::bit_cast<std::uint32_t>(kind.ref) != std::bit_cast<std::uint32_t>(strip.tiles[at]) ||
                    !kind.pattern)
                    return;
                add(*kind.pattern, {start.x + (strip.first.place + at) * step + kind.place.x, start.y + kind.place.y});
            }
        });
        return strip.filled;
    }

    TIERLINE_NOINLINE void begin_line(int line) {
        line_ = line;
        line_start_ = layer_.geometry.corner(layer_.geometry.cell_of({line, 0}));
        step_ = layer_.geometry.corner(layer_.geometry.cell_of({line, 1})).x - line_start_.x;
    }

    [[nodiscard]] Filter filter_for(const Face& face) const {
        // Diamonds and hexagons meet along clear pixels, which smoothing would turn into seams. Among tall tiles, those
        // that fill their cell and stand little higher are floors.
        const Filter filter = context_.viewing().view->filter;
        const bool is_floor = face.size.x >= layer_.geometry.width() && face.size.y <= 1.5 * layer_.geometry.height();
        if (layer_.grid.shape == TileGrid::Shape::orthogonal || (layer_.options.tall && !is_floor)) return filter;
        return filter == Filter::mipmap ? detail::mipmap_with_edges : Filter::nearest;
    }

    TIERLINE_NOINLINE void prepare(std::uint32_t number, TileRef ref) {
        if (kinds_[number].ref.index == 0) layer_.used_kinds.push_back(number);
        Kind& kind = kinds_[number] = {ref, layer_.face_of(ref, canvas_.now())};
        if (kind.face == nullptr) return;
        const Face& face = *kind.face;
        kind.place = layer_.place_of({}, ref, face);
        const detail::Axes axes{kind.place.across * face.pixel.x, kind.place.down * face.pixel.y};
        kind.pattern = context_.pattern_of(*detail::CurrentFrame{face.frame}, axes.scaled(context_.zoom()),
                                           {white, layer_.options.blend, filter_for(face)});
        if (!layer_.sorts) return;
        kind.box = layer_.box_of(ref, face, projection_);
        if (look_.screen != detail::Axes{}) kind.box = shown_box(kind.box, look_, projection_);
        kind.sort_offset = layer_.sort_offset_of(ref, face, kind.place);
    }

    TIERLINE_NOINLINE void begin_part(detail::Turn turn, const Kind& kind, Point at) {
        const Vec3 point = projection_.unproject(
            {static_cast<float>(at.x + kind.sort_offset.x), static_cast<float>(at.y + kind.sort_offset.y)});
        const float nearer = layer_.nearer_at(layer_.geometry.cell_of(turn));
        canvas_.begin_part(context_.position() + look_.apply(point, projection_), kind.box,
                           nearer != 0 ? nearer * look_.screen.scale() : 0);
    }

    TIERLINE_NOINLINE void place(const Kind& kind, Point at) {
        const Face& face = *kind.face;
        canvas_.place(face.frame, {at.x, at.y, kind.place.across * face.pixel.x, kind.place.down * face.pixel.y}, white,
                      layer_.options.blend, filter_for(face));
    }

    Impl& layer_;
    Canvas& canvas_;
    detail::DrawContext& context_;
    Projection projection_;
    detail::FamilyTransform look_;
    std::span<Kind> kinds_;
    int line_ = INT_MIN;
    Point line_start_;  ///< The corner of its cell at place 0.
    double step_ = 0;
};

TileLayer::TileLayer(const TileGrid& grid, TileSet tiles, const TileLayerOptions& options)
    : impl_(std::make_unique<Impl>(grid, std::move(tiles), options)) {}
TileLayer::TileLayer(TileLayer&& other) noexcept = default;
TileLayer& TileLayer::operator=(TileLayer&& other) noexcept = default;
TileLayer::~TileLayer() = default;

Status TileLayer::set(Cell cell, TileRef tile) {
    return set_block({cell.x, cell.y, 1, 1}, {&tile, 1});
}

Status TileLayer::set_block(IntRect block, std::span<const TileRef> tiles) {
    if (block.width < 0 || block.height < 0 ||
        std::cmp_not_equal(std::int64_t{block.width} * block.height, tiles.size())) {
        return {Code::invalid, "`tiles` does not have one value for each cell of `block`"};
    }
    if (tiles.empty()) return {};
    if (!within_limit(block.x, block.y) ||
        !within_limit(std::int64_t{block.x} + block.width - 1, std::int64_t{block.y} + block.height - 1)) {
        return far_cell;
    }
    const bool is_noted = impl_->memory.begin_change();
    auto next = tiles.begin();
    for (int y = block.y; (is_noted || !impl_->nearer_by_cell.empty()) && y < block.y + block.height; ++y) {
        for (int x = block.x; x < block.x + block.width; ++x, ++next) {
            if (const TileRef old = is_noted ? at({x, y}) : *next; old != *next)
                impl_->memory.note(impl_->key_of({x, y}), impl_->area_of({x, y}), [old] { return old; });
            // The tile that lay here was flat, and the new one may stand.
            if (impl_->nearer_at({x, y}) < impl_->usually_nearer) impl_->nearer_by_cell.erase(key_of_cell({x, y}));
        }
    }
    impl_->cells.set(impl_->geometry, block, tiles);
    return {};
}

TileRef TileLayer::at(Cell cell) const {
    return within_limit(cell.x, cell.y) ? impl_->cells.at(impl_->geometry.turn_of(cell)) : TileRef{};
}

TileRef TileLayer::at(Cell cell, const Fog& fog) const {
    TileRef tile = at(cell);
    if (within_limit(cell.x, cell.y))
        impl_->memory.for_each_remembered(
            fog, [&](detail::GroundKey /*key*/, TileRef seen) { tile = seen; }, impl_->key_of(cell),
            impl_->key_of(cell));
    return tile;
}

std::vector<RememberedTile> TileLayer::remembered(const Fog& fog) const {
    std::vector<RememberedTile> all;
    impl_->memory.for_each_remembered(fog, [&](detail::GroundKey key, TileRef seen) {
        const Cell cell = impl_->geometry.cell_of({key.row, key.column});
        if (seen != at(cell)) all.push_back({cell, seen});
    });
    return all;
}

Status TileLayer::set_remembered(const Fog& fog, std::span<const RememberedTile> tiles) {
    if (!impl_->memory.is_bound()) return {Code::invalid, "the layer is not in a scene"};
    if (!std::ranges::all_of(tiles, [](const RememberedTile& one) { return within_limit(one.cell.x, one.cell.y); }))
        return far_cell;
    impl_->memory.forget(fog);
    for (const auto& [cell, tile] : tiles) impl_->memory.remember(fog, impl_->key_of(cell), impl_->area_of(cell), tile);
    return {};
}

void TileLayer::note_birth(const detail::Birthday& birthday) {
    impl_->memory.bind(detail::World::of(birthday.scene), birthday.task);
}

const TileGrid& TileLayer::grid() const {
    return impl_->grid;
}

const TileSet& TileLayer::tiles() const {
    return impl_->tiles;
}

void TileLayer::draw(Canvas& canvas) const {
    Impl& layer = *impl_;
    if (!layer.art) return;
    const detail::DrawContext& context = detail::DrawContext::of(canvas);
    detail::World& world = context.stage().world();
    // The layer may be a member of a game's task, which the scene did not tell it about.
    if (!layer.memory.is_bound()) layer.memory.bind(world, world.slots().id(context.slot()));
    layer.follow_reloads(detail::AssetsAccess::data(world.assets()).reloads);

    if (layer.kinds.empty()) {
        layer.used_kinds.reserve(std::bit_ceil(std::clamp<std::size_t>(4 * layer.art->tiles.size(), 16, 512)));
        layer.kinds.resize(std::bit_floor(layer.used_kinds.capacity()));
    }
    Impl::Painter painter{layer, canvas};
    const Rect needed = canvas.needed_area();
    layer.for_each_cell(needed, layer.earlier_in(canvas.view(), needed),
                        [&](detail::CellStrip strip) { painter.draw(strip); });
}

void detail::TileLayerAccess::for_each_tile(const TileLayer& layer, Projection projection,
                                            const std::function<void(const TilePose&)>& visit) {
    constexpr float far_out = 0x1p42F;
    const TileLayer::Impl& own = *layer.impl_;
    own.for_each_cell({-far_out, -far_out, 2 * far_out, 2 * far_out}, {}, [&](detail::CellStrip strip) {
        for (; strip.filled != 0; strip.filled &= strip.filled - 1) {
            const int at = std::countr_zero(strip.filled);
            const Cell cell = own.geometry.cell_of({strip.first.line, strip.first.place + at});
            if (const auto* face = own.face_of(strip.tiles[at], {}))
                visit(own.pose_of(cell, strip.tiles[at], *face, projection));
        }
    });
}

void detail::TileLayerAccess::sort_tiles(TileLayer& layer, float nearer) {
    layer.impl_->sorts = true;
    layer.impl_->usually_nearer = nearer;
}

void detail::TileLayerAccess::set_nearer(TileLayer& layer, Cell cell, float nearer) {
    if (nearer != layer.impl_->nearer_at(cell)) layer.impl_->nearer_by_cell[key_of_cell(cell)] = nearer;
}

}  // namespace tierline
