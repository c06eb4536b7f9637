#include <tierline/marks.hpp>

#include "core/memory.hpp"
#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"
#include "scene/frame/quad_maker.hpp"
#include "scene/marks/mark_access.hpp"
#include "scene/marks/mark_pages.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline {

struct MarkLayer::Impl {
    explicit Impl(std::size_t most_pages) : pages(most_pages) {}

    detail::MarkPages pages;
    detail::QuadMaker maker;
    DrawList list;  ///< Of the mark that is being added.
};

namespace detail {
namespace {

/// A sink of `QuadMaker` that takes all.
struct MarkSink {
    std::vector<Quad>& quads;
    Warp slope;
    Point pivot;

    void warp(Point& at, Axes& axes) const {
        if (slope.changes_screen()) warp_about(slope, pivot, at, axes);
    }
    [[nodiscard]] static bool wants(const Area& /*pixels*/) { return true; }
    Quad& add() { return quads.emplace_back(); }
};

bool is_sound_mark(const Mark& mark, Vec3 at) {
    const Look& look = mark.look;
    if (mark.frame != nullptr && !(finite(mark.frame->pivot) && finite(mark.frame->scale))) return false;
    return finite(at) && finite(look.scale) && finite(look.offset) && look.blend <= Blend::erase &&
           look.filter <= Filter::mipmap &&
           finite(Vec3{look.heading.in_degrees(), look.rotation.in_degrees(), look.altitude});
}

/// Where the projected origin lies in a layer's pages.
Point origin_in_pages(const Scene& scene, TaskId layer) {
    const Projected at = scene.projection().project(scene.position(layer).value_or(Vec3{}));
    return {-double{at.x}, -double{at.y}};
}

/// Lists a mark's quads, as the stage would for a task at `pixel`.
void list_mark(const Mark& mark, Point pixel, const Warp& slope, QuadMaker& maker) {
    MarkSink sink{ListAccess::quads(maker.list()), slope, pixel};
    const Look& look = mark.look;
    const auto add = [&](Role, const Cel& cel, double drop, Axes axes, Paint paint) {
        const Point origin = Rounding::of(cel, axes, paint).apply(pixel);
        maker.add_picture(cel, {origin.x + look.offset.x, origin.y + look.offset.y + drop}, axes, paint, sink);
    };
    if (mark.frame != nullptr) {
        add(Role::body, Cel{*mark.frame}, 0, maker.axes_of(look).scaled(mark.frame->scale),
            maker.paint(mark.tint, look.blend, look.filter));
    } else if (const ClipData* clip = ClipAccess::data(*mark.clip)) {
        const auto [shown, elapsed, play] = Playing{*clip, mark.elapsed, mark.play};
        maker.for_each_picture(*shown, maker.pose_of(*shown, elapsed, play, look.heading), look, mark.tint, add);
    }
}

}  // namespace

Status MarkAccess::add(Scene& scene, Handle<MarkLayer> layer, const Mark& mark, Vec3 at) {
    if (const Status status = SceneStore::of(scene).can_change(layer); !status) return status;
    if (!is_sound_mark(mark, at)) return Code::invalid;
    MarkLayer::Impl& own = *scene.get(layer)->impl_;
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
    list_mark(mark, {origin.x + point.x, origin.y + point.y}, slope, own.maker);
    for (const Quad& quad : own.list.quads()) {
        if (!has_source(quad, own.list.textures())) return Code::invalid;
        if (own.list.textures()[quad.texture]->bitmap.pixels().empty()) return Code::unsupported;
    }
    return own.pages.paint(own.list, scene.assets());
}

Status MarkAccess::wipe(Scene& scene, Handle<MarkLayer> layer, std::optional<Rect> area) {
    if (const Status status = SceneStore::of(scene).can_change(layer); !status) return status;
    if (area && (!finite(*area) || area->width < 0 || area->height < 0)) return Code::invalid;
    MarkPages& pages = scene.get(layer)->impl_->pages;
    if (area) {
        const Area edges{area->x, area->y, double{area->x} + area->width, double{area->y} + area->height};
        pages.wipe(edges.moved_by(origin_in_pages(scene, layer)));
    } else {
        pages.wipe_all();
    }
    return {};
}

}  // namespace detail

MarkLayer::MarkLayer(std::size_t max_bytes) : impl_(std::make_unique<Impl>(max_bytes / page_bytes)) {}
MarkLayer::MarkLayer(MarkLayer&& other) noexcept = default;
MarkLayer& MarkLayer::operator=(MarkLayer&& other) noexcept = default;
MarkLayer::~MarkLayer() = default;

std::size_t MarkLayer::bytes() const {
    return impl_->pages.size() * page_bytes;
}

void MarkLayer::draw(Canvas& canvas) const {
    impl_->pages.draw(canvas);
}

Status add_mark(Scene& scene, Handle<MarkLayer> layer, const Frame& frame, Vec3 at, const Look& look, Color tint) {
    return detail::MarkAccess::add(scene, layer, {.frame = &frame, .look = look, .tint = tint}, at);
}

Status add_mark(Scene& scene, Handle<MarkLayer> layer, const Clip& clip, Vec3 at, const Look& look, Color tint) {
    return detail::MarkAccess::add(
        scene, layer, {.clip = &clip, .elapsed = detail::length_of_chain(clip), .look = look, .tint = tint}, at);
}

Status wipe_marks(Scene& scene, Handle<MarkLayer> layer, std::optional<Rect> area) {
    return detail::MarkAccess::wipe(scene, layer, area);
}

}  // namespace tierline
