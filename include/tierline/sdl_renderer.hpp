#pragma once

#include <memory>

#include <tierline/detail/api.hpp>
#include <tierline/surface.hpp>
#include <tierline/triangles.hpp>

#include <tierline/detail/hide_macros.hpp>

struct SDL_Renderer;

namespace tierline {

/// Draws lists with the game's `SDL_Renderer`, and leaves its state as it was.
/// The library is built for SDL 2 or for SDL 3: see the CMake option TIERLINE_SDL_VERSION.
class TIERLINE_SDL_API SdlRenderer {
public:
    /// The `SDL_Renderer` must outlive this. Refuses a null one, and options out of range.
    static Result<SdlRenderer> make(SDL_Renderer* renderer, DeviceOptions options = {});
    SdlRenderer(SdlRenderer&& other) noexcept;
    SdlRenderer& operator=(SdlRenderer&& other) noexcept;
    ~SdlRenderer();

    /// Draws as SDL's own calls do: on the current target, through its viewport, clip and scale. What `on_marker`
    /// changes of those holds for the quads after it. As in SDL, `clear` fills the whole target.
    /// Returns `busy` inside its own `on_marker`. After drawing the rest, it returns `limit` if a texture could not
    /// be created, and `unsupported` if SDL refused a call or its software renderer met a texture of the game's own.
    /// Cost: a batch for each run of quads with one texture.
    Status render(const DrawList& list, const RenderOptions& options = {});

    /// Call it on SDL's events for a reset of the render device or of its targets: images are uploaded again, and
    /// targets drawn again, when next shown. Not inside `on_marker`.
    void device_reset();

private:
    class Impl;
    explicit SdlRenderer(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
