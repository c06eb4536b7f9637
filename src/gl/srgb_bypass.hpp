#pragma once

#include "gl/api.hpp"

namespace tierline::detail::gl {

/// OpenGL ES and WebGL may be unable to turn off an sRGB framebuffer's conversion. The picture is then drawn in a plain
/// texture, and copied with the opposite conversion. All but `destroy` need a `GameState` to be in force.
class SrgbBypass {
public:
    explicit SrgbBypass(const Api& gl)
        : gl_(gl), may_be_needed_(gl.features.embedded && !gl.features.has("EXT_sRGB_write_control")) {}
    void destroy();

    /// For the bound framebuffer. It makes queries.
    [[nodiscard]] bool is_needed() const;
    /// Binds the plain framebuffer. It needs an `UploadState` too. Returns false, and binds nothing, if it cannot.
    [[nodiscard]] bool begin(Size size, bool keeps_pixels);
    /// Copies the picture to the game's framebuffer, and binds that.
    void end();

private:
    struct Surface {
        Name texture = 0, framebuffer = 0;
    };

    /// Binds it, and makes it first if need be.
    void bind(Surface& surface, Enum format) const;
    void destroy(Surface& surface) const;
    /// Fills the bound framebuffer.
    void convert(const Surface& from, bool encodes) const;

    const Api& gl_;
    bool may_be_needed_;
    Name program_ = 0, vertex_array_ = 0, games_framebuffer_ = 0;
    Surface plain_, copy_of_games_;
    Size size_;
};

}  // namespace tierline::detail::gl
