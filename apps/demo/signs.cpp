#include "demo/signs.hpp"

#include <algorithm>

namespace tierline::demo {

void HealthBar::draw(Canvas& canvas) const {
    constexpr Color amber = Color::rgb(0xffd23c);
    canvas.fill(bounds(), black.faded(0.7F));
    canvas.fill({-width / 2 * scale, -scale, std::max(width * share, 1.F) * scale, 2 * scale},
                mix(mix(Color::rgb(0xff3c28), amber, 2 * share), Color::rgb(0x5cf046), 2 * share - 1));
}

}  // namespace tierline::demo
