#include "draw/list/scratch_targets.hpp"

#include <algorithm>
#include <utility>

#include "core/shrink_policy.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {

void ScratchTargets::begin(Assets& assets) {
    assets_ = &assets;
    std::erase_if(targets_, [](Target& target) { return ++target.idle_draws > ShrinkPolicy::rounds; });
    // An old list keeps the images that it shows from being used again, and some of those are targets.
    for (bool freed = !targets_.empty(); std::exchange(freed, false);) {
        for (Target& target : targets_) {
            if (ImageAccess::data(target.image)->is_held() || target.image.texture().pass->list.textures().empty())
                continue;
            freed = target.image.redraw() != nullptr;
        }
    }
}

ScratchTargets::Taken ScratchTargets::take(Size size, Color clear) {
    auto free = std::ranges::find_if(targets_, [size](const Target& target) {
        return target.idle_draws != 0 && target.image.size() == size && !ImageAccess::data(target.image)->is_held();
    });
    if (free == targets_.end()) {
        // A window that is being resized would otherwise leave a light map of every size behind.
        std::erase_if(targets_, [](const Target& target) { return target.idle_draws > most_views; });
        free = targets_.insert(targets_.end(), {*assets_->add_target(size)});
    }
    free->idle_draws = 0;
    return {free->image, free->image.redraw(clear)};
}

}  // namespace tierline::detail
