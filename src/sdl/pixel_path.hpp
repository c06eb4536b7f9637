#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>

#include "draw/lowering/row_painter.hpp"
#include "draw/lowering/target_images.hpp"
#include "draw/reference/raster.hpp"
#include "sdl/calls.hpp"

namespace tierline::detail::sdl {

/// Draws for SDL's software renderer, whose triangles have whole-pixel corners, no linear filter and only SDL's own
/// blend modes. The pixels under the quads are read, blended here as the reference renderer does, and put back.
class PixelPath {
public:
    explicit PixelPath(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// Call it once for each render, before `draw`. It draws the list's targets, in memory.
    const ReadyList<Image>& begin(const DrawList& list);
    /// The quads belong to that list.
    Status draw(std::span<const Quad> quads);
    void device_reset() { texture_.reset(); }

private:
    struct Placed {
        Quad quad;
        Raster raster;
        const Bitmap* bitmap;
    };

    bool fit(Size size);
    bool put_back(const SDL_Rect& area, Vec2 scale);

    SDL_Renderer* renderer_;
    TargetImages targets_{paint_rows};
    ReadyList<Image> ready_;
    std::vector<Placed> placed_;
    Bitmap pixels_;  ///< From the viewport's top-left corner.
    std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> texture_{nullptr, SDL_DestroyTexture};
};

}  // namespace tierline::detail::sdl
