#include <tierline/scars.hpp>

#include "core/memory.hpp"
#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"
#include "scene/frame/quad_maker.hpp"
#include "scene/scars/scar_access.hpp"
#include "scene/scars/scar_pages.hpp"
#include "scene/store/scene_store.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline {

struct ScarLayer::Impl {
    explicit Impl(std::size_t most_pages) : pages(most_pages) {}

    detail::ScarPages pages;
    detail::QuadMaker maker;
    DrawList list;  ///< Of the scar that is being added.
};

namespace detail {
namespace {

/// A sink of `QuadMaker` that takes all.
struct ScarSink {
    std::vector<Quad>& quads;
    Warp slope;
    Point pivot;
    Warp to_pages;  ///< Undoes the layer's family look.

    void warp(Point& at, Axes& axes) const {
        if (slope.changes_screen()) warp_about(slope, pivot, at, axes);
        if (to_pages.changes_screen()) warp_about(to_pages, {}, at, axes);
    }
    [[nodiscard]] static bool wants(const Area& /*pixels*/) { return true; }
    Quad& add() { return quads.emplace_back(); }
};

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
std::optional<Warp> warp_to_pages(Scene& scene, TaskId layer) {
    const Warp inverse = SceneStore::of(scene).warp_of(layer.slot).inverse();
    return finite(inverse.across) && finite(inverse.down) ? std::optional{inverse} : std::nullopt;
}

Area area_around(const Area& area, const Warp& warp) {
    Area all = Area::nothing();
    for (const double x : {area.left, area.right}) {
        for (const double y : {area.top, area.bottom}) all = all.joined(warp.apply(Point{x, y}));
    }
    return all;
}

/// Lists a scar's quads, as the stage would for a task at the sink's pivot.
void list_scar(const Scar& scar, ScarSink sink, QuadMaker& maker) {
    const Look& look = scar.look;
    const auto add = [&](Role, const Cel& cel, double drop, Axes axes, Paint paint) {
        const Point origin = Rounding::of(cel, axes, paint).apply(sink.pivot);
        maker.add_picture(cel, {origin.x + look.offset.x, origin.y + look.offset.y + drop}, axes, paint, sink);
    };
    if (scar.frame != nullptr) {
        add(Role::body, Cel{*scar.frame}, 0, maker.axes_of(look).scaled(scar.frame->scale),
            maker.paint(scar.tint, look.blend, look.filter));
    } else if (const ClipData* clip = ClipAccess::data(*scar.clip)) {
        const auto [shown, elapsed, play] = Playing{*clip, scar.elapsed, scar.play};
        maker.for_each_picture(*shown, maker.pose_of(*shown, elapsed, play, look.heading), look, scar.tint, add);
    }
}

}  // namespace

Status ScarAccess::add(Scene& scene, Handle<ScarLayer> layer, const Scar& scar, Vec3 at) {
    if (const Status status = SceneStore::of(scene).can_change(layer); !status) return status;
    const std::optional<Warp> to_pages = warp_to_pages(scene, layer);
    if (!to_pages) return flat_layer;
    if (const Status status = check_scar(scar, at); !status) return status;
    ScarLayer::Impl& own = *scene.get(layer)->impl_;
    const OnExit let_go{[&] { own.list.clear(); }};
    const View view{.viewport = {0, 0, max_image_side, max_image_side}};
    own.maker.begin({view, scene.projection(), {}}, own.list, scene.assets());
    Warp slope;
    if (const Hills& hills = SceneStore::of(scene).hills(); hills && hills.carries(at)) {
        at.z = hills.at(on_ground(at));
        slope = hills.slope_at(on_ground(at), scene.projection());
    }
    const Projected point = scene.projection().project(at);
    const Point origin = origin_in_pages(scene, layer);
    list_scar(scar, {ListAccess::quads(own.list), slope, {origin.x + point.x, origin.y + point.y}, *to_pages},
              own.maker);
    for (const Quad& quad : own.list.quads()) {
        if (!has_source(quad, own.list.textures())) return invalid("the frame's `source` lies outside its image");
        if (own.list.textures()[quad.texture]->bitmap.pixels().empty())
            return {Code::unsupported,
                    "the image is a target or a texture of the game's own, and has no pixels to read"};
    }
    return own.pages.paint(own.list, scene.assets());
}

Status ScarAccess::wipe(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area) {
    if (const Status status = SceneStore::of(scene).can_change(layer); !status) return status;
    if (area && (!finite(*area) || area->width < 0 || area->height < 0))
        return invalid("`area` is not finite, or has a negative side");
    ScarPages& pages = scene.get(layer)->impl_->pages;
    if (area) {
        const std::optional<Warp> to_pages = warp_to_pages(scene, layer);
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
