#pragma once

#include <cstdint>
#include <string>

#include <tierline/geometry.hpp>
#include <tierline/time.hpp>

namespace tierline::app {

enum class Button : std::uint8_t { left, middle, right };

/// Something that the player did, whether SDL 2, SDL 3 or a browser told of it.
struct Event {
    enum class Kind : std::uint8_t {
        quit,
        move,
        press,
        release,
        wheel,
        key_down,
        key_up,
        text,
        finger_down,
        finger_move,
        finger_up,
        cancel,  ///< No key, button or finger is down any more, and none was let go on purpose.
    };

    Kind kind = Kind::quit;
    /// Of the mouse or a finger.
    Pixel at{};
    Button button = Button::left;
    /// Notches of the wheel, away from the player.
    float steps = 0;
    /// What was typed; or a key's name as SDL gives it, such as "A", "Left" or "Keypad +".
    std::string text{};
    /// The key was down already.
    bool repeats = false;
    bool shift = false;
    /// Tells the fingers apart.
    int finger = 0;
    /// When a finger did this, on any clock.
    Duration time{};

    [[nodiscard]] bool is(Kind wanted, Button which) const { return kind == wanted && button == which; }
    /// The name of the key that has just gone down, or nothing.
    [[nodiscard]] std::string new_key() const { return kind == Kind::key_down && !repeats ? text : ""; }
};

}  // namespace tierline::app
