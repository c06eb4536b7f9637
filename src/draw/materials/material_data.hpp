#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include <tierline/material.hpp>

#include "draw/materials/fixed_matrix.hpp"

namespace tierline::detail {

/// A material's style, and what is worked out from it once.
struct MaterialData {
    std::atomic<std::uint32_t> references = 1;
    MaterialStyle style;
    FixedMatrix matrix;
    Image palette_row;  ///< The palette's colours, as back ends upload them.
    std::uint64_t palette_hash = 0, alpha_hash = 0;
    std::uint64_t changes = 0;
    /// See `MaterialAccess::frozen`. Scenes on several threads may ask for it.
    std::mutex mutex;
    Material frozen;
    std::uint64_t frozen_at = 0;
};

struct MaterialAccess {
    static const MaterialData* data(const Material& material) { return material.data_; }
    /// A copy that no later `set` changes. It is the same one until the next `set`.
    TIERLINE_API static Material frozen(const Material& material);
    /// For a back end's cache of programs.
    static std::weak_ptr<const void> identity(const Shader& shader) { return shader.text_; }
    static const void* address(const Shader& shader) { return shader.text_.get(); }
};

/// A team mask is grey, so the material's matrix is applied to its tint.
inline Color team_under(const Material& material, Color team) {
    return material ? MaterialAccess::data(material)->matrix.apply_to_light(team) : team;
}

}  // namespace tierline::detail
