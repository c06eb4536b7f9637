#include "scene/frame/overlay_writer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "draw/reference/blend.hpp"
#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"
#include "scene/fog/fog_state.hpp"

namespace tierline::detail {
namespace {

bool has_color(Color shade) {
    return shade * black != shade;
}

/// What is left of its task's traits for one of its quads.
QuadTraits narrowed(QuadTraits traits, const Quad& quad, Role role) {
    if (role != Role::body || quad.blend != Blend::normal) traits.kind = QuadTraits::Kind::plain;
    if (role == Role::shadow || (quad.blend != Blend::normal && quad.blend != Blend::additive)) traits.glows = false;
    return traits;
}

}  // namespace

void OverlayWriter::begin(const ShadeMap& shade, std::span<const Quad> shade_quads) {
    targets_.begin(stage_.world().assets());
    holes_.begin(shade, shade_quads, stage_.viewing().clip);
    retoucher_.begin(targets_, stage_.viewing().view->zoom);
    replay_.begin(targets_);
    heeded_ = 0;
    has_open_object_ = false;
}

void OverlayWriter::end() {
    if (retoucher_.ran_out())
        stage_.note_loss(
            {Code::limit, "too many pixels fade or are outlined in one draw; some families do not show as one shape"});
    retoucher_.end();
}

void OverlayWriter::begin_layer(const LayerItems& items, unsigned heeded) {
    // A whole map may hide, and its ground must still be listed as it is.
    const bool has_none_to_hide = !replay_.is_recording() && !items.has(shows_through);
    heeded_ = has_none_to_hide ? heeded & ~unsigned{hides} : heeded;
}

void OverlayWriter::write(Overlay overlay) {
    if (overlay == Overlay::shade) {
        shade_quads_.clear();
        holes_.close(shade_quads_);
        for (const Quad& quad : shade_quads_) put(quad, {QuadTraits::Kind::shade});
    } else if (overlay == Overlay::light) {
        stage_.lights().write([this](std::uint32_t slot) { return stage_.retouches().opacity_of(slot); }, targets_,
                              list());
        replay_.write_glow();
    } else {
        replay_.write_silhouettes(stage_.viewing().view->silhouettes);
    }
}

void OverlayWriter::open_hole(const EffectQuad& effect) {
    if (effect.height == on_the_ground) return;
    shade_quads_.clear();
    holes_.open(bounds_of(effect.quad, stage_.viewing().clip), shade_quads_);
    // The rest of the shade comes after the light, so this part's colour must not be darkened either.
    const FogOptions& fog = FogState::of(*stage_.viewing().view->fog).options;
    const bool glows_too = (has_color(fog.unseen) || has_color(fog.remembered)) && (heeded_ & glows) != 0;
    for (const Quad& quad : shade_quads_) put(quad, {.kind = QuadTraits::Kind::shade, .glows = glows_too});
}

QuadTraits OverlayWriter::traits_of(const Item& item, const Entry& entry) const {
    QuadTraits traits{.glows = item.has(heeded_ & glows)};
    if (item.has(heeded_ & hides)) traits.kind = QuadTraits::Kind::hider;
    if (!item.has(heeded_ & shows_through)) return traits;

    traits.kind = QuadTraits::Kind::see_through;
    const bool has_own_team = entry.is_sprite != 0 && entry.sprite.tint == word_of(white) && entry.sprite.team != 0;
    traits.team = has_own_team ? std::bit_cast<Color>(entry.sprite.team) : stage_.instant().team(entry.slot);
    // A task with its own `draw` tells its team only by its masks.
    if (traits.team == Color{} && entry.is_sprite != 0 && entry.sprite.frame.has(Role::team))
        traits.team = std::bit_cast<Color>(entry.sprite.team);
    for (std::uint32_t quad = entry.is_sprite == 0 ? entry.run.first_quad : 0;
         entry.is_sprite == 0 && traits.team == Color{} && quad < entry.run.end_quad; ++quad) {
        if (stage_.role_of(quad) == Role::team) traits.team = stage_.quads()[quad].tint;
    }
    if (traits.team == Color{}) traits.team = white;
    traits.team.a = 255;
    return traits;
}

template <class Take>
void OverlayWriter::for_each_quad(const Item& item, const Entry& entry, const Slice& slice, const Take& take) const {
    const QuadTraits traits = traits_of(item, entry);
    const auto take_quad = [&](const Quad& whole, Role role, float height) {
        const Quad quad = slice.cut(whole);
        if (!is_empty(quad.clip)) take(EffectQuad{quad, narrowed(traits, quad, role), role, height});
    };
    if (entry.is_sprite != 0) {
        std::array<Quad, 3> by_role;
        ListAccess::instances(list()).expand(
            entry.sprite, [&](Role role) -> Quad& { return by_role[static_cast<std::size_t>(role)]; });
        for (const Role role : {Role::shadow, Role::body, Role::team}) {
            if (entry.sprite.frame.has(role)) take_quad(by_role[static_cast<std::size_t>(role)], role, on_the_ground);
        }
        return;
    }
    const QuadRun& run = entry.run;
    std::uint32_t marker = slice.leftmost ? run.first_marker : run.end_marker;
    for (std::uint32_t at = run.first_quad; at <= run.end_quad; ++at) {
        for (; marker < run.end_marker && stage_.markers()[marker].quads_before <= at; ++marker)
            take(EffectQuad{.marker = marker});
        if (at < run.end_quad) take_quad(stage_.quads()[at], stage_.role_of(at), stage_.height_of(at));
    }
}

void OverlayWriter::write(const LayerItems& items, const Slice& slice, bool goes_on) {
    const Item& item = items.items()[slice.index];
    for (const Entry& entry : items.entries(slice.index)) {
        const bool is_retouched = stage_.retouches().touch(entry.slot);
        if (!is_retouched) {
            end_object();
            for_each_quad(item, entry, slice, [this](const EffectQuad& effect) { put(effect); });
            continue;
        }
        if (!std::exchange(has_open_object_, true)) retoucher_.begin_object();
        retoucher_.begin_member(entry.slot);
        for_each_quad(item, entry, slice, [this](const EffectQuad& effect) { retoucher_.add(effect); });
    }
    if (!goes_on) end_object();
}

void OverlayWriter::end_object() {
    if (!std::exchange(has_open_object_, false)) return;
    std::span<EffectQuad> effects = retoucher_.end_object();
    // How far beyond the viewport tasks are staged depends on other tasks, which must not change this one's pixels.
    const auto outside = std::ranges::remove_if(effects, [this](const EffectQuad& effect) {
        return effect.marker == no_index && is_empty(bounds_of(effect.quad, stage_.viewing().clip));
    });
    effects = effects.first(effects.size() - outside.size());
    for (EffectQuad& effect : effects) effect.traits.glows = effect.traits.glows && (heeded_ & glows) != 0;
    while (!effects.empty()) {
        // The game draws at a marker, so what lies on its two sides cannot be one picture.
        const auto end = std::ranges::find_if(effects.subspan(1), [&](const EffectQuad& effect) {
            return effect.fade != effects[0].fade || effect.marker != no_index || effects[0].marker != no_index;
        });
        const std::span<EffectQuad> run{effects.begin(), end};
        effects = effects.subspan(run.size());
        const Color fade = run[0].fade != no_index ? retoucher_.fade_of(run[0]) : white;
        if (fade != white && fade != Color{} && run.size() > 1 && retoucher_.can_merge(run)) {
            write_as_one(run);
            continue;
        }
        for (EffectQuad& effect : run) {
            if (fade != white) effect.quad.tint = effect.quad.tint * fade;
            put(effect);
        }
    }
}

void OverlayWriter::write_as_one(std::span<EffectQuad> effects) {
    using Colors = Retoucher::Colors;
    const Color fade = retoucher_.fade_of(effects[0]);
    const float height = std::ranges::max(effects, {}, &EffectQuad::height).height;
    const bool any_glows = std::ranges::any_of(effects, [](const EffectQuad& effect) { return effect.traits.glows; });
    const auto record = [this](const Quad& quad, const QuadTraits& traits) { replay_.record({&quad, 1}, traits); };
    const auto add = [this](const Quad& quad, const QuadTraits& /*traits*/) { quads().push_back(quad); };
    for (const EffectQuad& effect : effects) open_hole(effect);
    bool has_shape = false;
    for (EffectQuad effect : effects) {
        if (any_glows && effect.traits.kind == QuadTraits::Kind::plain) continue;
        if (effect.traits.kind == QuadTraits::Kind::see_through && std::exchange(has_shape, true))
            effect.traits.hides_shapes = effect.quad.tint.a;
        effect.quad.tint = effect.quad.tint * fade;
        effect.traits.glows = false;
        shade_in_holes(effect.quad, effect.traits, effect.height, record);
    }
    if (any_glows) {
        for (const Quad& quad : retoucher_.merge(effects, fade, Colors::glowing))
            shade_in_holes(quad, {.glows = true}, height, record);
    }
    for (const Colors colors : {Colors::stains, Colors::lit}) {
        for (const Quad& quad : retoucher_.merge(effects, fade, colors)) shade_in_holes(quad, {}, height, add);
    }
}

void OverlayWriter::put(const EffectQuad& effect) {
    if (effect.marker != no_index) {
        list().add(stage_.markers()[effect.marker]);
    } else if (effect.quad.tint != Color{}) {
        open_hole(effect);
        shade_in_holes(effect.quad, effect.traits, effect.height,
                       [this](const Quad& quad, const QuadTraits& traits) { put(quad, traits); });
    }
}

template <class Put>
void OverlayWriter::shade_in_holes(const Quad& quad, const QuadTraits& traits, float height, const Put& put) {
    const std::span<const ShadeHoles::Part> parts = holes_.empty()
                                                        ? std::span<const ShadeHoles::Part>{}
                                                        : holes_.cut(bounds_of(quad, stage_.viewing().clip), height);
    if (parts.empty()) put(quad, traits);
    for (const auto& [pixels, shade] : parts) {
        if (shade.a == 255) continue;
        const auto rest = static_cast<std::uint8_t>(255 - shade.a);
        Quad slice = quad;
        slice.clip = pixels;
        // A stencil of a target would have to be drawn in memory, so a tint stands in for it.
        const bool shows_target = quad.texture < list().textures().size() && list().textures()[quad.texture]->pass;
        const bool takes_color = has_color(shade) && quad.blend == Blend::normal;
        // What a multiplied quad darkens has been shaded already.
        if (quad.blend != Blend::multiply)
            slice.tint = quad.tint *
                         (takes_color && shows_target ? blend(shade, white, Blend::normal) : Color{rest, rest, rest});
        QuadTraits own = traits;
        own.team = traits.team * Color{rest, rest, rest, rest};
        put(slice, own);
        if (!takes_color || shows_target) continue;
        Quad haze = stage_.maker().copies().stencil(slice, Stencil::filled, 0, list());
        haze.tint = shade * Color{quad.tint.a, quad.tint.a, quad.tint.a, quad.tint.a};
        put(as_light(haze), {.glows = (heeded_ & glows) != 0});
    }
}

void OverlayWriter::put(const Quad& quad, const QuadTraits& traits) {
    replay_.record({&quad, 1}, traits);
    if (!traits.glows || quad.blend != Blend::additive) quads().push_back(traits.glows ? blackened(quad) : quad);
}

}  // namespace tierline::detail
