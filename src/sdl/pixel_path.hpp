#pragma once

#include <memory>
#include <span>

#include <tierline/draw_list.hpp>

#include "draw/lowering/row_painter.hpp"
#include "draw/lowering/target_images.hpp"
#include "sdl/calls.hpp"

namespace tierline::detail::sdl {

/// The CPU renderer on one thread, or none if that part was not built.
[[nodiscard]] RenderInMemory fast_renderer();

/// Draws for SDL's software renderer, whose triangles have whole-pixel corners, no linear filter and only SDL's own
/// blend modes. The pixels under the quads are read, blended here as the reference renderer does, and put back.
class PixelPath {
public:
    explicit PixelPath(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// The quads belong to the list.
    Status draw(const DrawList& list, std::span<const Quad> quads);
    void device_reset() { texture_.reset(); }

private:
    bool fit(Size size);
    /// Draws `run_`.
    Status paint(const Surface& surface);
    bool put_back(const SDL_Rect& area, Vec2 scale);

    SDL_Renderer* renderer_;
    RenderInMemory painter_ = fast_renderer();
    TargetImages targets_{paint_rows};  ///< If there is no such painter.
    DrawList run_;                      ///< The quads between two markers, in the target's pixels.
    Bitmap pixels_;                     ///< From the viewport's top-left corner.
    std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> texture_{nullptr, SDL_DestroyTexture};
};

}  // namespace tierline::detail::sdl
