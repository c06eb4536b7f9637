#include "art_folder.hpp"
#include "demo/battle.hpp"
#include "pixels/scenes.hpp"

namespace bench::pixels {

tierline::DrawList draw_demo() {
    tierline::demo::Battle battle{{.art = art_folder(), .units = 10'000}};
    for (int tick = 0; tick < 100; ++tick) battle.tick();
    tierline::View view = battle.view(screen);
    view.fog = nullptr;
    tierline::DrawList list;
    battle.scene().draw(view, list);
    return list;
}

}  // namespace bench::pixels
