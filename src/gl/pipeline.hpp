#pragma once

#include <span>

#include <tierline/prepared_frame.hpp>

#include "draw/device/program_cache.hpp"
#include "gl/api.hpp"
#include "gl/textures.hpp"

namespace tierline::detail::gl {

/// The objects that draw instances in one context. They are only names: `destroy` frees them.
/// All but `destroy` and `drop_dead_programs` need a `GameState` to be in force.
class Pipeline {
public:
    explicit Pipeline(const Api& gl);
    void destroy();

    [[nodiscard]] Result<void> compile(const Program& program);
    void drop_dead_programs();
    /// Call it once for each frame, before its passes.
    void load(std::span<const PreparedInstance> instances) const;
    /// Draws the ranges into the bound framebuffer. `top` is as `shader_uniforms` takes it.
    Status draw(const PreparedFrame& frame, const PreparedPass& pass, const Textures& textures, float top);

private:
    struct Linked {
        Name program = 0;
        int uniforms = -1;
    };

    [[nodiscard]] Result<Linked> link(const Program& program) const;

    const Api& gl_;
    Name vertex_array_ = 0, buffer_ = 0, sampler_ = 0;
    ProgramCache<Linked> programs_;
};

}  // namespace tierline::detail::gl
