#pragma once

#include <vector>

#include <tierline/triangles.hpp>

#include "sdl/calls.hpp"

namespace tierline::detail::sdl {

/// Draws batches with SDL_RenderGeometry. A texture's handle is its `SDL_Texture*`.
/// `can_blend`, `clear` and `draw` change the renderer's state: call them between `take_over` and `give_back`.
class GeometryDevice final : public TriangleDevice {
public:
    explicit GeometryDevice(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// Whether the renderer takes blend factors of our choosing. If not, only `clear` is of use.
    [[nodiscard]] bool can_blend() const;

    TextureHandle create(Size size, Filter filter) override;
    void update(TextureHandle texture, Size size, const Color* pixels) override;
    void destroy(TextureHandle texture) noexcept override;
    void clear(Color color) override;
    Status draw(const Batch& batch) override;
    bool update_part(TextureHandle texture, IntRect area, const Color* pixels) override;
    TextureHandle create_target(Size size) override;
    void destroy_target(TextureHandle target) noexcept override { destroy(target); }
    bool begin_pass(TextureHandle target) override;
    void end_pass() noexcept override { return_to(renderer_, games_target_); }

private:
    bool draw_solid(const Batch& batch);
    bool draw_textured(SDL_Texture* texture, const Batch& batch);
    bool draw_games_own(SDL_Texture* texture, const Batch& batch);
    void set_scale_mode(SDL_Texture* texture, SDL_ScaleMode mode);

    SDL_Renderer* renderer_;
    GameTarget games_target_;  ///< During a pass.
    std::vector<SDL_Vertex> vertices_;
};

}  // namespace tierline::detail::sdl
