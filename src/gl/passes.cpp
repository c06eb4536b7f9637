#include "gl/passes.hpp"

#include <algorithm>

#include "core/memory.hpp"
#include "draw/device/device.hpp"

namespace tierline::detail::gl {

Status Passes::draw_for(const DrawList& list, PageCache& pages, Batcher& batcher, const GameState& state) {
    batcher_ = &batcher;
    state_ = &state;
    const OnExit end{[this] { give_back_framebuffer(); }};
    return pages.prepare(list).status;
}

void Passes::destroy_framebuffer() const {
    if (framebuffer_ != 0) gl_.delete_framebuffers(1, &framebuffer_);
}

TextureHandle Passes::create_target(Size size) {
    if (std::max(size.width, size.height) > max_side_) return 0;
    const TextureHandle texture = textures_.create(size, Filter::linear);
    attach(static_cast<Name>(texture));
    if (gl_.check_framebuffer_status(gl_draw_framebuffer) == gl_framebuffer_complete) return texture;
    textures_.destroy(texture);
    return 0;
}

std::optional<Status> Passes::draw_pass(TextureHandle target, Size size, const TargetPass& pass) {
    ++stats_.passes;
    attach(static_cast<Name>(target));
    state_->clear(pass.clear);
    pipeline_.bind(gl_, size, Pipeline::TopRow::first);
    return batcher_->draw(pass.list, ListAccess::expand(pass.list, quads_), size);
}

void Passes::attach(Name texture) {
    if (!games_framebuffer_) {
        games_framebuffer_ = gl_.name(gl_draw_framebuffer_binding);
        if (framebuffer_ == 0) gl_.gen_framebuffers(1, &framebuffer_);
        gl_.bind_framebuffer(gl_draw_framebuffer, framebuffer_);
    }
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, texture, 0);
}

void Passes::give_back_framebuffer() {
    if (!games_framebuffer_) return;
    // A texture that stays attached is not freed when it is deleted.
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, 0, 0);
    gl_.bind_framebuffer(gl_draw_framebuffer, *games_framebuffer_);
    games_framebuffer_.reset();
}

}  // namespace tierline::detail::gl
