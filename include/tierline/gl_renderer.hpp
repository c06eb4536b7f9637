#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/material.hpp>
#include <tierline/surface.hpp>
#include <tierline/triangles.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// The game's way to find an OpenGL function by name: `SDL_GL_GetProcAddress`, `glfwGetProcAddress`,
/// `eglGetProcAddress` and the like. It must also find the functions of OpenGL 1.1.
class GlLoader {
public:
    using Function = void (*)();

    /// Keeps a copy of anything that takes a name and returns an address.
    template <std::invocable<const char*> Find>
    GlLoader(Find loader)
        : find_([loader = std::move(loader)](const char* name) { return reinterpret_cast<Function>(loader(name)); }) {}

    /// Null if there is no such function.
    [[nodiscard]] Function find(const char* name) const { return find_(name); }

private:
    std::function<Function(const char*)> find_;
};

/// The work of the last `render`.
struct GlStats {
    std::uint64_t draw_calls = 0;
    std::uint64_t uploads = 0;     ///< Textures, or parts of them, whose pixels were sent.
    std::uint64_t quads_sent = 0;  ///< A sprite counts once. Ground that is kept from earlier frames is not sent.
    std::uint64_t pixels_uploaded = 0;
    std::uint64_t passes = 0;  ///< Targets that were drawn into, and kept ground that changed.
};

/// Draws lists in the game's OpenGL 3.3 or OpenGL ES 3.0 context, or a later one, and leaves its state as it was,
/// unless `DeviceOptions::restore_gl_state` is false. Transform feedback and conditional rendering must not be active.
/// That context must be current for every call, the destructor included, unless it was reported lost.
class TIERLINE_GL_API GlRenderer {
public:
    /// Keeps the loader. Refuses options out of range, and a context that is missing or too old.
    static Result<GlRenderer> make(GlLoader loader, DeviceOptions options = {});
    GlRenderer(GlRenderer&& other) noexcept;
    GlRenderer& operator=(GlRenderer&& other) noexcept;
    ~GlRenderer();

    /// Draws into the bound framebuffer, whose size is `target`, with the list's row 0 at the top. The game's
    /// viewport and scissor box play no part. `on_marker` finds the state as `render` leaves it, and may change it.
    /// Draws nothing and returns `invalid` for a size below 0 or past `max_image_side`, `limit` for one past the
    /// driver's largest viewport, `busy` inside its own `on_marker`, and `unsupported` if the context that replaces
    /// a lost one will not do. After drawing the rest, it returns `invalid` if a shader does not compile.
    /// Cost: a draw call for each run of quads that uses at most 8 textures and one shader, and does not change to or
    /// from `Blend::multiply`. Small images share textures. An image is uploaded, and a target drawn, once for each
    /// revision. With a clear colour, a scene's still ground is kept in a texture, and only its changes are sent.
    Status render(const DrawList& list, Size target, const RenderOptions& options = {});

    /// Compiles a shader now, and not in the first frame that shows it. An error has the shader's name, and the
    /// driver's message with the line in its source.
    Result<void> compile(const Shader& shader);

    /// Forgets all that the context held, making no OpenGL call. The next `render` starts afresh in the context that
    /// is current then. Not inside `on_marker`.
    void device_reset();

    [[nodiscard]] GlStats stats() const;

private:
    class Impl;
    explicit GlRenderer(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
