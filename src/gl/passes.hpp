#pragma once

#include <optional>

#include "draw/device/page_cache.hpp"
#include "gl/batcher.hpp"
#include "gl/game_state.hpp"

namespace tierline::detail::gl {

/// Draws targets into textures, through one framebuffer of its own.
class Passes final : public PassDrawer {
public:
    /// `max_side` is that of a texture that can be drawn into.
    Passes(const Api& gl, TextureDevice& textures, const Pipeline& pipeline, GlStats& stats, int max_side)
        : gl_(gl), textures_(textures), pipeline_(pipeline), stats_(stats), max_side_(max_side) {}

    /// Has the page cache prepare the list, and leaves the game's framebuffer bound. Returns how the passes went.
    Status draw_for(const DrawList& list, PageCache& pages, Batcher& batcher, const GameState& state);
    void destroy_framebuffer() const;

private:
    TextureHandle create_target(Size size) override;
    void destroy_target(TextureHandle target) noexcept override { textures_.destroy(target); }
    std::optional<Status> draw_pass(TextureHandle target, Size size, const TargetPass& pass) override;

    /// Binds the framebuffer, with this texture in it.
    void attach(Name texture);
    void give_back_framebuffer();

    const Api& gl_;
    TextureDevice& textures_;
    const Pipeline& pipeline_;
    GlStats& stats_;
    int max_side_;
    Name framebuffer_ = 0;

    // Only inside `draw_for`.
    Batcher* batcher_ = nullptr;
    const GameState* state_ = nullptr;
    std::optional<Name> games_framebuffer_;  ///< Set while ours is bound.
    std::vector<Quad> quads_;
};

}  // namespace tierline::detail::gl
