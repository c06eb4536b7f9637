#include "draw/list/instance_list.hpp"

#include "core/assert.hpp"

namespace tierline::detail {

void InstanceList::clear() {
    clips.clear();
    textures.clear();
    styles.clear();
    runs_.clear();
    quad_count_ = staged_count_ = 0;
}

Instance* InstanceList::reserve(std::size_t count, std::size_t quads_before) {
    const std::size_t size = instance_count();
    TIERLINE_ASSERT(runs_.empty() || runs_.back().quads_before <= quads_before);
    if (runs_.empty() || runs_.back().quads_before != quads_before || runs_.back().end_staged != 0)
        runs_.push_back({quads_before, size});
    return scratch(instances_, size + count) + size;
}

void InstanceList::commit(const Instance* end, std::size_t quads) noexcept {
    runs_.back().end = static_cast<std::size_t>(end - instances_.data());
    quad_count_ += quads;
}

std::span<const Quad> InstanceList::expand_all(std::span<const Quad> plain, std::vector<Quad>& buffer) const {
    Quad* const first = scratch(buffer, plain.size() + quad_count_);
    Quad* next = first;
    Run done;
    for (const Run& run : runs_) {
        next = std::ranges::copy(plain.subspan(done.quads_before, run.quads_before - done.quads_before), next).out;
        for (const Instance& instance : std::span{instances_}.subspan(done.end, run.end - done.end))
            expand(instance, [&](Role /*role*/) -> Quad& { return *next++; });
        next = std::copy(staged_.data() + run.first_staged, staged_.data() + run.end_staged, next);
        done = run;
    }
    next = std::ranges::copy(plain.subspan(done.quads_before), next).out;
    TIERLINE_ASSERT(next == first + plain.size() + quad_count_);
    return {first, next};
}

}  // namespace tierline::detail
