#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include <tierline/material.hpp>
#include <tierline/surface.hpp>
#include <tierline/triangles.hpp>

namespace tierline::test {

/// A back end with something to draw on. It throws if it cannot be set up.
class Target {
public:
    virtual ~Target() = default;

    virtual Status render(const DrawList& list, const RenderOptions& options) = 0;
    [[nodiscard]] virtual Bitmap read() = 0;
    /// For a marker. Once `render` has returned, the result gives the picture as it is now.
    [[nodiscard]] virtual std::function<Bitmap()> snapshot() {
        return [picture = read()] { return picture; };
    }
    /// Takes away what the device held, and tells the back end as a game would.
    virtual void lose_device() {}
    /// Makes a texture as a game would. It lasts as long as the target.
    virtual TextureHandle games_texture(const Bitmap&) { return 1; }
    // Only for a back end that runs shaders.
    virtual Result<void> compile(const Shader&) { return {}; }
    [[nodiscard]] virtual std::uint64_t draw_calls() const { return 0; }
};

struct Backend {
    std::string name;
    std::function<std::unique_ptr<Target>(Size size, DeviceOptions options)> open;
    bool exact = false;           ///< It gives the reference renderer's bytes, and cannot draw the game's own textures.
    bool uploads_parts = true;    ///< It keeps a copy of each image, and can replace a part of that.
    bool draws_targets = !exact;  ///< On its device, where they can show the game's own textures.
    bool erases = true;           ///< Also outside a target.
    bool runs_shaders = false;

    friend std::ostream& operator<<(std::ostream& out, const Backend& backend) { return out << backend.name; }
};

[[nodiscard]] std::vector<Backend> egl_backends();
[[nodiscard]] Backend gl_window_backend();
[[nodiscard]] std::vector<Backend> sdl_backends();
[[nodiscard]] std::vector<Backend> sfml_backends();
/// The back ends that this test program is built with.
[[nodiscard]] std::vector<Backend> all_backends();

}  // namespace tierline::test
