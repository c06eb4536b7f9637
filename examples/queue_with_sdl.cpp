// The queue alone. Tasks draw with the game's own calls; Tierline runs them, orders them and retires them.

#include <chrono>
#include <cstdlib>

#include <SDL.h>

#include <tierline/queue.hpp>

using namespace std::chrono_literals;
using Queue = tierline::Queue<SDL_Renderer>;

namespace {

struct Block {
    SDL_FRect area;
    SDL_Color color;

    void draw(SDL_Renderer& renderer) const {
        SDL_SetRenderDrawColor(&renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRectF(&renderer, &area);
    }
};

/// Walks down the screen: behind the tower, then in front of it, then out of the queue.
struct Walker : Block {
    void update(Queue::Self self, tierline::Duration dt) {
        area.y += 90 * tierline::to_seconds(dt);
        self.queue().set_depth(self, area.y + area.h);
    }
    [[nodiscard]] bool finished() const { return area.y > 480; }
};

}  // namespace

int main(int argc, char** argv) {
    const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_CreateWindowAndRenderer(640, 480, 0, &window, &renderer) != 0) return EXIT_FAILURE;

    Queue queue;
    const auto ground = queue.add(Block{{0, 0, 640, 480}, {60, 110, 60, 255}}, {.layer = -1});
    queue.add(Block{{280, 120, 60, 160}, {150, 150, 160, 255}}, {.depth = 280});
    queue.every(ground, 1s, [&] { queue.add(Walker{{{325, -40, 30, 40}, {230, 90, 40, 255}}}); });

    for (long frame = 0; frame != frames && !SDL_QuitRequested(); ++frame) {
        queue.update(16ms);
        queue.draw(*renderer);
        SDL_RenderPresent(renderer);
        SDL_Delay(16);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
