#pragma once

#include <optional>

#include "demo/show.hpp"
#include "event.hpp"

namespace tierline::demo {

/// Turns points on the screen into selections and orders.
class Commander {
public:
    explicit Commander(Show& show) : show_(show) {}

    /// The left button selects, and the right one sends.
    void handle(const app::Event& event);

    /// A drag on the minimap moves the view. Any other selects what is in its rectangle, or under its point.
    void begin_drag(Pixel at);
    void drag_to(Pixel at);
    void end_drag(bool adding);
    void cancel_drag();

    /// Selects the group around one of the player's units. Anywhere else, it sends those that are selected.
    void tap(Pixel at);
    void select_all();

    [[nodiscard]] bool on_minimap(Pixel at) const;
    /// The rectangle that is being dragged out.
    [[nodiscard]] std::optional<IntRect> band() const;

private:
    void send(Pixel at);
    /// What can be selected, without what lies over it.
    [[nodiscard]] View view_of_units() const;
    [[nodiscard]] std::vector<TaskId> pick_around(Pixel at, float reach) const;

    Show& show_;
    Pixel pointer_;
    std::optional<Pixel> drag_start_;
    bool steering_ = false;  ///< The minimap is being dragged.
};

}  // namespace tierline::demo
