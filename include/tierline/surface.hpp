#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// The order of a pixel's bytes in memory.
enum class PixelOrder : std::uint8_t { rgba, bgra };

/// The caller's own premultiplied pixels, to draw into. They need no alignment.
struct Surface {
    void* pixels = nullptr;     ///< The top row.
    Size size{};                ///< At most `max_image_side` each way.
    std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next; negative if the rows are stored bottom up.
    PixelOrder order = PixelOrder::rgba;

    /// Valid while the bitmap keeps its size.
    [[nodiscard]] TIERLINE_API static Surface of(Bitmap& bitmap);
};

/// What every back end's `render` takes.
struct RenderOptions {
    /// Fills the surface first, which is faster than drawing over what it holds.
    std::optional<Color> clear{};
    /// Called at each marker, on the calling thread, when all that lies before it is in the surface.
    std::function<void(const Marker&)> on_marker{};
};

/// Draws a list pixel by pixel. It is slow, and it defines the picture: `CpuRenderer` gives the same bytes.
/// Returns `invalid` for a bad surface, which is left alone, and `unsupported` after drawing all the rest of a list
/// that uses a texture of the game's own, itself or in a target. It draws the list's targets afresh in each call.
TIERLINE_API Status render_reference(const DrawList& list, const Surface& surface, const RenderOptions& options = {});

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
