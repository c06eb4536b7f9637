#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "draw/device/batch_sorter.hpp"
#include "draw/device/image_copies.hpp"
#include "draw/device/quad_mesh.hpp"

namespace tierline::detail {

/// Turns lowered quads into the ranges of triangles that a device with no shaders draws.
class TriangleWriter {
public:
    TriangleWriter(FrameData& frame, ImageCopies& copies) : frame_(frame), copies_(copies) {}

    void begin();
    /// Adds to the frame's last pass. `scale` is what the device multiplies each vertex by. Quads are cut and rounded
    /// in the pixels that this gives, and `target` is measured in them too.
    void add(const KnownList& known, std::span<const Quad> quads, Size target, Vec2 scale);
    void finish();

private:
    [[nodiscard]] BatchState needs_of(Quad quad) const;
    void add_quad(Quad quad, PackedRect area);
    void add_grid(const Quad& quad);
    void add_cells(const Quad& quad, PackedRect clip);
    /// Makes room for `count` vertices on the tile of the cell that starts at `corner`. False if it has no texture.
    bool open_range(const Quad& quad, const MeshPoint& corner, std::size_t count);
    std::size_t add_vertex(const MeshPoint& point);
    void add_triangle(std::size_t a, std::size_t b, std::size_t c);

    FrameData& frame_;
    ImageCopies& copies_;
    KnownList known_;
    Vec2 scale_{1, 1};
    std::vector<Vertex> vertices_;
    std::vector<std::uint16_t> indices_;
    BatchSorter sorter_;
    /// For a batch that can have either. A page needs a second texture only if both are in use.
    Filter usual_filter_ = Filter::nearest;

    // The batch in hand.
    Filter filter_ = Filter::nearest;
    BlendFactors blend_;
    Located page_;  ///< The page that gives its solid quads their white pixels, if it has one.

    // The quad in hand.
    QuadMesh mesh_;
    Color tint_;
    Located located_;
    std::optional<Vec2> white_;
};

}  // namespace tierline::detail
