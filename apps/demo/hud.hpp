#pragma once

#include <optional>
#include <string>

#include "demo/battle.hpp"

namespace tierline::demo {

/// What the player's screen says, besides what the battle itself tells.
struct Notes {
    std::string corner{};  ///< Top left.
    std::string footer{};  ///< Bottom right.
    std::string banner{};  ///< In the middle.
    /// The area that is being dragged out, in pixels.
    std::optional<IntRect> band{};
};

/// What is drawn over a battle: the minimap, which is a second view of its scene, and the score and notes.
class Hud {
public:
    /// Adds the minimap's tasks to the battle, which must outlive this.
    explicit Hud(Battle& battle);

    /// What the minimap shows, in projected units.
    [[nodiscard]] Rect charted() const { return charted_; }
    /// The minimap that goes with the main view.
    [[nodiscard]] View minimap(const View& main) const;
    /// Appends the minimap, and the area that is being dragged out.
    void draw(const View& main, std::optional<IntRect> band, DrawList& list) const;
    /// Appends the score and the notes.
    void write(IntRect screen, const Notes& notes, DrawList& list) const;

private:
    Battle& battle_;
    Rect charted_;
};

}  // namespace tierline::demo
