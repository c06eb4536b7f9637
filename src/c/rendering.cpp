// Draw lists, and the CPU and OpenGL renderers.

#include "c/callback.hpp"
#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

tl_code tl_draw_list_create(tl_draw_list* out) {
    return create(out, [] { return ListObject{}; });
}

tl_code tl_draw_list_destroy(tl_draw_list draw_list) {
    return destroy(draw_list);
}

tl_code tl_draw_list_clear(tl_draw_list draw_list) {
    return guarded([&] { in_use(draw_list)->clear(); });
}

tl_cpu_options tl_default_cpu_options() {
    return {CpuOptions{}.threads, cookie};
}

tl_code tl_cpu_renderer_create(const tl_cpu_options* options, tl_cpu_renderer* out) {
    return create(out, [&] {
        return value_of(CpuRenderer::make({.threads = or_default(options, tl_default_cpu_options).threads}));
    });
}

tl_code tl_cpu_renderer_destroy(tl_cpu_renderer renderer) {
    return destroy(renderer);
}

tl_code tl_cpu_renderer_render(tl_cpu_renderer renderer, tl_draw_list draw_list, void* pixels, tl_size size,
                               int32_t stride, tl_pixel_order order, const tl_render_options* options) {
    return guarded([&] {
        const Surface surface{pixels, from(size), stride, choice_from(order, PixelOrder::bgra, "order")};
        return peek(renderer).render(*in_use(draw_list), surface, from(options));
    });
}

tl_gl_options tl_default_gl_options() {
    return {DeviceOptions{}.restore_gl_state, cookie};
}

tl_code tl_gl_renderer_create(tl_gl_loader loader, const tl_gl_options* options, tl_gl_renderer* out) {
    Callback find{loader};
    return create(out, [&] {
        const GlLoader own{[shared = find.share()](const char* name) {
            return reinterpret_cast<GlLoader::Function>((*shared)(name));  // NOLINT(performance-no-int-to-ptr)
        }};
        const bool restores = or_default(options, tl_default_gl_options).restore_gl_state;
        return GlObject{value_of(GlRenderer::make(own, {.restore_gl_state = restores})), {}};
    });
}

tl_code tl_gl_renderer_destroy(tl_gl_renderer renderer) {
    return destroy(renderer);
}

tl_code tl_gl_renderer_render(tl_gl_renderer renderer, tl_draw_list draw_list, tl_size size,
                              const tl_render_options* options) {
    return guarded([&] { return in_use(renderer)->render(*in_use(draw_list), from(size), from(options)); });
}

tl_code tl_gl_renderer_compile(tl_gl_renderer renderer, tl_shader shader) {
    return guarded([&] { require(in_use(renderer)->compile(*pin(shader))); });
}

tl_code tl_gl_renderer_device_reset(tl_gl_renderer renderer) {
    return guarded([&] { in_use(renderer)->device_reset(); });
}
