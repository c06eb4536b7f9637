#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/index_map.hpp"
#include "cpu/sheet.hpp"
#include "draw/list/walker.hpp"

namespace tierline::cpu {

/// Keeps a copy of each source that a material gives other colours, so that the painters draw it as any other.
class RecoloredSources {
public:
    /// Past this, `begin` drops all copies that the last render did not use.
    static constexpr std::size_t most_bytes = std::size_t{64} << 20U;
    static constexpr std::uint64_t idle_renders = 600;
    /// A copy that only one render used, such as that of a target, gives its memory to another after this many.
    static constexpr std::uint64_t trial_renders = 4;

    /// A copy whose pixels must be made before it is drawn.
    struct Job {
        Picture* to;
        const Picture* from;
        PackedRect source;
        detail::Recoloring recoloring;
    };

    /// Starts a render.
    void begin();
    /// Gives each quad the sheet that has all of its recoloured source, or null if it needs none. Empty if the list has
    /// no material. New copies take their serial numbers from `last_serial`.
    void find(std::span<const Quad> quads, const detail::ReadyList<Sheet>& ready, std::uint64_t& last_serial,
              std::vector<Sheet*>& sheets);
    /// Of the last `find`.
    [[nodiscard]] std::span<const Job> jobs() const { return jobs_; }
    /// Says that those are done.
    void commit() { jobs_.clear(); }

private:
    struct Copy {
        Sheet sheet;
        std::uint64_t key = 0;             ///< A hash of all that decides its pixels.
        std::uint64_t made = 0, used = 0;  ///< In renders.
    };

    Copy& add_copy(std::uint64_t key, Size size);

    std::vector<std::unique_ptr<Copy>> copies_, spares_;
    detail::IndexMap index_;
    std::vector<Job> jobs_;
    std::uint64_t renders_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace tierline::cpu
