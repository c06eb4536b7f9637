#include "scene/frame/overlay_writer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"
#include "scene/fog/fog_access.hpp"

namespace tierline::detail {
namespace {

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

void OverlayWriter::begin_layer(const LayerItems& items, unsigned heeded) {
    // A whole map may hide, and its ground must still be listed as it is.
    const bool has_none_to_hide = !replay_.is_recording() && !items.has(shows_through);
    heeded_ = has_none_to_hide ? heeded & ~unsigned{hides} : heeded;
}

void OverlayWriter::write(Overlay overlay) {
    if (overlay == Overlay::shade) {
        const std::size_t first = quads().size();
        holes_.close(quads());
        record(first, {QuadTraits::Kind::shade}, white);
    } else if (overlay == Overlay::light) {
        stage_.lights().write([this](std::uint32_t slot) { return stage_.retouches().opacity_of(slot); }, targets_,
                              list());
        replay_.write_glow();
    } else {
        replay_.write_silhouettes(stage_.viewing().view->silhouettes);
    }
}

void OverlayWriter::open_hole(PackedRect pixels) {
    const std::size_t first = quads().size();
    holes_.open(pixels, quads());
    // The rest of the shade comes after the light, so this part's colour must not be darkened either.
    const FogOptions& fog = FogAccess::options(*stage_.viewing().view->fog);
    const bool has_color = fog.unseen * black != fog.unseen || fog.remembered * black != fog.remembered;
    record(first, {.kind = QuadTraits::Kind::shade, .glows = has_color && (heeded_ & glows) != 0}, white);
}

QuadTraits OverlayWriter::traits_of(const Item& item, const Entry& entry) const {
    QuadTraits traits{.glows = item.has(heeded_ & glows)};
    if (item.has(heeded_ & hides)) traits.kind = QuadTraits::Kind::hider;
    if (!item.has(heeded_ & shows_through)) return traits;

    traits.kind = QuadTraits::Kind::see_through;
    traits.team = stage_.instant().team(entry.slot);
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
    const bool spared = item.has(over_shade);
    const auto take_quad = [&](const Quad& whole, Role role) {
        const Quad quad = slice.cut(whole);
        if (!is_empty(quad.clip)) take(EffectQuad{quad, narrowed(traits, quad, role), role, spared});
    };
    if (entry.is_sprite != 0) {
        std::array<Quad, 3> by_role;
        ListAccess::instances(list()).expand(
            entry.sprite, [&](Role role) -> Quad& { return by_role[static_cast<std::size_t>(role)]; });
        for (const Role role : {Role::shadow, Role::body, Role::team}) {
            if (entry.sprite.frame.has(role)) take_quad(by_role[static_cast<std::size_t>(role)], role);
        }
        return;
    }
    const QuadRun& run = entry.run;
    std::uint32_t marker = slice.leftmost ? run.first_marker : run.end_marker;
    for (std::uint32_t at = run.first_quad; at <= run.end_quad; ++at) {
        for (; marker < run.end_marker && stage_.markers()[marker].quads_before <= at; ++marker)
            take(EffectQuad{.spared = spared, .marker = marker});
        if (at < run.end_quad) take_quad(stage_.quads()[at], stage_.role_of(at));
    }
}

void OverlayWriter::write(const LayerItems& items, const Slice& slice, bool goes_on) {
    const Item& item = items.items()[slice.index];
    for (const Entry& entry : items.entries(slice.index)) {
        const bool is_retouched = stage_.retouches().touch(entry.slot);
        if (!is_retouched) end_object();
        if (!is_retouched && !item.has(over_shade)) {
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
    PackedRect hole = no_pixels;
    for (EffectQuad& effect : effects) {
        effect.traits.glows = effect.traits.glows && (heeded_ & glows) != 0;
        if (!effect.spared || effect.marker != no_index) continue;
        if (const PackedRect own = bounds_of(effect.quad, stage_.viewing().clip); !is_empty(own))
            hole = joined(hole, own);
    }
    if (!is_empty(hole)) open_hole(hole);
    while (!effects.empty()) {
        const auto end =
            std::ranges::find_if(effects, [&](const EffectQuad& effect) { return effect.fade != effects[0].fade; });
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
    const Color fade = retoucher_.fade_of(effects[0]);
    const bool spared = std::ranges::all_of(effects, &EffectQuad::spared);
    const bool any_glows = std::ranges::any_of(effects, [](const EffectQuad& effect) { return effect.traits.glows; });
    const auto append_merged = [&](Retoucher::Colors colors) {
        const std::size_t first = quads().size();
        const std::span<const Quad> merged = retoucher_.merge(effects, fade, colors);
        quads().insert(quads().end(), merged.begin(), merged.end());
        if (!spared) holes_.darken_inside(quads(), first);
        return first;
    };
    // These go through the list only to be recorded.
    const std::size_t size = quads().size();
    for (EffectQuad effect : effects) {
        if (effect.marker != no_index || (any_glows && effect.traits.kind == QuadTraits::Kind::plain)) continue;
        effect.quad.tint = effect.quad.tint * fade;
        effect.traits.glows = false;
        put(effect);
    }
    if (any_glows) record(append_merged(Retoucher::Colors::glowing), {.glows = true}, fade);
    quads().resize(size);

    append_merged(Retoucher::Colors::lit);
    for (const EffectQuad& effect : effects) {
        if (effect.marker != no_index) put(effect);
    }
}

void OverlayWriter::put(const EffectQuad& effect) {
    if (effect.marker != no_index) {
        list().add(stage_.markers()[effect.marker]);
        return;
    }
    if (effect.quad.tint == Color{}) return;
    const std::size_t first = quads().size();
    quads().push_back(effect.quad);
    if (!effect.spared && !holes_.empty()) holes_.darken_inside(quads(), first);
    record(first, effect.traits, effect.quad.tint);
}

void OverlayWriter::record(std::size_t first, const QuadTraits& traits, Color tint) {
    const std::span added = std::span{quads()}.subspan(first);
    const auto brightness = [](Color color) { return static_cast<float>(std::max({color.r, color.g, color.b})); };
    for (Quad& quad : added) {
        QuadTraits own = traits;
        // A hole's shade has darkened it, and so must hide its silhouette as much.
        if (traits.kind == QuadTraits::Kind::see_through && quad.tint != tint)
            own.team = own.team.faded(brightness(quad.tint) / brightness(tint));
        replay_.record({&quad, 1}, own);
    }
    if (traits.glows && !added.empty() && added[0].blend == Blend::additive) {
        quads().resize(first);
    } else if (traits.glows) {
        std::ranges::transform(added, added.begin(), blackened);
    }
}

}  // namespace tierline::detail
