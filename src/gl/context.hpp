#pragma once

#include <array>
#include <memory>
#include <vector>

#include "gl/api.hpp"
#include "gl/game_state.hpp"
#include "gl/pipeline.hpp"
#include "gl/settings.hpp"
#include "gl/srgb_bypass.hpp"
#include "gl/textures.hpp"

namespace tierline::detail::gl {

/// All that a renderer holds in one context. It carries out prepared frames.
class Context {
public:
    static Result<std::unique_ptr<Context>> make(const GlLoader& loader, const DeviceOptions& options);
    /// It needs a `GameState` to be in force.
    Context(Api gl, const DeviceOptions& options);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    Status render(const DrawList& list, Size target, const RenderOptions& options);
    [[nodiscard]] Result<void> compile(const Shader& shader);
    void mark_lost() { lost_ = true; }
    [[nodiscard]] GlStats stats() const { return stats_; }

private:
    /// Does all that comes before the passes on the game's surface.
    Status set_up(const PreparedFrame& frame, const GameState& state);
    Status draw_targets(const PreparedFrame& frame, const GameState& state);
    Status draw_on_surface(const PreparedFrame& frame, const PreparedPass& pass, const GameState& state);
    Status draw(const PreparedFrame& frame, const PreparedPass& pass, const GameState& state);

    Api gl_;
    Leave leave_;
    std::array<int, 2> max_viewport_;
    std::vector<Setting> draw_settings_ = draw_settings(gl_);
    std::vector<Setting> upload_settings_ = upload_settings(gl_);
    FramePreparer preparer_;
    Textures textures_{gl_};
    Pipeline pipeline_{gl_};
    SrgbBypass bypass_{gl_};
    Name framebuffer_ = 0;
    GlStats stats_;
    bool is_complete_ = true;  ///< The context holds all that the preparer believes.
    bool lost_ = false;
};

}  // namespace tierline::detail::gl
