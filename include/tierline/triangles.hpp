#pragma once

// A back end for any engine that can draw textured triangles. See docs/writing-a-back-end.md.

#include <cstdint>
#include <memory>
#include <span>

#include <tierline/detail/api.hpp>
#include <tierline/surface.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// A corner of a triangle.
struct Vertex {
    Pixel at{};
    Vec2 uv{};     ///< From (0, 0) at the texture's top-left corner to (1, 1).
    Color tint{};  ///< Multiplies the texture, channel by channel.
};

enum class BlendFactor : std::uint8_t { zero, one, target_color, one_minus_source_alpha, one_minus_target_alpha };

/// The result is source · `source` + target · `target`, with a second pair of factors for alpha.
struct BlendFactors {
    BlendFactor source = BlendFactor::one, target = BlendFactor::one_minus_source_alpha;
    BlendFactor source_alpha = BlendFactor::one, target_alpha = BlendFactor::one_minus_source_alpha;
    friend bool operator==(BlendFactors, BlendFactors) = default;
};

/// One draw call. The triangles are already clipped, and wind either way. The spans last for the call.
struct Batch {
    std::span<const Vertex> vertices{};
    std::span<const std::uint16_t> indices{};  ///< Three a triangle.
    TextureHandle texture = 0;                 ///< Zero: fill with the tint.
    bool games_own = false;                    ///< The texture came from `Assets::add_texture`, not from `create`.
    Filter filter = Filter::nearest;           ///< Nearest or linear. A texture from `create` already has it.
    BlendFactors blend{};
    bool is_target = false;  ///< The texture came from `create_target`, not from `create`.
};

/// Where a renderer keeps its copies of images.
class TextureDevice {
public:
    virtual ~TextureDevice() = default;

    /// Makes an RGBA texture with no mipmaps. Returns zero if it cannot.
    virtual TextureHandle create(Size size, Filter filter) = 0;
    /// Replaces all of a texture's pixels: premultiplied, from the top row down, with no gaps.
    virtual void update(TextureHandle texture, Size size, const Color* pixels) = 0;
    /// Called once for each texture that `create` made.
    virtual void destroy(TextureHandle texture) noexcept = 0;

    /// Optional. As `update`, for an area inside a texture that already has pixels; `pixels` holds only that area.
    /// If it returns false, `update` is called.
    virtual bool update_part(TextureHandle /*texture*/, IntRect /*area*/, const Color* /*pixels*/) { return false; }
};

/// What an engine must do to show a draw list.
class TriangleDevice : public TextureDevice {
public:
    /// Sets every pixel of the target.
    virtual void clear(Color color) = 0;
    /// A refusal becomes the answer of `render`, which draws the rest.
    virtual Status draw(const Batch& batch) = 0;

    // Optional, all four or none. Without them, the renderer draws each target in memory and uploads it.

    /// Makes an RGBA texture that can be drawn into, and shown with either filter. Returns zero if it cannot.
    virtual TextureHandle create_target(Size /*size*/) { return 0; }
    /// Called once for each texture that `create_target` made.
    virtual void destroy_target(TextureHandle /*target*/) noexcept {}
    /// Until `end_pass`, `clear` and `draw` go to this texture, with the pixel (0, 0) at its top-left corner. Passes do
    /// not nest, and all come before the list's own drawing. Returns false, having changed nothing, if it cannot.
    virtual bool begin_pass(TextureHandle /*target*/) { return false; }
    /// Goes back to the game's target, as it was. It is also called when `clear` or `draw` throws.
    virtual void end_pass() noexcept {}
};

/// The options of every back end that draws with textures.
struct DeviceOptions {
    /// A larger image is cut into several textures. At least 4, or 0 for no limit but the device's own, which a
    /// `TriangleRenderer` cannot know.
    int max_texture_side = 0;
    /// Only for `GlRenderer`. If false, it does not ask for the game's state, so a marker costs no query. Markers and
    /// the game then find the state that it uses as a new context has it: see docs/back-ends.md.
    bool restore_gl_state = true;
};

/// Turns lists into batches of triangles, in the list's order, and keeps a device's textures up to date.
class TIERLINE_API TriangleRenderer {
public:
    /// The device must outlive the renderer. Refuses options out of range.
    static Result<TriangleRenderer> make(TriangleDevice& device, DeviceOptions options = {});
    TriangleRenderer(TriangleRenderer&& other) noexcept;
    TriangleRenderer& operator=(TriangleRenderer&& other) noexcept;
    /// Destroys the textures that it created.
    ~TriangleRenderer();

    /// Returns `invalid` for a size below 0 or past `max_image_side` and `busy` inside its own `on_marker`, drawing
    /// nothing. After drawing the rest, it returns `limit` if a texture could not be created, and `unsupported` if a
    /// target that had to be drawn in memory shows a texture of the game's own.
    /// Cost: 2 triangles a quad, or 18 where a linear filter must be kept inside the source. An image is uploaded
    /// once for each revision and filter. A steady frame allocates nothing.
    Status render(const DrawList& list, Size target, const RenderOptions& options = {});

    /// Destroys every texture, to be created again when next drawn. Call it when the device has lost their pixels.
    /// Not inside `on_marker`.
    void device_reset();

private:
    class Impl;
    explicit TriangleRenderer(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
