// What a task or an overlay draws.

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

Canvas& lent(tl_canvas canvas) {
    return Loan<tl_canvas>::find(canvas);
}

}  // namespace

tl_picture_options tl_default_picture_options() {
    return {0, to_c(white), cookie};
}

tl_code tl_canvas_draw(tl_canvas canvas, tl_clip clip, const tl_picture_options* options, const tl_look* look) {
    return guarded([&] {
        const auto [elapsed, tint, mark] = or_default(options, tl_default_picture_options);
        lent(canvas).draw(peek(clip), time_from(elapsed), from(look), from(tint));
    });
}

tl_code tl_canvas_nine_patch(tl_canvas canvas, tl_clip clip, tl_insets border, tl_rect area) {
    return guarded([&] {
        lent(canvas).draw(NinePatch{first_frame(clip), {border.left, border.top, border.right, border.bottom}},
                          from(area));
    });
}

tl_code tl_canvas_text(tl_canvas canvas, tl_font font, const char* text, tl_vec2 corner, tl_color color) {
    return guarded([&] { lent(canvas).draw(peek(font).lay_out(text_from(text)), from(corner), from(color)); });
}

tl_code tl_canvas_fill(tl_canvas canvas, tl_rect area, tl_color color) {
    return guarded([&] { lent(canvas).fill(from(area), from(color)); });
}

tl_code tl_canvas_line(tl_canvas canvas, tl_vec2 start, tl_vec2 end, float width, tl_color color) {
    return guarded([&] { lent(canvas).line(from(start), from(end), width, from(color)); });
}

tl_code tl_canvas_circle(tl_canvas canvas, tl_vec2 centre, float radius, const tl_shape_style* style) {
    return guarded([&] { lent(canvas).circle(from(centre), radius, from(style)); });
}

tl_code tl_canvas_polygon(tl_canvas canvas, const tl_vec2* points, size_t points_count, const tl_shape_style* style) {
    return guarded([&] { lent(canvas).polygon(vector_from(points, points_count), from(style)); });
}

tl_code tl_canvas_path(tl_canvas canvas, const tl_vec2* points, size_t points_count, const tl_shape_style* style) {
    return guarded([&] { lent(canvas).path(vector_from(points, points_count), from(style)); });
}

tl_code tl_canvas_offset_of(tl_canvas canvas, tl_vec3 point, tl_vec2* out) {
    return give(out, [&] { return to_c(lent(canvas).offset_of(from(point))); });
}

tl_code tl_canvas_age(tl_canvas canvas, double* out) {
    return give(out, [&] { return to_c(lent(canvas).age()); });
}
