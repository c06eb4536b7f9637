#include "gl/context.hpp"

#include <algorithm>
#include <utility>

#include "draw/device/device.hpp"
#include "draw/list/walker.hpp"
#include "gl/upload_state.hpp"

namespace tierline::detail::gl {
namespace {

std::array<int, 2> max_viewport_of(const Api& gl) {
    std::array<int, 2> sides{};
    gl.get_integerv(gl_max_viewport_dims, sides.data());
    return sides;
}

}  // namespace

Result<std::unique_ptr<Context>> Context::make(const GlLoader& loader, const DeviceOptions& options) {
    const Result<Api> gl = Api::load(loader);
    if (!gl) return gl.error();
    const GameState game_state{*gl, {}, Leave::as_found, {}};
    auto context = std::make_unique<Context>(*gl, options);
    for (const Program::Kind kind : {Program::Kind::quads, Program::Kind::sprites}) {
        if (const Result<void> compiled = context->pipeline_.compile({kind}); !compiled)
            return Error{Code::unsupported, "the OpenGL driver refuses a shader: " + compiled.error().message};
    }
    return context;
}

Context::Context(Api gl, const DeviceOptions& options)
    : gl_(std::move(gl)),
      leave_(options.restore_gl_state ? Leave::as_found : Leave::as_new),
      max_viewport_(max_viewport_of(gl_)),
      preparer_(*FramePreparer::make(
          {.runs_shaders = true,
           .max_texture_side = lower_limit(options.max_texture_side, gl_.integer(gl_max_texture_size)),
           .max_target_side = std::ranges::min(max_viewport_)})) {}

Context::~Context() {
    if (lost_) return;
    if (framebuffer_ != 0) gl_.delete_framebuffers(1, &framebuffer_);
    textures_.destroy_all();
    bypass_.destroy();
    pipeline_.destroy();
}

Result<void> Context::compile(const Shader& shader) {
    const GameState game_state{gl_, {}, Leave::as_found, {}};
    return pipeline_.compile({Program::Kind::materials, shader});
}

Status Context::render(const DrawList& list, Size target, const RenderOptions& options) {
    stats_ = {};
    if (target.width > max_viewport_[0] || target.height > max_viewport_[1])
        return {Code::limit, "`target` is larger than OpenGL's largest viewport"};
    if (!std::exchange(is_complete_, false)) {
        textures_.destroy_all();
        preparer_.reset();
    }
    const PreparedFrame& frame = preparer_.prepare(list, target, options);
    for (const TextureId texture : frame.dead_textures) textures_.destroy(texture);
    pipeline_.drop_dead_programs();

    Status status = frame.status;
    bool needs_set_up = !frame.new_textures.empty() || !frame.uploads.empty() || frame.passes[0].target != 0;
    is_complete_ = !needs_set_up;
    for (const PreparedPass& pass : frame.passes) {
        if (pass.target != 0) continue;
        // Setting up waits for the first pass that draws, so that both need the game's state only once.
        const bool draws = pass.clear || !pass.ranges.empty();
        if (draws || (needs_set_up && pass.marker == nullptr)) {
            const GameState game_state{gl_, draw_settings_, leave_, target};
            if (std::exchange(needs_set_up, false)) note_failure(status, set_up(frame, game_state));
            if (draws) note_failure(status, draw_on_surface(frame, pass, game_state));
        }
        if (pass.marker != nullptr) options.on_marker(*pass.marker);
    }
    return status;
}

Status Context::set_up(const PreparedFrame& frame, const GameState& state) {
    {
        const UploadState upload_state{gl_, upload_settings_, leave_};
        textures_.update(frame, stats_);
    }
    pipeline_.load(frame.instances);
    const Status status = frame.passes[0].target != 0 ? draw_targets(frame, state) : Status{};
    is_complete_ = status != Code::limit;
    return status;
}

Status Context::draw_targets(const PreparedFrame& frame, const GameState& state) {
    const auto attach = [this](Name texture) {
        gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, texture, 0);
    };
    const Name games = gl_.name(gl_draw_framebuffer_binding);
    if (framebuffer_ == 0) gl_.gen_framebuffers(1, &framebuffer_);
    gl_.bind_framebuffer(gl_draw_framebuffer, framebuffer_);
    const OnExit give_back{[&] {
        // A texture that stays attached is not freed when it is deleted.
        attach(0);
        gl_.bind_framebuffer(gl_draw_framebuffer, games);
    }};
    Status status;
    for (const PreparedPass& pass : frame.passes) {
        if (pass.target == 0) break;
        attach(textures_[pass.target]);
        const bool is_new = std::ranges::count(frame.new_textures, pass.target, &NewTexture::id) != 0;
        const bool is_usable = !is_new || gl_.check_framebuffer_status(gl_draw_framebuffer) == gl_framebuffer_complete;
        note_failure(status, is_usable ? draw(frame, pass, state) : no_texture_made);
        ++stats_.passes;
    }
    return status;
}

Status Context::draw_on_surface(const PreparedFrame& frame, const PreparedPass& pass, const GameState& state) {
    bool bypasses = leave_ == Leave::as_found && pass.size.width > 0 && pass.size.height > 0 && bypass_.is_needed();
    if (bypasses) {
        const UploadState upload_state{gl_, upload_settings_, leave_};
        bypasses = bypass_.begin(pass.size, !pass.clear);
    }
    const OnExit end{[&] {
        if (bypasses) bypass_.end();
    }};
    return draw(frame, pass, state);
}

Status Context::draw(const PreparedFrame& frame, const PreparedPass& pass, const GameState& state) {
    if (pass.clear) state.clear(*pass.clear);
    stats_.draw_calls += pass.ranges.size();
    for (const DrawRange& range : pass.ranges) stats_.quads_sent += range.count;
    // The top of the picture is a framebuffer's last row, but a texture's first.
    return pipeline_.draw(frame, pass, textures_, pass.target == 0 ? 1 : -1);
}

}  // namespace tierline::detail::gl
