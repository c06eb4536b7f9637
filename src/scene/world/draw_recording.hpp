#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#include <tierline/canvas.hpp>

namespace tierline::detail {

/// The calls that one `draw` made to its canvas. They hold their art, and point at nothing of the game's.
class DrawRecording {
public:
    /// Those arguments of a call that cannot be copied as bytes.
    struct Art {
        Frame frame{};
        Clip clip{};
        Material material{};
    };

    [[nodiscard]] bool empty() const { return calls_.empty(); }
    /// It keeps its memory.
    void clear() noexcept {
        calls_.clear();
        points_.clear();
        depends_on_fog_ = false;
    }

    /// `call(canvas, art, points)` makes the call again.
    template <class Call>
    void add(const Call& call, Art art, std::span<const Vec2> points) {
        static_assert(std::is_trivially_copyable_v<Call> && sizeof(Call) <= sizeof(Entry::state));
        points_.insert(points_.end(), points.begin(), points.end());
        Entry& entry = calls_.emplace_back(Entry{std::move(art), points_.size() - points.size(), points.size()});
        ::new (entry.state.data()) Call{call};
        entry.run = [](const Entry& own, Canvas& canvas, std::span<const Vec2> its_points) {
            (*std::launder(reinterpret_cast<const Call*>(own.state.data())))(canvas, own.art, its_points);
        };
    }

    /// The `draw` could see this fog, or that there was none. So what it drew may be for one player only.
    void note_fog(const Fog* fog) {
        depends_on_fog_ = true;
        fog_ = fog;
    }

    void replay(Canvas& canvas) const {
        if (depends_on_fog_ && canvas.view().fog != fog_) return;
        for (const Entry& entry : calls_) entry.run(entry, canvas, {points_.data() + entry.first_point, entry.points});
    }

private:
    struct Entry {
        Art art;
        std::size_t first_point = 0, points = 0;
        void (*run)(const Entry& own, Canvas& canvas, std::span<const Vec2> its_points) = nullptr;
        alignas(double) std::array<std::byte, 64> state{};
    };

    std::vector<Entry> calls_;
    std::vector<Vec2> points_;
    const Fog* fog_ = nullptr;  ///< It is only compared.
    bool depends_on_fog_ = false;
};

}  // namespace tierline::detail
