#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <tierline/handle.hpp>
#include <tierline/time.hpp>

namespace tierline {

/// The work of a scene's last update and last draw.
struct SceneStats {
    std::size_t alive = 0;

    std::size_t resumed = 0;  ///< Waits that fell due.
    std::size_t updated = 0;  ///< Tasks whose update was called.

    std::size_t visited = 0;  ///< Tasks that the draw looked at.
    std::size_t drawn = 0;    ///< Those that put something in the list.
    std::size_t culled = 0;   ///< The rest of the tasks then alive, looked at or not.
    std::size_t sorted = 0;   ///< Objects ordered: tasks, tall tiles, particles and so on.
    std::size_t cuts = 0;     ///< Extra slices that cycles of boxes needed.
    std::size_t quads = 0;

    Duration update_time{};
    Duration cull_time{};   ///< Finding what is in view, and making its quads.
    Duration order_time{};  ///< Sorting them.
    Duration list_time{};   ///< Writing the list.
};

/// Why one task is drawn over another.
struct Explanation {
    enum class Rule : std::uint8_t {
        none,       ///< They are one task, or one of them has ended, is hidden or draws nothing.
        layer,      ///< The values are layer numbers.
        sub_order,  ///< They sort as one object. The values are sub-orders, with a parent at 0.
        depth,      ///< Without their depths, the order would be the reverse or a tie. The values are the depths.
        y,          ///< The values include the depths, and so do those of boxes.
        box,        ///< One box is behind the other. The values are the faces that separate them, on one axis.
        box_key,    ///< Neither box is behind the other. The values are their keys.
        between,    ///< Neither box is behind the other, but other boxes between them decide against the keys.
        creation,   ///< All else is equal. The values count the tasks added before each.
    };

    Rule rule = Rule::none;
    TaskId above{}, below{};
    double above_value = 0, below_value = 0;
    /// The same as an English sentence.
    std::string text{};
};

}  // namespace tierline
