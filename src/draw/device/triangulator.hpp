#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/triangles.hpp>

#include "draw/device/page_cache.hpp"
#include "draw/device/quad_mesh.hpp"

namespace tierline::detail {

/// Turns quads into a device's batches of triangles, and keeps its textures up to date.
class TIERLINE_API Triangulator final : private PassDrawer {
public:
    Triangulator(TriangleDevice& device, const DeviceOptions& options)
        : device_(device), pages_(device, *this, options.max_texture_side) {}

    ~Triangulator() override { pages_.destroy_all(); }

    /// Call it once for each render, before `draw`. It draws the passes that the list needs.
    const ReadyList<PageCache::Copy>& begin(const DrawList& list);
    /// The quads belong to `list`. `scale` is what the device multiplies each vertex by. Quads are cut and rounded in
    /// the pixels that this gives, and `target` is measured in them too.
    Status draw(const DrawList& list, std::span<const Quad> quads, Size target, Vec2 scale = {1, 1});
    void device_reset() { pages_.destroy_all(); }

private:
    TextureHandle create_target(Size size) override { return device_.create_target(size); }
    void destroy_target(TextureHandle target) noexcept override { device_.destroy_target(target); }
    std::optional<Status> draw_pass(TextureHandle target, Size size, const TargetPass& pass) override;

    void add_quad(const DrawList& list, const Quad& quad, PackedRect area);
    void add_grid(const Quad& quad);
    void add_cells(const Quad& quad, PackedRect clip);
    /// Makes room for `count` vertices on the page of the cell that starts at `corner`. False if it has no texture.
    bool open_batch(const Quad& quad, const MeshPoint& corner, std::size_t count);
    std::size_t add_vertex(const MeshPoint& point);
    void add_triangle(std::size_t a, std::size_t b, std::size_t c);
    void flush();

    TriangleDevice& device_;
    PageCache pages_;
    Vec2 scale_{1, 1};
    Status status_;

    // The quad in hand.
    QuadMesh mesh_;
    std::vector<Quad> pass_quads_;
    Batch wanted_;
    IntRect page_area_;
    Color tint_;

    // What is yet to be drawn.
    Batch open_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint16_t> indices_;
};

}  // namespace tierline::detail
