#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <tierline/effect.hpp>

namespace tierline::detail {

/// An effect's timeline. It never changes.
struct EffectData {
    /// Where a part stands among those with its `one_of`.
    struct Choice {
        std::uint32_t first = 0;  ///< The index of the first of them.
        std::uint32_t number = 0, count = 1;
    };

    std::vector<EffectPart> parts;
    std::vector<Choice> choices{};  ///< One for each part.

    // With those of its nested effects, as they were when it was made.
    std::vector<std::string> layers{};
    std::int64_t tasks = 0;
    double particles = 0;
    int nesting = 0;
    /// Whether `stop` could change anything.
    bool can_stop = false;
};

/// What the copies of an effect share.
struct EffectSource {
    std::shared_ptr<const EffectData> data;
    /// What `reload_effect` needs.
    std::shared_ptr<void> files{};

    /// Null for `Effect{}`.
    static EffectSource* of(const Effect& effect) { return effect.source_.get(); }
};

/// How long a scar shows where it has no layer to stay in.
inline constexpr Duration passing_scar_time = DecalStyle{}.lifetime;

[[nodiscard]] Play play_of(const SpritePart& sprite);
/// The longest that one copy of a part lives.
[[nodiscard]] Duration lifetime_of(const EffectPart& part);
/// When a copy starts, with this value from its spread.
[[nodiscard]] Duration start_of(const EffectPart& part, int copy, float start);

template <class... Functions>
struct Overloaded : Functions... {
    using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

}  // namespace tierline::detail
