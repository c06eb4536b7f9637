#pragma once

// What one player sees and remembers, and how that is read out and put back.

#include "art.hpp"

namespace skirmish {

/// A ghost in the game's own terms.
struct Sighting {
    int id = 0;
    Kind kind = Kind::keep;
    int owner = 0;
    Point at{};
    Color tint = white;
};

struct Recollection {
    std::vector<Sight> grid = std::vector<Sight>(std::size_t{fog_cells} * fog_cells, Sight::unseen);
    std::vector<Sighting> sightings{};
};
using Recollections = std::array<Recollection, 2>;

class Vision {
public:
    Vision(Scene& scene, const Art& art, int player, const Recollections& known)
        : scene_(scene), art_(art), player_(player) {
        const auto& [grid, sightings] = known.at(static_cast<std::size_t>(player));
        fog_.set_sights(grid);
        for (const auto& [id, kind, owner, at, tint] : sightings) {
            const Thing seen{.kind = kind, .owner = owner, .at = at};
            add_ghost(scene, memory_,
                      {.id = static_cast<std::uint64_t>(id),
                       .layer = field_layer,
                       .at = place_of(scene, seen),
                       .pictures = {{.clip = art.clip_of(seen), .look = look_of(seen), .tint = tint}}});
        }
    }
    /// The scene's `GhostGroup` points at its fog.
    Vision(const Vision&) = delete;
    Vision& operator=(const Vision&) = delete;

    /// A fog has no past, so call it between updates: the ghosts then change at once too.
    void look_around(const World& world) {
        std::vector<TaskId> enemy_buildings;
        fog_.dim();
        for (const Thing& thing : world.things) {
            if (thing.owner == player_ && has_health(thing.kind)) {
                fog_.reveal(ground_at(scene_, thing.at), static_cast<float>(stats_of(thing.kind).sight));
            } else if (is_building(thing.kind)) {
                enemy_buildings.push_back(scene_.find(static_cast<std::uint64_t>(thing.id)));
            }
        }
        remember(scene_, memory_, enemy_buildings);
    }

    [[nodiscard]] Recollection recollect() const {
        Recollection known{.grid = {fog_.sights().begin(), fog_.sights().end()}};
        for (const Ghost& ghost : ghosts_of(scene_, memory_)) {
            const Ghost::Picture& picture = ghost.pictures.front();
            const auto shows = [&](const auto& entry) { return entry.second == picture.clip; };
            const auto [kind, owner] = std::ranges::find_if(art_.clips, shows)->first;
            const Point at{static_cast<int>(ghost.at.x * pace), static_cast<int>(ghost.at.y * pace)};
            known.sightings.push_back({static_cast<int>(ghost.id.value_or(0)), kind, owner, at, picture.tint});
        }
        return known;
    }

    [[nodiscard]] const Fog& fog() const { return fog_; }

private:
    Scene& scene_;
    const Art& art_;
    int player_;
    Fog fog_ = *Fog::make(scene_.assets(), {.area = {0, 0, map_paces, map_paces},
                                            .cell_size = fog_cell,
                                            .unseen = Color::rgb(0x0A0E16),
                                            .remembered = Color::straight(10, 14, 22, 130)});
    Handle<GhostGroup> memory_ = scene_.add(GhostGroup{fog_});
};

}  // namespace skirmish
