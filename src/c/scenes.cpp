// Scenes, their time and their views.

#include "c/callback.hpp"
#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

template <class Change>
tl_code change_view(tl_view* view, const Change& change) noexcept {
    return guarded([&] {
        PinnedView own = from(view);
        change(own);
        view->centre = to_c(own.centre);
        view->zoom = own.zoom;
    });
}

tl_layer checked_layer(Layer layer, const char* name) {
    const Status status = layer.status();
    if (!status) refuse(status.code(), std::string{status.message()} + ": \"" + name + '"');
    return {layer.number};
}

}  // namespace

tl_code tl_view_zoom_about(tl_view* view, tl_vec2 pixel, float zoom) {
    return change_view(view, [&](View& own) { own.zoom_about(pixel_from(pixel), zoom); });
}

tl_code tl_view_fit(tl_view* view, tl_rect area) {
    return change_view(view, [&](View& own) { own.fit(from(area)); });
}

tl_code tl_view_keep_within(tl_view* view, tl_rect area) {
    return change_view(view, [&](View& own) { own.keep_within(from(area)); });
}

tl_code tl_view_snap(tl_view* view) {
    return change_view(view, [](View& own) { own.snap(); });
}

tl_scene_options tl_default_scene_options() {
    return {};
}

tl_code tl_scene_create(tl_assets assets, const tl_scene_options* options, tl_scene* out) {
    return create(out, [&] {
        const float ratio = or_default(options, tl_default_scene_options).isometric;
        if (!std::isfinite(ratio) || ratio < 0) refuse(Code::invalid, "`isometric` is negative or not finite");
        return std::make_shared<SceneObject>(pin(assets), Projection::isometric(ratio));
    });
}

tl_code tl_scene_destroy(tl_scene scene) {
    return destroy(scene);
}

tl_code tl_scene_add_layer(tl_scene scene, const char* name, tl_sort sort, tl_layer* out) {
    return give(out, [&] {
        return checked_layer(pin(scene)->add_layer(text_from(name), choice_from(sort, Sort::by_box, "sort")), name);
    });
}

tl_code tl_scene_find_layer(tl_scene scene, const char* name, tl_layer* out) {
    return give(out, [&] { return checked_layer(pin(scene)->find_layer(text_from(name)), name); });
}

tl_code tl_scene_update(tl_scene scene, double dt) {
    return guarded([&] { return pin(scene)->update(time_from(dt)); });
}

tl_code tl_scene_draw(tl_scene scene, const tl_view* view, tl_draw_list draw_list) {
    return guarded([&] { return pin(scene)->draw(from(view), *in_use(draw_list)); });
}

tl_code tl_scene_draw_overlay(tl_scene scene, tl_int_rect area, tl_draw_list draw_list, tl_paint paint) {
    const Callback painter{paint};
    return guarded([&] {
        return pin(scene)->draw_overlay(from(area), *in_use(draw_list),
                                        [&](Canvas& canvas) { painter(Loan<tl_canvas>{canvas}.handle()); });
    });
}

tl_code tl_scene_now(tl_scene scene, double* out) {
    return give(out, [&] { return to_c(pin(scene)->now()); });
}

tl_code tl_scene_size(tl_scene scene, uint32_t* out) {
    return give(out, [&] { return static_cast<std::uint32_t>(pin(scene)->size()); });
}

tl_code tl_scene_clear(tl_scene scene) {
    return guarded([&] { return pin(scene)->clear(); });
}

tl_code tl_scene_set_heights(tl_scene scene, tl_vec2 corner, float cell_size, tl_size points, const float* z,
                             size_t z_count) {
    return guarded([&] {
        const std::span heights = span_from(z, z_count);
        return pin(scene)->set_heights({from(corner), cell_size, from(points), {heights.begin(), heights.end()}});
    });
}

tl_code tl_scene_height_at(tl_scene scene, tl_vec2 point, float* out) {
    return give(out, [&] { return peek(scene).height_at(from(point)); });
}

tl_code tl_scene_project(tl_scene scene, tl_vec3 point, tl_vec2* out) {
    return give(out, [&] { return to_c(peek(scene).projection().project(from(point))); });
}

tl_code tl_scene_to_world(tl_scene scene, const tl_view* view, tl_vec2 pixel, tl_vec3* out) {
    return give(out, [&] { return to_c(pin(scene)->to_world(from(view), pixel_from(pixel))); });
}

tl_code tl_scene_to_pixel(tl_scene scene, const tl_view* view, tl_vec3 point, tl_vec2* out) {
    return give(out, [&] { return to_c(pin(scene)->to_pixel(from(view), from(point))); });
}

tl_code tl_scene_pick(tl_scene scene, const tl_view* view, tl_vec2 pixel, tl_task* out) {
    return give(out, [&] { return to_c(pin(scene)->pick(from(view), pixel_from(pixel))); });
}

tl_code tl_scene_pick_all(tl_scene scene, const tl_view* view, tl_int_rect area, const tl_task** out,
                          size_t* out_count) {
    return give_items(out, out_count, [&] { return to_c(pin(scene)->pick_all(from(view), from(area))); });
}

tl_code tl_scene_explain(tl_scene scene, tl_task a, tl_task b, const char** out) {
    return give_text(out, [&] { return pin(scene)->explain(from(a), from(b)).text; });
}

tl_code tl_fixed_step_create(double tick, tl_fixed_step* out) {
    return create(out, [&] { return FixedStep{time_from(tick)}; });
}

tl_code tl_fixed_step_destroy(tl_fixed_step step) {
    return destroy(step);
}

tl_code tl_fixed_step_advance(tl_fixed_step step, double elapsed, int32_t* out) {
    return give(out, [&] { return peek(step).advance(time_from(elapsed)); });
}

tl_code tl_fixed_step_between_ticks(tl_fixed_step step, float* out) {
    return give(out, [&] { return peek(step).between_ticks(); });
}
