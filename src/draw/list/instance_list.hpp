#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/memory.hpp"
#include "draw/list/instance.hpp"

namespace tierline::detail {

/// What scenes have put in a draw list, and where that lies among its plain quads: instances, and staged quads.
class InstanceList {
public:
    /// A clip, as one draw uses it.
    struct UsedClip {
        std::shared_ptr<const FrameTable> table;
        std::uint32_t first_texture = 0;  ///< Of its images, in `textures`.
        std::uint32_t unnumbered = 0;     ///< How many of those no instance has shown yet.
    };

    std::vector<UsedClip> clips;
    std::vector<std::uint32_t> textures;  ///< As `DrawList::use` gives them, or `no_index`.
    std::vector<InstanceStyle> styles;

    void clear();
    /// How many quads it stands for.
    [[nodiscard]] std::size_t quad_count() const { return quad_count_; }

    /// Room for some more instances, which follow this many plain quads. `commit` adds those that were filled in.
    [[nodiscard]] Instance* reserve(std::size_t count, std::size_t quads_before);
    void commit(const Instance* end, std::size_t quads) noexcept;

    /// A staged quad does not show until `add_staged` gives it its place. So it is written only once.
    /// `stage_up_to` stages those of the room that were filled in.
    [[nodiscard]] TIERLINE_INLINE Quad* room_to_stage(std::size_t count) {
        if (staged_count_ + count > staged_.size()) [[unlikely]]
            scratch(staged_, staged_count_ + count);
        return staged_.data() + staged_count_;
    }
    void stage_up_to(const Quad* end) { staged_count_ = static_cast<std::size_t>(end - staged_.data()); }
    [[nodiscard]] std::span<Quad> staged() { return {staged_.data(), staged_count_}; }
    [[nodiscard]] std::span<const Quad> staged() const { return {staged_.data(), staged_count_}; }
    /// Adds some of those, after this many plain quads.
    void add_staged(std::uint32_t first, std::uint32_t end, std::size_t quads_before) {
        if (Run* last = runs_.empty() ? nullptr : &runs_.back();
            last != nullptr && last->quads_before == quads_before) {
            if (last->first_staged == last->end_staged) last->first_staged = last->end_staged = first;
            if (last->end_staged == first) {
                last->end_staged = end;
                quad_count_ += end - first;
                return;
            }
        }
        runs_.push_back({quads_before, instance_count(), first, end});
        quad_count_ += end - first;
    }

    /// Calls `visit(role)` for each quad of an instance, far to near, and fills the Quad& that it returns.
    template <class Visit>
    TIERLINE_INLINE void expand(const Instance& instance, const Visit& visit) const {
        const UsedClip& clip = clips[instance.clip];
        const InstanceStyle& style = styles[instance.style];
        const auto add = [&](Role role, const FrameTable::Part& part, Point at, const Axes& axes,
                             Paint paint) TIERLINE_INLINE_LAMBDA {
            const Point pivot = pivot_of(part.cel, axes);
            Quad& quad = visit(role);
            fill_quad(quad, {at.x - pivot.x, at.y - pivot.y}, axes, part.cel.source, style.clip, paint);
            quad.texture = textures[clip.first_texture + part.image];
        };
        for_each_picture(instance, *clip.table, style, add);
    }
    /// All of the list as quads, in `buffer`.
    [[nodiscard]] std::span<const Quad> expand_all(std::span<const Quad> plain, std::vector<Quad>& buffer) const;

private:
    friend class ListReader;

    /// Instances and then staged quads, with no plain quad between them.
    struct Run {
        std::size_t quads_before = 0, end = 0;
        std::uint32_t first_staged = 0, end_staged = 0;
    };

    [[nodiscard]] std::size_t instance_count() const { return runs_.empty() ? 0 : runs_.back().end; }

    std::vector<Instance> instances_;  ///< It only grows. The last run says how many are in use.
    std::vector<Quad> staged_;         ///< It only grows too.
    std::vector<Run> runs_;
    std::size_t quad_count_ = 0, staged_count_ = 0;
};

}  // namespace tierline::detail
