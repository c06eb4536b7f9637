#include "draw/shapes/shape_atlas.hpp"

#include "core/shrink_policy.hpp"
#include "draw/shapes/shape_work.hpp"

namespace tierline::detail {

ShapeAtlas::ShapeAtlas() = default;
ShapeAtlas::~ShapeAtlas() = default;

void ShapeAtlas::begin(Assets& assets) {
    assets_ = &assets;
    if (!work_) return;
    if (++idle_draws_ > ShrinkPolicy::rounds) {
        work_.reset();
        return;
    }
    if (work_->cache.begin()) work_->masks.sheets().free_unused();
    work_->masks.sheets().clear();
}

Status ShapeAtlas::finish(std::span<Quad> staged, DrawList& list) {
    if (!work_ || work_->masks.sheets().count() == 0) return {};
    const Sheets& sheets = work_->masks.sheets();
    const MaskCache::Numbers numbers = work_->cache.show(sheets, *assets_, list);
    for (Quad& quad : staged) {
        if (quad.texture - first_sheet < sheets.count()) quad.texture = numbers[quad.texture - first_sheet];
    }
    return sheets.ran_out() ? Status{Code::limit, "the shapes of one draw have too many edges; some are left out"}
                            : Status{};
}

ShapeWork& ShapeAtlas::work() {
    if (!work_) work_ = std::make_unique<ShapeWork>();
    idle_draws_ = 0;
    return *work_;
}

}  // namespace tierline::detail
