// The descriptors that several kinds of call take.

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

tl_color tl_rgb(uint32_t hex) {
    return to_c(Color::rgb(hex));
}

tl_placement tl_default_placement() {
    const Placement usual;
    tl_placement placement{};
    placement.tint = to_c(usual.tint);
    placement.parallax = to_c(usual.parallax);
    placement.takes_tint = usual.takes_tint;
    placement.zooms = usual.zooms;
    placement.pickable = usual.pickable;
    placement.cookie = cookie;
    return placement;
}

Placement c::from(const tl_placement* placement) {
    if (placement == nullptr) return {};
    const tl_placement& own = checked(placement);
    if (!std::in_range<std::int16_t>(own.sub)) refuse(Code::invalid, "`sub` is not from -32768 to 32767");
    return {.layer = from(own.layer),
            .at = from(own.at),
            .parent = from(own.parent),
            .follow = from(own.follow),
            .sub = static_cast<std::int16_t>(own.sub),
            .depth = own.depth,
            .box = optional_from(own.box),
            .tint = from(own.tint),
            .needs = from(own.needs),
            .parallax = from(own.parallax),
            .id = own.id != 0 ? std::optional<std::uint64_t>{own.id} : std::nullopt,
            .cover = choice_from(own.cover, CoverRole::shows_through, "cover"),
            .glows = own.glows,
            .age = time_from(own.age),
            .takes_tint = own.takes_tint,
            .zooms = own.zooms,
            .pickable = own.pickable,
            .material = copy_or_none(own.material)};
}

tl_look tl_default_look() {
    tl_look look{};
    look.scale = to_c(Look{}.scale);
    look.cookie = cookie;
    return look;
}

Look c::from(const tl_look* look) {
    if (look == nullptr) return {};
    return {from(checked(look).team), Angle::degrees(look->heading),
            from(look->scale),        Angle::degrees(look->rotation),
            from(look->offset),       look->altitude,
            from(look->shadow_layer), from(look->blend),
            from(look->filter)};
}

tl_shape_style tl_default_shape_style() {
    const ShapeStyle usual;
    return {to_c(usual.color), usual.filled,    usual.width,     usual.dash,
            usual.gap,         usual.on_ground, TL_BLEND_NORMAL, cookie};
}

ShapeStyle c::from(const tl_shape_style* style) {
    if (style == nullptr) return {};
    return {.color = from(checked(style).color),
            .filled = style->filled,
            .width = style->width,
            .dash = style->dash,
            .gap = style->gap,
            .on_ground = style->on_ground,
            .blend = from(style->blend)};
}

tl_flight tl_default_flight() {
    const Flight usual;
    return {usual.speed, usual.arc, usual.homing, usual.rotates, {}, cookie};
}

Flight c::from(const tl_flight* flight) {
    return flight != nullptr ? Flight{checked(flight).speed, flight->arc, flight->homing, flight->rotates} : Flight{};
}

tl_render_options tl_default_render_options() {
    return {};
}

RenderOptions c::from(const tl_render_options* options) {
    return {.clear = optional_from(options != nullptr ? options->clear : nullptr)};
}

tl_view tl_default_view() {
    const View usual;
    tl_view view{};
    view.zoom = usual.zoom;
    view.filter = to_c(usual.filter);
    view.between_ticks = usual.between_ticks;
    view.ambient = to_c(usual.ambient);
    view.silhouettes = usual.silhouettes;
    view.cookie = cookie;
    return view;
}

PinnedView c::from(const tl_view* view) {
    if (view == nullptr) refuse(Code::invalid, "the view is null");
    PinnedView own{{.viewport = from(checked(view).viewport),
                    .centre = {view->centre.x, view->centre.y},
                    .zoom = view->zoom,
                    .filter = from(view->filter).value_or(View{}.filter),
                    .between_ticks = view->between_ticks,
                    .fog_over = from(view->fog_over),
                    .ambient = from(view->ambient),
                    .light_over = from(view->light_over),
                    .silhouettes = view->silhouettes,
                    .material = copy_or_none(view->material),
                    .backdrop = from(view->backdrop)}};
    for (const tl_layer layer : span_from(view->hidden_layers, view->hidden_layers_count))
        own.layers.set(from(layer), false);
    if (view->fog.id != 0) own.own_fog = pin(view->fog);
    own.fog = own.own_fog.get();
    return own;
}
