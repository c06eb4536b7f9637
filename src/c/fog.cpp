// Fog of war, and what it remembers.

#include <tierline/ghosts.hpp>

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

tl_fog_options tl_default_fog_options() {
    const FogOptions usual;
    return {usual.cell_size, to_c(usual.unseen), to_c(usual.remembered), cookie};
}

tl_code tl_fog_create(tl_assets assets, tl_rect area, const tl_fog_options* options, tl_fog* out) {
    return create(out, [&] {
        const auto [cell_size, unseen, remembered, mark] = or_default(options, tl_default_fog_options);
        return FogObject{{pin(assets)},
                         value_of(Fog::make(peek(assets), {from(area), cell_size, from(unseen), from(remembered)}))};
    });
}

tl_code tl_fog_destroy(tl_fog fog) {
    return destroy(fog);
}

tl_code tl_fog_dim(tl_fog fog) {
    return guarded([&] { peek(fog).dim(); });
}

tl_code tl_fog_reveal(tl_fog fog, tl_vec3 centre, float radius) {
    return guarded([&] { return peek(fog).reveal(from(centre), radius); });
}

tl_code tl_fog_reveal_many(tl_fog fog, const tl_vec3* centres, size_t centres_count, float radius) {
    return guarded([&] {
        Fog& own = peek(fog);
        for (const tl_vec3 centre : span_from(centres, centres_count)) require(own.reveal(from(centre), radius));
    });
}

tl_code tl_fog_at(tl_fog fog, tl_vec3 point, tl_sight* out) {
    return give(out, [&] { return static_cast<tl_sight>(peek(fog).at(from(point))); });
}

tl_code tl_fog_cells(tl_fog fog, tl_size* out) {
    return give(out, [&] { return to_c(peek(fog).cells()); });
}

tl_code tl_fog_sights(tl_fog fog, const uint8_t** out, size_t* out_count) {
    return give_items(out, out_count, [&] {
        return mapped(peek(fog).sights(), [](Sight sight) { return static_cast<std::uint8_t>(sight); });
    });
}

tl_code tl_fog_set_sights(tl_fog fog, const uint8_t* sights, size_t sights_count) {
    return guarded([&] {
        return peek(fog).set_sights(
            mapped(span_from(sights, sights_count), [](std::uint8_t sight) { return Sight{sight}; }));
    });
}

tl_code tl_fog_share(tl_fog fog, tl_fog ally) {
    return guarded([&] { return peek(fog).share(peek(ally)); });
}

tl_code tl_scene_add_ghost_group(tl_scene scene, tl_fog fog, tl_task* out) {
    return add_to(scene, out, [&](SceneObject& own) {
        const std::shared_ptr<const Fog> kept = pin(fog);
        if (std::ranges::count(own.fogs_of_ghosts, kept) == 0) own.fogs_of_ghosts.push_back(kept);
        return own.add(GhostGroup{*kept});
    });
}

tl_code tl_scene_remember(tl_scene scene, tl_task ghosts, const tl_task* tasks, size_t tasks_count) {
    return guarded([&] {
        const auto own = pin(scene);
        return remember(*own, typed<GhostGroup>(*own, ghosts, "a ghost group"), vector_from(tasks, tasks_count));
    });
}
