#include "backends/gl_target.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

#include <EGL/eglext.h>

#include "backends/driver_leaks.hpp"

namespace tierline::test {
namespace {

GlRenderer make_gl_renderer(DeviceOptions options) {
    auto made = GlRenderer::make(eglGetProcAddress, options);
    if (!made) throw std::runtime_error(made.error().message);
    return std::move(*made);
}

Backend egl_backend(const char* name, GlProfile profile) {
    return {
        .name = name,
        .open = [=](Size size, DeviceOptions options) { return std::make_unique<GlTarget>(profile, size, options); },
        .runs_shaders = true};
}

}  // namespace

std::vector<Backend> egl_backends() {
    return {egl_backend("gl33", GlProfile::core), egl_backend("gles30", GlProfile::embedded)};
}

GLuint bind_new_framebuffer(Size size) {
    GLuint framebuffer = 0;
    GLuint pixels = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    return framebuffer;
}

GlContext::GlContext(GlProfile profile, Size size) {
    const bool embedded = profile == GlProfile::embedded;
    [[maybe_unused]] const DriverStart driver_start;
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    eglInitialize(display_, nullptr, nullptr);
    eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    std::vector<EGLint> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3};
    if (profile == GlProfile::compatibility) {
        version.push_back(EGL_CONTEXT_OPENGL_PROFILE_MASK);
        version.push_back(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    }
    version.push_back(EGL_NONE);
    context_ = eglCreateContext(display_, nullptr, nullptr, version.data());
    if (context_ == nullptr || eglMakeCurrent(display_, nullptr, nullptr, context_) == EGL_FALSE) {
        throw std::runtime_error("no surfaceless EGL context: these tests need Mesa");
    }
    bind_new_framebuffer(size);
}

GlContext::~GlContext() {
    eglMakeCurrent(display_, nullptr, nullptr, nullptr);
    eglDestroyContext(display_, context_);
}

GlTarget::GlTarget(GlProfile profile, Size size, DeviceOptions options)
    : profile_(profile), size_(size), context_(std::in_place, profile, size), renderer_(make_gl_renderer(options)) {}

Status GlTarget::render(const DrawList& list, const RenderOptions& options) {
    const Status status = renderer_.render(list, size_, options);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return status;
}

Bitmap GlTarget::read() {
    Bitmap bitmap{size_};
    for (int y = 0; y < size_.height; ++y) {
        glReadPixels(0, size_.height - 1 - y, size_.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &bitmap.at(0, y));
    }
    return bitmap;
}

void GlTarget::lose_device() {
    context_.reset();
    renderer_.device_reset();
    context_.emplace(profile_, size_);
}

TextureHandle GlTarget::games_texture(const Bitmap& bitmap) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.size().width, bitmap.size().height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.pixels().data());
    return name;
}

}  // namespace tierline::test
