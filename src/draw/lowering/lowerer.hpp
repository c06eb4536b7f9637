#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "draw/copies/copy_store.hpp"
#include "draw/list/scratch_targets.hpp"
#include "draw/lowering/row_painter.hpp"
#include "draw/lowering/target_images.hpp"

namespace tierline::detail {

/// Rewrites lists for a back end that has no materials, and only the nearest and linear filters. A frame with a palette
/// or a matrix becomes a copy in the new colours. `Filter::pixel_art` becomes a linear filter on an enlarged copy.
class Lowerer {
public:
    enum class Targets : std::uint8_t { kept, in_memory };
    struct Lowered {
        const DrawList* list = nullptr;
        Status status{};
    };

    explicit Lowerer(Targets targets, RenderInMemory renderer = {})
        : targets_(targets), images_(paint_rows, std::move(renderer)) {}

    /// Starts a frame, and lets go of the last one's lists.
    void begin();
    /// It is the list itself if that has nothing to rewrite. Otherwise it is valid until the next `begin`.
    [[nodiscard]] Lowered lower(const DrawList& list);
    /// As `TargetImages::prepare`.
    [[nodiscard]] std::pair<const Image*, Status> in_memory(const Texture& target) { return images_.prepare(target); }

private:
    [[nodiscard]] bool needs_lowering(const DrawList& list) const;
    Status lower(Quad quad, const DrawList& list, DrawList& lowered);
    /// Has the quad show a copy of its source, which the device draws. `factors` enlarge it.
    void show_enlarged(Quad& quad, const std::shared_ptr<const Texture>& texture, Size factors, DrawList& lowered);
    /// The same, for a copy that is made in memory.
    void show_copy(Quad& quad, const Texture& texture, const Recoloring& recoloring, Size factors, DrawList& lowered);

    Targets targets_;
    Assets assets_;
    TargetImages images_;
    CopyStore copies_;
    ScratchTargets enlarged_;
    std::vector<std::unique_ptr<DrawList>> lists_;
    std::size_t lists_used_ = 0;
    std::vector<Quad> quads_;
};

}  // namespace tierline::detail
