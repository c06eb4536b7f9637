#pragma once

#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/prepared_frame.hpp>

#include "draw/device/ground_stores.hpp"
#include "draw/device/image_copies.hpp"
#include "draw/device/instance_writer.hpp"
#include "draw/device/triangle_writer.hpp"

namespace tierline::detail {

/// What a `FramePreparer` does. It first gives every image of the frame its place, and then writes the passes.
class Preparer {
public:
    /// The abilities must be in range. `renderer` is a faster way to draw the targets that the device cannot.
    explicit Preparer(const DeviceAbilities& abilities, RenderInMemory renderer = {});
    Preparer(const Preparer&) = delete;
    Preparer& operator=(const Preparer&) = delete;
    ~Preparer() = default;

    /// `scale` is for a device with no shaders that multiplies each vertex on its surface by that.
    [[nodiscard]] const PreparedFrame& prepare(const DrawList& list, Size target, const RenderOptions& options,
                                               Vec2 scale = {1, 1});
    [[nodiscard]] const DeviceAbilities& abilities() const { return abilities_; }

private:
    void write_triangles(const KnownList& known, const PreparedPass& pass, bool with_markers, Vec2 scale);
    void write_instances(const KnownList& known, const PreparedPass& pass, const RenderOptions* options);
    /// Calls `write(end)` for the quads up to each marker, and for the rest. Each marker starts a new pass.
    template <class Write>
    void split_at_markers(const DrawList& list, Size size, bool with_markers, const Write& write);

    DeviceAbilities abilities_;
    FrameData frame_;
    ImageCopies copies_;
    TriangleWriter triangles_{frame_, copies_};
    InstanceWriter instances_{frame_, copies_};
    GroundStores grounds_{frame_, instances_, abilities_.max_target_side};
    std::vector<Quad> quads_;
};

}  // namespace tierline::detail
