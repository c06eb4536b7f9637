#pragma once

#include <cstdint>
#include <map>

#include "demo/commander.hpp"

namespace tierline::demo {

/// Plays the battle by touch. One finger pans, or selects a rectangle if it rested first. Two zoom. A tap selects or
/// sends.
class Fingers {
public:
    Fingers(Show& show, Commander& commander) : show_(show), commander_(commander) {}

    void handle(const app::Event& event);

private:
    enum class Gesture : std::uint8_t { tap, pan, drag };

    void put_down(const app::Event& event);
    void slide(const app::Event& event);
    void lift(const app::Event& event);
    void pan_and_pinch(Pixel from, Pixel to, Pixel other);

    Show& show_;
    Commander& commander_;
    /// Where each finger was when it last counted as moved.
    std::map<int, Pixel> down_;
    Gesture gesture_ = Gesture::tap;
    Duration began_{};
};

}  // namespace tierline::demo
