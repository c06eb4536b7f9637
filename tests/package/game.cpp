// Uses each of the parts that need only the standard library. It is built with no exceptions and no RTTI.

#include <chrono>

#include <tierline/actions.hpp>
#include <tierline/kgd.hpp>
#include <tierline/queue.hpp>
#include <tierline/surface.hpp>
#include <tierline/tile_layer.hpp>

using namespace tierline;
using namespace std::chrono_literals;

int main() {
    Assets assets;
    Scene scene{assets, Projection::isometric()};
    scene.add_layer("units", Sort::by_box);
    const Frame dot = Frame::whole(*assets.add_image(Bitmap{{2, 2}, white}));
    const TaskId shot = scene.spawn(Sprite{dot}, {}, fly_to, Target{8, 0}, Flight{.speed = 4});
    scene.update(1s);

    DrawList list;
    scene.draw({.viewport = {0, 0, 16, 16}}, list);
    Bitmap picture{{16, 16}};
    render_reference(list, Surface::of(picture));
    const bool flew = picture.at(12, 10) == white && scene.as<Sprite>(shot) && !scene.as<TileLayer>(shot);

    Queue<int> queue;
    queue.spawn(Group{}, {}, wait, Duration{1s});
    queue.update(1s);
    return flew && queue.size() == 0 && KGDTaskQueue{}.GetQueueLength() == 0 ? 0 : 1;
}
