// Tierline in an SFML window. `example_sfml N` closes after N frames.

#include <chrono>
#include <cstdlib>
#include <iostream>

#include <tierline/actions.hpp>
#include <tierline/scene.hpp>

#include "sfml_device.hpp"

using namespace tierline;

namespace {

Bitmap glowing_ball() {
    Bitmap ball{{64, 64}};
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            const float distance = length(Vec2{static_cast<float>(x) - 31.5F, static_cast<float>(y) - 31.5F});
            ball.at(x, y) = white.faded((32 - distance) / 12);
        }
    }
    return ball;
}

Script circle(Self self, float degrees) {
    for (;; degrees += 15) {
        const Vec2 to = Angle::degrees(degrees).direction() * 160;
        co_await move_to(self, {to.x, to.y}, std::chrono::milliseconds{300});
    }
}

}  // namespace

int main(int argc, char** argv) {
    const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
    sf::RenderWindow window{video_mode(640, 480), "Tierline in SFML"};
    window.setFramerateLimit(60);

    SfmlDevice device{window};
    auto renderer =
        TriangleRenderer::make(device, {.max_texture_side = static_cast<int>(sf::Texture::getMaximumSize())});
    Assets assets;
    const Result<Image> ball = assets.add_image(glowing_ball());
    if (!renderer || !ball) return EXIT_FAILURE;

    Scene scene{assets};
    scene.add_layer("lights");
    for (int i = 0; i < 24; ++i) {
        const float share = static_cast<float>(i) / 24;
        scene.spawn(Sprite{Frame::whole(*ball), {.blend = Blend::additive}},
                    {.tint = mix(Color::rgb(0xFF6020), Color::rgb(0x2060FF), share)}, circle, share * 360);
    }

    const View view{.viewport = {0, 0, 640, 480}, .filter = Filter::linear};
    DrawList list;
    sf::Clock clock;
    for (long frame = 0; frame != frames && !was_closed(window); ++frame) {
        scene.update(std::chrono::microseconds{clock.restart().asMicroseconds()});
        list.clear();
        scene.draw(view, list);
        if (const Status drawn = renderer->render(list, {640, 480}, {.clear = Color::rgb(0x101820)}); !drawn) {
            std::cerr << drawn.message() << '\n';
            return EXIT_FAILURE;
        }
        window.display();
    }
}
