#pragma once

#include <vector>

#include <tierline/prepared_frame.hpp>

#include "gl/api.hpp"

namespace tierline::detail::gl {

/// Leaves it bound. It needs an `UploadState` to be in force.
[[nodiscard]] Name create_texture(const Api& gl, Size size, Enum format);

/// The context's textures, by their numbers in prepared frames.
class Textures {
public:
    explicit Textures(const Api& gl) : gl_(gl) {}

    [[nodiscard]] Name operator[](TextureId id) const { return id != 0 ? held_[id].name : 0; }
    void destroy(TextureId id);
    void destroy_all();
    /// Carries out the new textures and the uploads. It needs an `UploadState` to be in force.
    void update(const PreparedFrame& frame, GlStats& stats);

private:
    struct Held {
        Name name = 0;
        TextureKind kind = TextureKind::image;
    };

    const Api& gl_;
    std::vector<Held> held_;
};

}  // namespace tierline::detail::gl
