#pragma once

#include <array>
#include <cstddef>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>

#include "draw/copies/copy_pixels.hpp"
#include "draw/copies/copy_store.hpp"
#include "draw/reference/recoloring.hpp"

namespace tierline::detail {

/// Copies of frames that are made once, from their pixels: stencils, or smaller ones. `CopyStore` bounds their memory.
class FrameCopies {
public:
    /// The most source pixels by which a shape is widened.
    static constexpr int max_widening = 32;
    /// A side that is drawn at less than this scale is halved.
    static constexpr float least_scale = 0.75F;

    /// Starts a draw, an overlay or a pick. While a view zooms out, each draw makes some copies of the next mip level,
    /// so that no one draw must make them all.
    TIERLINE_API void begin(Assets& assets, float zoom = 1);
    /// The quad with its shape in white, grown by `widening` source pixels on all sides, with round corners. It keeps
    /// its clip, tint, blend and filter, and has no material. A texture of the game's own counts as opaque, and a quad
    /// that draws nothing still does. The widening is clamped from 0 to `max_widening`. A ring clears `is_opaque` if
    /// the frame's body is not. Cost: O(1); the first time for each revision, O(pixels × widening).
    [[nodiscard]] TIERLINE_API Quad stencil(const Quad& quad, Stencil kind, int widening, DrawList& list,
                                            bool* is_opaque = nullptr);

    /// Gives a quad of this image a filter that back ends have and, if it is drawn small, the source and axes of a
    /// smaller copy on the same parallelogram. Returns the copy that it must then name, if any, which is valid until
    /// the next call.
    ///
    /// With `keeps_edges`, a tile that meets its neighbours along clear pixels covers exactly what the nearest filter
    /// would: it gets that filter, and a copy of its own size in which only the colours are smoothed.
    [[nodiscard]] TIERLINE_API const Image* smooth(Quad& quad, const Image& image, const DrawList& list,
                                                   bool keeps_edges);

    [[nodiscard]] std::size_t bytes() const { return store_.bytes(); }

private:
    /// Of a frame that lies inside its image. It makes the copy if there is none.
    [[nodiscard]] const CopyStore::Copy& smaller(const Texture& texture, PackedRect source, const Recoloring& palette,
                                                 bool keeps_edges, Size levels);

    CopyStore store_;
    std::array<float, 4> last_zooms_{};
    std::ptrdiff_t pixels_ahead_ = 0;  ///< How many more this draw may read for the next level.
};

}  // namespace tierline::detail
