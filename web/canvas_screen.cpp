#include "canvas_screen.hpp"

#include <emscripten/html5_webgl.h>

#include "backend.hpp"

namespace tierline::web {

CanvasScreen::CanvasScreen(const std::string& selector, bool on_cpu) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(selector.c_str(), &attributes);
    if (context == 0) throw std::runtime_error("the browser refuses a WebGL 2 context");
    emscripten_webgl_make_context_current(context);
    if (on_cpu) {
        cpu_.emplace();
    } else {
        // Nothing else draws here, and in WebGL some queries wait for the graphics processor.
        gl_ = app::value_of(GlRenderer::make(emscripten_webgl_get_proc_address, {.restore_gl_state = false}));
    }
}

void CanvasScreen::present(const DrawList& list, Size size, Color clear) {
    if (gl_) app::require_drawn(gl_->render(list, size, {.clear = clear}), app::Backend::gl);
    if (cpu_) {
        if (picture_.size() != size) picture_ = Bitmap{size};
        app::require_drawn(cpu_->render(list, Surface::of(picture_), {.clear = clear}), app::Backend::cpu);
        copy_picture();
    }
}

void CanvasScreen::copy_picture() {
    if (texture_ == 0) {
        glGenTextures(1, &texture_);
        glBindTexture(GL_TEXTURE_2D, texture_);
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    }
    const auto [width, height] = picture_.size();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture_.pixels().data());
    glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void CanvasScreen::lose_context() {
    if (gl_) gl_->device_reset();
    texture_ = framebuffer_ = 0;
}

}  // namespace tierline::web
