#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/memory.hpp"
#include "draw/device/device.hpp"
#include "draw/device/page_cache.hpp"
#include "draw/list/walker.hpp"
#include "gl/api.hpp"
#include "gl/background_cache.hpp"
#include "gl/batcher.hpp"
#include "gl/game_state.hpp"
#include "gl/passes.hpp"
#include "gl/pipeline.hpp"
#include "gl/settings.hpp"
#include "gl/upload_state.hpp"

namespace tierline::detail::gl {

/// All that a renderer holds in one context.
class Context final : private TextureDevice {
public:
    static Result<std::unique_ptr<Context>> make(const GlLoader& loader, const DeviceOptions& options) {
        const Result<Api> gl = Api::load(loader);
        if (!gl) return gl.error();
        const GameState game_state{*gl, {}, Leave::as_found, {}};
        const Result<Pipeline> pipeline = Pipeline::create(*gl);
        if (!pipeline) return pipeline.error();
        return std::make_unique<Context>(*gl, *pipeline, options);
    }

    Context(const Api& gl, const Pipeline& pipeline, const DeviceOptions& options)
        : gl_(gl),
          pipeline_(pipeline),
          options_(options),
          max_texture_side_(lower_limit(options.max_texture_side, gl.integer(gl_max_texture_size))),
          max_viewport_(max_viewport_of(gl)) {}

    ~Context() override {
        if (lost_) {
            pages_.abandon();
        } else {
            kept_.destroy_all();
            pages_.destroy_all();
            passes_.destroy_framebuffer();
            pipeline_.destroy(gl_);
        }
    }

    Status render(const DrawList& list, Size target, const RenderOptions& options) {
        stats_ = {};
        if (target.width > max_viewport_[0] || target.height > max_viewport_[1])
            return {Code::limit, "`target` is larger than OpenGL's largest viewport"};
        pages_.begin();
        bool is_first = true;
        // The passes wait for the first run that draws, so that both need the game's state only once.
        const std::span<const Quad> all = ListAccess::expand(list, quads_);
        return for_each_run(list, all, options, [&](std::span<const Quad> quads) -> Status {
            if (quads.empty() && !(is_first && options.clear)) return {};
            const GameState game_state{gl_, draw_settings_, leave(), target};
            const OnExit end_uploads{[this] { upload_state_.reset(); }};
            Status status;
            if (std::exchange(is_first, false)) {
                status = passes_.draw_for(list, pages_, batcher_, game_state);
                if (options.clear) game_state.clear(*options.clear);
                quads = quads.subspan(kept_.draw(list, all, target, options));
            }
            pipeline_.bind(gl_, target);
            note_failure(status, batcher_.draw(list, quads, target));
            return status;
        });
    }

    void mark_lost() { lost_ = true; }
    [[nodiscard]] GlStats stats() const { return stats_; }

private:
    static std::array<int, 2> max_viewport_of(const Api& gl) {
        std::array<int, 2> sides{};
        gl.get_integerv(gl_max_viewport_dims, sides.data());
        return sides;
    }

    [[nodiscard]] Leave leave() const { return options_.restore_gl_state ? Leave::as_found : Leave::as_new; }

    /// Most stretches upload nothing, and so need not ask for this state.
    void begin_uploads() {
        if (!upload_state_) upload_state_.emplace(gl_, upload_settings_, leave());
    }

    TextureHandle create(Size size, Filter) override {
        begin_uploads();
        Name name = 0;
        gl_.gen_textures(1, &name);
        gl_.bind_texture(gl_texture_2d, name);
        gl_.tex_parameteri(gl_texture_2d, gl_texture_max_level, 0);
        gl_.tex_image_2d(gl_texture_2d, 0, gl_rgba8, size.width, size.height, 0, gl_rgba, gl_unsigned_byte, nullptr);
        return name;
    }

    void update(TextureHandle texture, Size size, const Color* pixels) override {
        update_part(texture, {0, 0, size.width, size.height}, pixels);
    }

    bool update_part(TextureHandle texture, IntRect area, const Color* pixels) override {
        begin_uploads();
        gl_.bind_texture(gl_texture_2d, static_cast<Name>(texture));
        gl_.tex_sub_image_2d(gl_texture_2d, 0, area.x, area.y, area.width, area.height, gl_rgba, gl_unsigned_byte,
                             pixels);
        ++stats_.uploads;
        stats_.pixels_uploaded += static_cast<std::uint64_t>(std::int64_t{area.width} * area.height);
        return true;
    }

    void destroy(TextureHandle texture) noexcept override {
        const auto name = static_cast<Name>(texture);
        gl_.delete_textures(1, &name);
    }

    Api gl_;
    Pipeline pipeline_;
    DeviceOptions options_;
    int max_texture_side_;
    std::array<int, 2> max_viewport_;
    std::vector<Setting> draw_settings_ = draw_settings(gl_);
    std::vector<Setting> upload_settings_ = upload_settings(gl_);
    std::optional<UploadState> upload_state_;
    GlStats stats_;
    int max_drawn_side_ = std::min({max_texture_side_, max_viewport_[0], max_viewport_[1]});
    Passes passes_{gl_, *this, pipeline_, stats_, max_drawn_side_};
    PageCache pages_{*this, passes_, max_texture_side_};
    Batcher batcher_{gl_, pages_, stats_};
    BackgroundCache kept_{gl_, *this, pipeline_, batcher_, max_drawn_side_};
    std::vector<Quad> quads_;
    bool lost_ = false;
};

}  // namespace tierline::detail::gl
