#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/device/page_cache.hpp"
#include "draw/reference/raster.hpp"
#include "gl/api.hpp"
#include "gl/pipeline.hpp"

namespace tierline::detail::gl {

/// Turns quads into instances, and draws them in as few calls as their order allows.
class Batcher {
public:
    Batcher(const Api& gl, PageCache& pages, GlStats& stats) : gl_(gl), pages_(pages), stats_(stats) {}

    /// The quads belong to `list`, which the page cache has prepared. The pipeline must be bound.
    Status draw(const DrawList& list, std::span<const Quad> quads, Size target);

    // The same in steps.

    /// Forgets what was added and not drawn.
    void begin();
    /// The quad must have a source.
    Status add(const Quad& quad, const Raster& raster);
    /// A `texture` of 0 is none.
    void add(Instance instance, Name texture, BlendFactors blend);
    void flush();

private:
    Status add_pages(const Quad& quad, const Instance& whole, BlendFactors blend);

    const Api& gl_;
    PageCache& pages_;
    GlStats& stats_;
    std::vector<Instance> instances_;
    std::vector<Name> textures_;
    BlendFactors blend_;
};

}  // namespace tierline::detail::gl
