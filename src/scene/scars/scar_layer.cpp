#include <tierline/scars.hpp>

#include "core/memory.hpp"
#include "draw/list/list_access.hpp"
#include "draw/materials/material_data.hpp"
#include "draw/reference/raster.hpp"
#include "scene/frame/draw_context.hpp"
#include "scene/scars/scar_access.hpp"
#include "scene/scars/scar_memory.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {

struct ScarLayer::Impl {
    explicit Impl(std::size_t most_pages) : pages(most_pages) {}

    detail::ScarPages pages;
    detail::ScarMemory memory;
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
        const auto [at, axes] = place_of(cel, style, style.axes, style.camera.origin, style.offset, 0);
        add(cel, scar.frame->image, at, axes, {scar.tint, style.blend, style.filter, style.material});
    } else if (scar.clip != nullptr && *scar.clip) {
        const ShownFrame shown = ShownFrame::at(*ClipAccess::data(*scar.clip), scar.elapsed, scar.play);
        const Instance instance =
            instance_of(shown, (scar.look.heading + scar.family.heading).in_degrees() + heading_of_x(projection),
                        word_of(scar.tint), word_of(team_under(scar.material, scar.look.team)));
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
    style.family = scar.family.screen;
    style.snaps = style.family != Axes{};
    style.material = own.list.use(scar.material);
    if (const Hills& hills = World::of(scene).hills(); hills && hills.carries(at)) {
        at.z = hills.at(on_ground(at));
        style.family = hills.slope_at(on_ground(at), scene.projection()).apply(style.family);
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
    return own.pages.paint(own.list, scene.assets(), own.memory.watch());
}

Status ScarAccess::wipe(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area) {
    if (const Status status = World::of(scene).can_change(layer); !status) return status;
    if (area && (!finite(*area) || area->width < 0 || area->height < 0))
        return invalid("`area` is not finite, or has a negative side");
    Area wiped = Area{}.widened(HUGE_VAL);
    if (area) {
        const std::optional<Axes> to_pages = axes_of_pages(scene, layer);
        if (!to_pages) return flat_layer;
        const Area edges{area->x, area->y, double{area->x} + area->width, double{area->y} + area->height};
        wiped = area_around(edges.moved_by(origin_in_pages(scene, layer)), *to_pages);
    }
    ScarLayer::Impl& own = *scene.get(layer)->impl_;
    own.pages.wipe(wiped, own.memory.watch());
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

std::vector<ScarPatch> ScarLayer::remembered(const Fog& fog) const {
    return impl_->memory.remembered(fog);
}

Status ScarLayer::set_remembered(const Fog& fog, std::span<const ScarPatch> patches) {
    if (!impl_->memory.is_bound()) return detail::invalid("the layer is not in a scene");
    for (const ScarPatch& patch : patches) {
        for (const int at : {patch.x, patch.y}) {
            if (at % ScarPatch::side != 0 || at < -max_distance || at > max_distance)
                return detail::invalid("a patch lies off its grid, or past `max_distance`");
        }
    }
    impl_->memory.set_remembered(fog, patches);
    return {};
}

void ScarLayer::note_birth(const detail::Birthday& birthday) {
    detail::World& world = detail::World::of(birthday.scene);
    impl_->memory.bind(world, birthday.task);
    std::erase_if(world.scar_layers, [&](TaskId layer) { return !birthday.scene.alive(layer); });
    world.scar_layers.push_back(birthday.task);
}

void ScarLayer::draw(Canvas& canvas) const {
    using detail::ScarPages;
    using detail::ScarPlane;
    const View& view = canvas.view();
    const detail::DrawContext& context = detail::DrawContext::of(canvas);
    // Under the mipmap filter, a page that is drawn small has a copy of its own, which cannot have the rim.
    const bool is_small = context.zoom() * context.transform().screen.scale() < detail::FrameCopies::least_scale;
    const bool reads_rim = view.filter == Filter::linear || (view.filter >= Filter::mipmap && !is_small);
    const auto draw_page = [&](ScarPages::Place place, const Image& image) {
        const Blend blend = place.plane == ScarPlane::stains ? Blend::multiply : Blend::normal;
        const int rim = reads_rim ? 0 : 1;
        const int side = ScarPages::side_with_rim - 2 * rim;
        canvas.place({image, {rim, rim, side, side}}, {1.0 * place.x() + rim, 1.0 * place.y() + rim}, white, blend,
                     reads_rim ? detail::inside_rim(view.filter) : view.filter);
    };
    const auto needed = ScarPages::Units::of(detail::Area::of(detail::Edges::of(canvas.needed_area())).widened(2));
    const std::span earlier = impl_->memory.pages_for(view, needed, impl_->pages, context.stage().world().assets());
    const auto draw_present = [&](ScarPages::Place place, const Image& image) {
        if (!std::ranges::binary_search(earlier, place, {}, &std::pair<ScarPages::Place, Image>::first))
            draw_page(place, image);
    };
    for (const ScarPlane plane : {ScarPlane::stains, ScarPlane::colors}) {
        impl_->pages.for_each_page(needed, plane, std::cref(draw_present));
        for (const auto& [place, image] : earlier) {
            if (place.plane == plane) draw_page(place, image);
        }
    }
}

Status add_scar(Scene& scene, Handle<ScarLayer> layer, const Frame& frame, Vec3 at, const Look& look, Color tint,
                const Material& material) {
    return detail::ScarAccess::add(
        scene, layer, {.frame = &*detail::CurrentFrame{frame}, .look = look, .tint = tint, .material = material}, at);
}

Status add_scar(Scene& scene, Handle<ScarLayer> layer, const Clip& clip, Vec3 at, const Look& look, Color tint,
                const Material& material) {
    return detail::ScarAccess::add(
        scene, layer,
        {.clip = &clip, .elapsed = detail::length_of_chain(clip), .look = look, .tint = tint, .material = material},
        at);
}

Status wipe_scars(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area) {
    return detail::ScarAccess::wipe(scene, layer, area);
}

}  // namespace tierline
