#include <bit>
#include <climits>

#include "scene/tiles/tile_layer_impl.hpp"

namespace tierline {
namespace {

/// A box that holds this one, as a family look shows it.
Box shown_box(const Box& box, const detail::FamilyTransform& look, Projection projection) {
    detail::Edges ground;
    for (const float x : {box.min.x, box.max.x}) {
        for (const float y : {box.min.y, box.max.y}) ground.add(on_ground(look.apply({x, y, 0}, projection)));
    }
    const float scale = look.screen.scale();
    return {{ground.left, ground.top, box.min.z * scale}, {ground.right, ground.bottom, box.max.z * scale}};
}

detail::Paint team_paint(Color tint, Filter filter) {
    return {tint, Blend::additive, filter, static_cast<std::uint32_t>(detail::MaterialUse::team)};
}

/// As `Canvas::place`, for a team mask.
void place_mask(Canvas& canvas, const Frame& mask, const Transform& place, const CellLook& look, Filter filter) {
    detail::DrawContext& context = detail::DrawContext::of(canvas);
    const detail::CurrentFrame current{mask};
    context.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { place_mask(again, art.frame, place, look, filter); },
        &*current);
    if (detail::is_blank(*current)) return;
    context.add_picture(detail::Cel{*current}, current->image, context.camera().to_pixel({place.x, place.y}),
                        detail::Axes{place.across, place.down}.scaled(context.zoom()),
                        team_paint(context.team_tint(look.team) * look.tint, filter));
}

}  // namespace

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
                const CellLook look = strip.looks != nullptr ? strip.looks[at] : CellLook{};
                if (layer_.sorts) begin_part(turn, kind, centre, look.height);
                if (draw_known({strip.first, strip.tiles, 1U << at, strip.looks}) != 0) place(kind, centre, look);
            }
            strip.filled &= strip.filled - 1;
            if (!layer_.sorts) strip.filled = draw_known(strip);
        }
    }

private:
    static std::uint32_t number_of(TileRef ref, std::size_t count) {
        const auto bits = std::bit_cast<std::uint32_t>(ref);
        return static_cast<std::uint32_t>((bits + (bits >> 28U) * 67) & (count - 1));
    }

    /// Draws cells up to the first whose kind has no pattern yet. Returns the bits of the rest.
    [[nodiscard]] unsigned draw_known(detail::CellStrip strip) {
        return strip.looks != nullptr ? draw_known<true>(strip) : draw_known<false>(strip);
    }
    template <bool HasLooks>
    [[nodiscard]] TIERLINE_NOINLINE unsigned draw_known(detail::CellStrip strip) {
        const std::span<const Kind> known = kinds_;
        const Point start = line_start_;
        const double step = step_;
        context_.add_patterns(HasLooks ? 32 : 16, [&](const auto& add) TIERLINE_INLINE_LAMBDA {
            for (; strip.filled != 0; strip.filled &= strip.filled - 1) {
                const int at = std::countr_zero(strip.filled);
                const Kind& kind = known[number_of(strip.tiles[at], known.size())];
                if (std::bit_cast<std::uint32_t>(kind.ref) != std::bit_cast<std::uint32_t>(strip.tiles[at]) ||
                    !kind.pattern)
                    return;
                const CellLook look = HasLooks ? strip.looks[at] : CellLook{};
                Point centre{start.x + (strip.first.place + at) * step + kind.place.x, start.y + kind.place.y};
                if constexpr (HasLooks) centre.y -= look.height * rise_;
                add(*kind.pattern, centre, look.tint);
                if (look.team != Color{} && kind.team_pattern)
                    add(*kind.team_pattern, centre, context_.team_tint(look.team) * look.tint);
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
        return filter >= Filter::mipmap ? detail::mipmap_with_edges : Filter::nearest;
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
        if (kind.pattern && !detail::is_blank(face.team)) {
            const detail::Axes own{kind.place.across * face.team_pixel.x, kind.place.down * face.team_pixel.y};
            kind.team_pattern = context_.pattern_of(*detail::CurrentFrame{face.team}, own.scaled(context_.zoom()),
                                                    team_paint(white, filter_for(face)));
            if (!kind.team_pattern) kind.pattern.reset();
        }
        if (!layer_.sorts) return;
        kind.box = layer_.box_of(ref, face, projection_);
        if (look_.screen != detail::Axes{}) kind.box = shown_box(kind.box, look_, projection_);
        kind.sort_offset = layer_.sort_offset_of(ref, face, kind.place);
    }

    TIERLINE_NOINLINE void begin_part(detail::Turn turn, const Kind& kind, Point at, float height) {
        Vec3 point = projection_.unproject(
            {static_cast<float>(at.x + kind.sort_offset.x), static_cast<float>(at.y + kind.sort_offset.y)});
        point.z = height;
        Box box = kind.box;
        if (height > 0 && !layer_.art->tiles[kind.ref.index].box) box.min.z -= height * look_.screen.scale();
        // Among terraces, a tile that does not reach above its cell is a floor. It sorts from the cell's top, so that
        // it lies under what stands on it. Its box stays where it is.
        if (layer_.lowest != layer_.highest && kind.box.max.z == 0 && !layer_.art->tiles[kind.ref.index].sort_point) {
            const double share = layer_.grid.shape == TileGrid::Shape::orthogonal ? 1 : 0.5;
            const Vec3 back = projection_.unproject({0, static_cast<float>(-share * layer_.geometry.height())});
            const Vec3 shown = look_.apply(back, projection_);
            point = point + back;
            box = {box.min - shown, box.max - shown};
        }
        const float nearer = layer_.nearer_at(layer_.geometry.cell_of(turn));
        canvas_.begin_part(context_.position() + look_.apply(point, projection_), box,
                           nearer != 0 ? nearer * look_.screen.scale() : 0);
    }

    TIERLINE_NOINLINE void place(const Kind& kind, Point at, const CellLook& look) {
        const Face& face = *kind.face;
        const auto with_pixel = [&](Vec2 pixel) {
            return Transform{at.x, at.y - look.height * rise_, kind.place.across * pixel.x, kind.place.down * pixel.y};
        };
        canvas_.place(face.frame, with_pixel(face.pixel), look.tint, layer_.options.blend, filter_for(face));
        if (look.team != Color{}) place_mask(canvas_, face.team, with_pixel(face.team_pixel), look, filter_for(face));
    }

    Impl& layer_;
    Canvas& canvas_;
    detail::DrawContext& context_;
    Projection projection_;
    float rise_ = detail::rise_of(projection_);
    detail::FamilyTransform look_;
    std::span<Kind> kinds_;
    int line_ = INT_MIN;
    Point line_start_;  ///< The corner of its cell at place 0.
    double step_ = 0;
};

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
    const Rect needed = layer.without_heights(canvas.needed_area(), canvas.projection());
    layer.for_each_cell(needed, layer.earlier_in(canvas.view(), needed),
                        [&](detail::CellStrip strip) { painter.draw(strip); });
}

}  // namespace tierline
