#include <cstdio>
#include <filesystem>

#include <fmt/format.h>

#include <tierline/formats/image_file.hpp>

#include "animation.hpp"
#include "demo/outlets.hpp"
#include "demo/show.hpp"
#include "offscreen.hpp"
#include "warnings.hpp"

namespace tierline::demo {
namespace {

constexpr int default_frames = 120;

/// Prints a line for each tenth.
void report_progress(int frame, int frames) {
    if (frame * 10 / frames != (frame - 1) * 10 / frames)
        fmt::print(stderr, "Recorded frame {} of {}\n", frame, frames);
}

}  // namespace

void record(const Settings& settings) {
    const int frames = settings.frames.value_or(default_frames);
    app::Offscreen offscreen{settings.size, settings.backend, settings.cpu};
    Show show{settings};
    show.with_shaders = app::runs_shaders(offscreen.backend());
    app::print_warnings(show.battle.map().warnings);
    const auto picture = [&]() -> const Bitmap& { return offscreen.render(show.draw(), show.battle.background()); };

    std::string bytes;
    if (settings.animated) {
        app::Animation animation{settings.size, settings.quality};
        for (int frame = 1; frame <= frames; ++frame) {
            show.battle.tick();
            if ((frame - 1) % settings.step == 0) animation.add(picture(), settings.step * Battle::tick_time);
            report_progress(frame, frames);
        }
        bytes = animation.finish();
    } else {
        for (int frame = 1; frame <= frames; ++frame) show.battle.tick();
        bytes = app::value_of(encode_png(picture()));
    }
    if (const Result<void> written = write_file(settings.output, bytes); !written) {
        throw std::runtime_error(written.error().message);
    }
    fmt::print("After {:.1f} s: {}.\nWrote {}\n", to_seconds(show.battle.time()), standing(show.battle),
               std::filesystem::absolute(settings.output).string());
}

}  // namespace tierline::demo
