#pragma once

#include <functional>

#include <tierline/effect.hpp>

#include "formats/effects/effect_art.hpp"

namespace tierline::detail {

/// What the parts of one file may refer to.
struct PartContext {
    EffectArt& art;
    Node file_sheet;
    /// Reads the effect that a part's `file` names.
    std::function<Effect(Node part)> include;
};

/// Reads one entry of `parts` in version 1 of the format. assets/effect.schema.json has the same keys.
[[nodiscard]] EffectPart read_effect_part(Node node, const PartContext& context);

}  // namespace tierline::detail
