// Players see the worst frame. Each row has that as ours, and the median of the same run as its peer.

#include <algorithm>
#include <string>
#include <vector>

#include "features/contest.hpp"

namespace bench::features {
namespace {

constexpr int frames = 120;
constexpr int middle = frames / 2;

/// A run of frames in which something begins.
class Run : public Contest {
public:
    void by_hand() final {}
    /// The game's calls for this frame, and its update, draw and render.
    virtual void play(int frame) = 0;

protected:
    Screen screen_;
};

/// It zooms out steadily from 1 to 1/8, over 10,000 units with 2,048 frames of art. It has no render, since the pixels
/// that they cover change with the zoom.
class ZoomOut final : public Run {
public:
    ZoomOut() {
        constexpr int side = 64;
        Bitmap pixels{{64 * side, 32 * side}};
        for (Color& pixel : pixels.pixels()) pixel = Color::rgb(random_.below(1U << 24U));
        const Image art = *assets_.add_image(std::move(pixels));
        scene_.add_layer("units");
        std::vector<Clip> clips;
        clips.reserve(2048);
        for (int index = 0; index < 2048; ++index)
            clips.emplace_back(Frame{art, {index % 64 * side, index / 64 * side, side, side}});
        add_movers(10'000);
        for (const Mover& mover : movers_) scene_.add(Sprite{clips[random_.below(2048)]}, {.at = mover.place()});
        view_.filter = Filter::mipmap;
    }
    void play(int /*frame*/) override {
        view_.zoom *= 0.983F;
        update_and_draw();
    }
};

/// 100,000 sprites at rest, with a tenth in view, all start to move. It has no render.
class AllStart final : public Run {
public:
    AllStart() {
        scene_.add_layer("units");
        add_movers(100'000);
        add_sprites();
        view_.viewport = {0, 0, 560, 320};
    }
    void play(int frame) override {
        for (Mover& mover : movers_) mover.at.x += frame >= middle / 2 ? 0.25F : 0;
        ours();
    }
};

/// Among 2,000 moving units, 500 get their first outline, or night falls and they get a light.
class Begins final : public Run {
public:
    explicit Begins(bool is_night) : is_night_(is_night) {
        scene_.add_layer("units");
        add_movers(2000);
        add_sprites();
    }
    void play(int frame) override {
        for (std::size_t index = 0; frame == middle / 2 && index < 500; ++index) {
            const Placement child{.parent = movers_[index].task};
            if (is_night_) {
                scene_.add(Light{{.radius = 60, .cone = Angle::degrees(index % 4 == 0 ? 60 : 360)}}, child);
                view_.ambient = Color::rgb(0x323C6E);
            } else {
                scene_.add(Outline{}, child);
            }
        }
        step();
        ours();
        screen_.show(our_list_);
    }

private:
    bool is_night_;
};

/// Each frame keeps its best time of some runs, so that other programs' work does not count as a hitch.
template <class T, class... Options>
void time_worst(Report& report, const std::string& name, Options... options) {
    if (!report.wants(name)) return;
    std::vector<double> times(frames - 1, HUGE_VAL);
    for (int round = 0; round < report.repeats(3); ++round) {
        T run{options...};
        run.play(0);
        for (int frame = 1; frame < frames; ++frame) {
            double& best = times[static_cast<std::size_t>(frame - 1)];
            best = std::min(best, processor_milliseconds_of([&] { run.play(frame); }));
        }
    }
    report.add(name, "median", std::ranges::max(times), median(times));
}

void hitch_cases(Report& report) {
    time_worst<ZoomOut>(report, "worst-zoom-out");
    time_worst<AllStart>(report, "worst-all-start");
    time_worst<Begins>(report, "worst-first-outline", false);
    time_worst<Begins>(report, "worst-nightfall", true);
}

const Suite hitch_suite{1, hitch_cases};

}  // namespace
}  // namespace bench::features
