#include <tierline/scars.hpp>

#include "core/memory.hpp"
#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"
#include "scene/frame/instance_maker.hpp"
#include "scene/scars/scar_access.hpp"
#include "scene/scars/scar_pages.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {

struct ScarLayer::Impl {
    explicit Impl(std::size_t most_pages) : pages(most_pages) {}

    detail::ScarPages pages;
    detail::QuadMaker maker;
    DrawList list;  ///< Of the scar that is being added.
};

namespace detail {
namespace {

constexpr Status flat_layer = invalid("`layer` is scaled to nothing by its family look");

Status check_scar(const Scar& scar, Vec3 at) {
    if (scar.frame != nullptr && !(finite(scar.frame->pivot) && finite(scar.frame->scale)))
        return invalid("the frame's `pivot` or `scale` is not finite");
    return finite(at) ? check_look(scar.look) : invalid("`at` is not finite");
}

/// Where the projected origin lies in a layer's pages.
Point origin_in_pages(const Scene& scene, TaskId layer) {
    const Projected at = scene.projection().project(scene.position(layer).value_or(Vec3{}));
    return {-double{at.x}, -double{at.y}};
}

/// From the screen around a layer to its pages. Nothing if its family look flattens them.
std::optional<Axes> axes_of_pages(Scene& scene, TaskId layer) {
    const Axes inverse = World::of(scene).records.options(layer.slot).transform.screen.inverse();
    return finite(inverse.across) && finite(inverse.down) ? std::optional{inverse} : std::nullopt;
}

Area area_around(const Area& area, const Axes& axes) {
    Area all = Area::nothing();
    for (const double x : {area.left, area.right}) {
        for (const double y : {area.top, area.bottom}) all = all.joined(axes.apply(Point{x, y}));
    }
    return all;
}

/// Lists a scar's quads, as a draw would for a task at the origin of the style's camera.
void list_scar(const Scar& scar, const InstanceStyle& style, const Axes& to_pages, Projection projection,
               QuadMaker& maker) {
    QuadSink sink{Area{}.widened(HUGE_VAL), ListAccess::quads(maker.list())};
    const auto add = [&](const Cel& cel, const Image& image, Point at, Axes axes, Paint paint) {
        if (to_pages != Axes{}) to_pages.apply_about({}, at, axes);
        maker.add_picture(cel, image, at, axes, paint, sink);
    };
    if (scar.frame != nullptr && !is_blank(*scar.frame)) {
        const Cel cel{*scar.frame};
        const auto [at, axes] = place_of(cel, style, style.axes, style.camera.origin, 0);
        add(cel, scar.frame->image, at, axes, {scar.tint, style.blend, style.filter});
    } else if (scar.clip != nullptr && *scar.clip) {
        const ShownFrame shown = ShownFrame::at(*ClipAccess::data(*scar.clip), scar.elapsed, scar.play);
        const Instance instance = instance_of(shown, scar.look.heading.in_degrees() + heading_of_x(projection),
                                              word_of(scar.tint), word_of(scar.look.team));
        for_each_picture(instance, *shown.clip->table, style,
                         [&](Role /*role*/, const FrameTable::Part& part, Point at, const Axes& axes, Paint paint) {
                             add(part.cel, shown.clip->images[part.image], at, axes, paint);
                         });
    }
}

}  // namespace

Status ScarAccess::add(Scene& scene, Handle<ScarLayer> layer, const Scar& scar, Vec3 at) {
    if (const Status status = World::of(scene).can_change(layer); !status) return status;
    const std::optional<Axes> to_pages = axes_of_pages(scene, layer);
    if (!to_pages) return flat_layer;
    if (const Status status = check_scar(scar, at); !status) return status;
    ScarLayer::Impl& own = *scene.get(layer)->impl_;
    const OnExit let_go{[&] { own.list.clear(); }};
    const View view{.viewport = {0, 0, max_image_side, max_image_side}};
    const Viewing viewing{view, scene.projection(), {}};
    own.maker.begin(own.list, scene.assets(), viewing.clip);
    InstanceStyle style = style_of(scar.look, viewing, 1);
    if (const Hills& hills = World::of(scene).hills(); hills && hills.carries(at)) {
        at.z = hills.at(on_ground(at));
        style.family = hills.slope_at(on_ground(at), scene.projection());
    }
    const Projected point = scene.projection().project(at);
    const Point origin = origin_in_pages(scene, layer);
    style.camera.origin = {origin.x + point.x, origin.y + point.y};
    list_scar(scar, style, *to_pages, scene.projection(), own.maker);
    for (const Quad& quad : own.list.quads()) {
        if (!has_source(quad, own.list.textures())) return invalid("the frame's `source` lies outside its image");
        if (own.list.textures()[quad.texture]->bitmap.pixels().empty())
            return {Code::unsupported,
                    "the image is a target or a texture of the game's own, and has no pixels to read"};
    }
    return own.pages.paint(own.list, scene.assets());
}

Status ScarAccess::wipe(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area) {
    if (const Status status = World::of(scene).can_change(layer); !status) return status;
    if (area && (!finite(*area) || area->width < 0 || area->height < 0))
        return invalid("`area` is not finite, or has a negative side");
    ScarPages& pages = scene.get(layer)->impl_->pages;
    if (area) {
        const std::optional<Axes> to_pages = axes_of_pages(scene, layer);
        if (!to_pages) return flat_layer;
        const Area edges{area->x, area->y, double{area->x} + area->width, double{area->y} + area->height};
        pages.wipe(area_around(edges.moved_by(origin_in_pages(scene, layer)), *to_pages));
    } else {
        pages.wipe_all();
    }
    return {};
}

}  // namespace detail

ScarLayer::ScarLayer(std::size_t max_bytes) : impl_(std::make_unique<Impl>(max_bytes / page_bytes)) {}
ScarLayer::ScarLayer(ScarLayer&& other) noexcept = default;
ScarLayer& ScarLayer::operator=(ScarLayer&& other) noexcept = default;
ScarLayer::~ScarLayer() = default;

std::size_t ScarLayer::bytes() const {
    return impl_->pages.size() * page_bytes;
}

void ScarLayer::draw(Canvas& canvas) const {
    impl_->pages.draw(canvas);
}

Status add_scar(Scene& scene, Handle<ScarLayer> layer, const Frame& frame, Vec3 at, const Look& look, Color tint) {
    return detail::ScarAccess::add(scene, layer, {.frame = &frame, .look = look, .tint = tint}, at);
}

Status add_scar(Scene& scene, Handle<ScarLayer> layer, const Clip& clip, Vec3 at, const Look& look, Color tint) {
    return detail::ScarAccess::add(
        scene, layer, {.clip = &clip, .elapsed = detail::length_of_chain(clip), .look = look, .tint = tint}, at);
}

Status wipe_scars(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area) {
    return detail::ScarAccess::wipe(scene, layer, area);
}

}  // namespace tierline
