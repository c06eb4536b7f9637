#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include <tierline/effect.hpp>

#include "input.hpp"

namespace fuzz {

inline tierline::Spread some_spread(Input& input, float step = 1) {
    return {input.number(step), input.number(step)};
}

inline tierline::EmitterStyle some_emitter_style(Input& input, const tierline::Clip& clip) {
    tierline::EmitterStyle style{.clip = clip,
                                 .burst = 3,
                                 .rate = static_cast<float>(input.between(-1, 1)) / 1000,
                                 .life = some_spread(input, 0.01F),
                                 .radius = input.number(),
                                 .speed = some_spread(input),
                                 .acceleration = input.point()};
    if (!input.one_in(2)) return style;
    style.colors = {{input.number(0.01F), input.color()}};
    style.scales = {{0.5F, input.number(0.125F)}};
    style.size = some_spread(input, 0.125F);
    style.spin = some_spread(input);
    style.rotates = input.one_in(2);
    style.drag = input.number(0.25F);
    style.landing = input.up_to(tierline::EmitterStyle::Landing::vanish);
    return style;
}

/// `Effect{}` if its parts are refused.
inline tierline::Effect some_effect(Input& input, const tierline::Clip& clip, bool nests = true) {
    using namespace tierline;
    const auto time = [&] { return input.one_in(4) ? forever : std::chrono::milliseconds{input.between(-1, 30)}; };
    std::vector<EffectPart> parts;
    for (int left = input.between(0, 3); left > 0; --left) {
        EffectPart& part =
            parts.emplace_back(EffectPart{.count = 2 - input.between(0, 2), .at_target = input.one_in(4)});
        switch (input.between(0, nests ? 8 : 7)) {
            case 0: part.what = SpritePart{clip, {}, input.up_to(Play::hold), time(), time()}; break;
            case 1: part.what = some_emitter_style(input, clip); break;
            case 2: part.what = TrailPart{some_emitter_style(input, clip)}; break;
            case 3: part.what = LightStyle{.lifetime = time()}; break;
            case 4: part.what = BeamPart{{.lifetime = time()}}; break;
            case 5: part.what = DecalPart{clip, {.lifetime = time()}}; break;
            case 6: part.what = ScarPart{clip, {}, time()}; break;
            case 7: part.what = FlashStyle{.lifetime = time()}; break;
            default: part.what = some_effect(input, clip, false);
        }
        if (input.one_in(2)) part.start = some_spread(input, 0.001F);
        if (input.one_in(2)) part.at = input.point();
        if (input.one_in(4)) part.scale = some_spread(input, 0.125F);
        if (input.one_in(4)) part.scatter = part.depth = input.number();
        if (input.one_in(4)) part.layer = std::to_string(input.between(0, 4));
        if (input.one_in(4)) part.one_of = "x";
    }
    const Result<Effect> effect = Effect::make(std::move(parts));
    check(effect || !effect.error().message.empty());
    return effect ? *effect : Effect{};
}

}  // namespace fuzz
