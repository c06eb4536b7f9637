#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/prepared_frame.hpp>

#include "draw/lowering/target_images.hpp"

namespace tierline::detail {

/// Carries out prepared frames on a `TriangleDevice`. It learns from refusals what the device cannot do.
class TIERLINE_API TrianglePlayer {
public:
    /// `renderer` is as `Preparer` takes it.
    TrianglePlayer(TriangleDevice& device, const DeviceOptions& options, RenderInMemory renderer = {});
    TrianglePlayer(const TrianglePlayer&) = delete;
    TrianglePlayer& operator=(const TrianglePlayer&) = delete;
    ~TrianglePlayer();

    /// Does all but the passes on the game's surface, and returns those. `scale` is as `TriangleWriter` takes it.
    [[nodiscard]] std::span<const PreparedPass> begin(const DrawList& list, Size target, const RenderOptions& options,
                                                      Vec2 scale = {1, 1});
    /// It does not clear.
    void draw(const PreparedPass& pass);
    /// Of all since `begin`.
    [[nodiscard]] Status status() const { return status_; }
    void reset();

private:
    struct Held {
        TextureHandle handle = 0;
        TextureKind kind = TextureKind::image;
        Size size{};
        bool has_pixels = false;
    };

    // Each returns false if it has lowered the abilities. The frame must then be prepared again.
    bool create(const NewTexture& texture);
    bool upload(std::span<const Upload> uploads);
    bool draw_target(const PreparedPass& pass);
    bool refuse_target(Size size);

    void destroy(Held& texture);

    TriangleDevice& device_;
    DeviceAbilities abilities_;
    RenderInMemory renderer_;
    std::unique_ptr<Preparer> preparer_;
    const PreparedFrame* frame_ = nullptr;
    std::vector<Held> textures_;
    std::vector<Color> pixels_;
    Status status_;
    bool is_complete_ = true;  ///< The device holds all that the preparer believes.
    bool has_drawn_target_ = false;
};

}  // namespace tierline::detail
