#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "scene/scars/scar_pages.hpp"
#include "scene/world/ground_memory.hpp"

namespace tierline::detail {

/// Keeps earlier pixels of a layer's pages, patch by patch, and paints the pages as a view must show them.
///
/// A patch of a page's rim is one of its own. It is judged at the same ground as the patch that it repeats.
class ScarMemory {
public:
    using Place = ScarPages::Place;
    using Pixels = decltype(ScarPatch::pixels);

    void bind(World& world, TaskId task) { memory_.bind(world, task); }
    [[nodiscard]] bool is_bound() const { return memory_.is_bound(); }

    /// For the changes that are about to be made.
    [[nodiscard]] ScarPages::BeforeChange watch();

    /// The pages in an area that a view shows in place of the present ones, in order. Valid until the next call.
    [[nodiscard]] std::span<const std::pair<Place, Image>> pages_for(const View& view, const ScarPages::Units& area,
                                                                     const ScarPages& pages, Assets& assets);

    /// As in ScarLayer.
    [[nodiscard]] std::vector<ScarPatch> remembered(const Fog& fog);
    void set_remembered(const Fog& fog, std::span<const ScarPatch> patches);

private:
    /// Null stands for a blank patch.
    using Memory = GroundMemory<std::shared_ptr<const Pixels>>;
    struct Painted {
        Image image;
        std::uint64_t hash = 0;  ///< Of all that it was painted from.
        int idle_draws = 0;
    };

    void note(Place place, const Bitmap& page, IntRect part, bool only_clears);
    [[nodiscard]] const Image& paint(const Fog* fog, std::span<const Memory::Earlier> patches, const ScarPages& pages,
                                     Assets& assets);

    Memory memory_;
    std::map<std::pair<std::uintptr_t, Place>, Painted> painted_;  ///< By the address of a view's fog.
    std::vector<std::pair<Place, Image>> shown_;
};

}  // namespace tierline::detail
