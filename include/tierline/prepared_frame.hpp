#pragma once

// A list as plain data for a graphics API. See docs/writing-a-back-end.md.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <tierline/detail/api.hpp>
#include <tierline/material.hpp>
#include <tierline/surface.hpp>
#include <tierline/triangles.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
class Preparer;
}

/// What a device can do.
struct DeviceAbilities {
    /// It compiles `shader_source`, and gets instances. Otherwise it gets triangles, with one texture a range.
    bool runs_shaders = false;
    /// A larger image is cut into several textures. At least 4, or 0 for no limit. It does not apply to tables.
    int max_texture_side = 0;
    /// A larger target is drawn in memory, and uploaded. 0 for a device that cannot draw into a texture.
    int max_target_side = max_image_side;
    /// Otherwise every upload is a whole texture.
    bool uploads_parts = true;
};

/// Names a texture from its `NewTexture` until it is dead. The numbers are small, and are used again. Zero names none.
using TextureId = std::uint32_t;

enum class TextureKind : std::uint8_t {
    image,      ///< RGBA, a byte a channel. Pixels that no upload has set never show.
    target,     ///< The same, but passes draw into it, and it has no uploads.
    table,      ///< RGBA, a 32-bit float a channel, and never filtered. Only with shaders.
    games_own,  ///< There is nothing to create or to free: it is `native`.
};

/// None has mipmaps.
struct NewTexture {
    TextureId id = 0;
    TextureKind kind = TextureKind::image;
    Size size{};
    Filter filter = Filter::linear;  ///< Every range that draws an `image` has this one.
    TextureHandle native = 0;
};

struct Upload {
    TextureId texture = 0;
    IntRect area{};
    const void* pixels = nullptr;  ///< Of the area's top-left corner.
    int stride = 0;                ///< From one row to the next, in pixels.
};

/// A sprite with its shadow and team mask, or one quad. The vertex shader reads it as a `uvec4` at location 0 and a
/// `uvec3` at location 1. What the words mean may change in any release.
using PreparedInstance = std::array<std::uint32_t, 7>;

/// Which of the library's programs draws a range.
struct Program {
    /// Each kind can also draw what those before it can.
    enum class Kind : std::uint8_t { quads, sprites, materials };
    Kind kind = Kind::quads;
    Shader shader{};  ///< Only with materials. If it does not compile, draw with the program that has none.
    friend bool operator==(const Program&, const Program&) = default;
};

inline constexpr std::size_t textures_per_range = 8;

/// One draw call.
struct DrawRange {
    /// With shaders: these instances, each as a triangle strip of `vertex_count` vertices.
    /// Without: these indices, three a triangle. They count from `first_vertex`.
    std::uint32_t first = 0, count = 0;
    std::uint32_t first_vertex = 0, vertex_count = 0;
    /// Without shaders, there is only the first. If that is none too, fill with the tint.
    std::array<TextureId, textures_per_range> textures{};
    Filter filter = Filter::linear;  ///< Nearest or linear. Always linear with shaders.
    BlendFactors blend{};
    Program program{};
};

struct PreparedPass {
    TextureId target = 0;  ///< None for the game's own surface. Those passes come last, and there is at least one.
    Size size{};
    std::optional<Color> clear{};  ///< Without it, the pass draws over what is there.
    std::span<const DrawRange> ranges{};
    const Marker* marker = nullptr;  ///< If set, call `RenderOptions::on_marker` with it after the pass.
};

/// Carry out the first four members in their order. So no upload falls inside a pass.
struct PreparedFrame {
    std::span<const TextureId> dead_textures{};  ///< This frame uses none of them.
    std::span<const NewTexture> new_textures{};
    std::span<const Upload> uploads{};
    std::span<const PreparedPass> passes{};

    // With shaders.
    std::span<const PreparedInstance> instances{};
    std::array<TextureId, 2> tables{};  ///< For every range. Either may be none.
    // Without.
    std::span<const Vertex> vertices{};
    std::span<const std::uint16_t> indices{};

    Status status{};  ///< What was left out, if anything.
};

/// Prepares one device's frames, and remembers what that device holds.
class TIERLINE_API FramePreparer {
public:
    /// Refuses limits out of range.
    static Result<FramePreparer> make(DeviceAbilities abilities);
    FramePreparer(FramePreparer&& other) noexcept;
    FramePreparer& operator=(FramePreparer&& other) noexcept;
    ~FramePreparer();

    /// The result is valid until the next call, while the list does not change. Later frames rely on its textures,
    /// uploads and targets: carry those out, or else call `reset`. For a size below 0 or past `max_image_side`, the
    /// frame is empty and its status `invalid`.
    /// Cost: O(sprites) with shaders, and O(quads) without. A steady frame allocates nothing.
    [[nodiscard]] const PreparedFrame& prepare(const DrawList& list, Size target, const RenderOptions& options = {});
    const PreparedFrame& prepare(const DrawList&& list, Size target, const RenderOptions& options = {}) = delete;

    /// Starts again with a device that holds no texture. Free them all, unless the device has lost them. Also call it
    /// if `prepare` has thrown.
    void reset();

private:
    explicit FramePreparer(std::unique_ptr<detail::Preparer> preparer);
    std::unique_ptr<detail::Preparer> preparer_;
};

enum class Glsl : std::uint8_t { gl33, es30, vulkan };

struct ShaderSource {
    std::string vertex, fragment;
};

/// The library's shaders, with the game's fragment function if the program has one. A compiler counts the lines of
/// that function from 1. docs/writing-a-back-end.md lists the bindings.
[[nodiscard]] TIERLINE_API ShaderSource shader_source(Glsl dialect, const Program& program);

/// The three `vec4`s that the vertex shader needs for a range. `top` is the y of the pass's first row in clip space: 1
/// or -1.
[[nodiscard]] TIERLINE_API std::array<float, 12> shader_uniforms(const PreparedPass& pass, const DrawRange& range,
                                                                 float top);

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
