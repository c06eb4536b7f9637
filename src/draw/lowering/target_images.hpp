#pragma once

#include <functional>
#include <span>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/surface.hpp>

#include "core/refusal.hpp"
#include "draw/list/walker.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {

/// As `render_reference`.
using RenderInMemory = std::function<Status(const DrawList&, const Surface&, const RenderOptions&)>;

/// Draws targets in memory, each revision once, and keeps them as images with pixels.
class TargetImages {
public:
    /// Draws one quad.
    using Paint = void (*)(const Quad& quad, const Raster& raster, const Texels& texels, const Surface& surface);

    /// If there is a `renderer`, it draws what `prepare` of one target asks for.
    explicit TargetImages(Paint paint, RenderInMemory renderer = {}) : paint_(paint), renderer_(std::move(renderer)) {}

    /// Starts a frame, and drops the images of dead targets.
    void begin() { walker_.begin(); }
    /// Draws the list's targets. The result is valid until the next call.
    [[nodiscard]] ReadyList<Image> prepare(const DrawList& list) { return walker_.prepare(list, *this); }
    /// Draws one target. Its image keeps those pixels until the next frame.
    [[nodiscard]] std::pair<const Image*, Status> prepare(const Texture& target);

    /// The surface must be well formed. Returns `unsupported` if it left out a shader or a texture of the game's own.
    [[nodiscard]] TIERLINE_API Status draw(const ReadyList<Image>& ready, const Surface& surface,
                                           const RenderOptions& options) const;

private:
    friend class Walker<Image>;
    static constexpr bool copies_images = false;
    TIERLINE_API Status draw_pass(const Texture& target, Image& image, const ReadyList<Image>& ready);

    [[nodiscard]] Surface surface_for(const Texture& target, Image& image);

    struct WithRenderer;
    Paint paint_;
    RenderInMemory renderer_;
    Assets assets_;
    Walker<Image> walker_;
};

/// Draws a target in memory, without the textures of the game's own that it shows.
[[nodiscard]] Bitmap pixels_of_target(const Texture& target);

}  // namespace tierline::detail
