// The demo's game on a canvas, as the page's script sees it.

#include <chrono>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <emscripten/bind.h>

#include "canvas_screen.hpp"
#include "demo/game.hpp"

namespace tierline::web {
namespace {

using Clock = std::chrono::steady_clock;

/// A function of the script that gives a file's bytes, or nothing.
EMSCRIPTEN_DECLARE_VAL_TYPE(Reader);
EMSCRIPTEN_DECLARE_VAL_TYPE(Texts);

Texts texts(const std::vector<std::string>& strings) {
    return Texts{emscripten::val::array(strings)};
}

ReadFile through(const Reader& reader) {
    return [reader](const std::string& path) -> Result<std::string> {
        const emscripten::val bytes = reader(path);
        if (bytes.isUndefined())
            return Error{Code::not_found, "it is not among the files that were opened; drop it here too"};
        return bytes.as<std::string>();
    };
}

Duration from_milliseconds(double time) {
    return from_seconds(time / 1000);
}

/// The fields are those of `BattleOptions`, but 0 units means as many as fit.
struct Request {
    std::string map, level;
    std::size_t units = 0;
    unsigned seed = 0;
};

/// What the player can switch, on the page or by a key.
struct Switches {
    bool night = false, fog = true, overdraw = false, paused = false, follow = false, plain = false;
};

struct Report {
    std::size_t west = 0, east = 0, selected = 0, tasks = 0, drawn = 0;
    float seconds = 0, speed = 1;
    /// In milliseconds.
    float update = 0, list = 0, render = 0, frame = 0;
};

/// The message of what `work` throws, or nothing.
template <class Work>
std::string failure_of(Work work) {
    try {
        work();
        return "";
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::exception& error) {
        return error.what();
    }
}

/// Nothing but `start` may be called until that has succeeded once.
class Page {
public:
    Page(const Reader& art, const std::string& canvas, bool on_cpu)
        : read_art_(through(art)), screen_(canvas, on_cpu) {}

    /// Returns the error, after which the old battle goes on.
    std::string start(const Request& request, const Reader& map_files) {
        // The page offers a world's maps themselves, so a world comes here only if it was opened alone.
        const auto no_files = [](const std::string& /*folder*/) { return std::vector<std::string>{}; };
        const demo::BattleOptions battle{
            .art = "art.zip",
            .map = request.map,
            .units = request.units > 0 ? std::optional{request.units} : std::nullopt,
            .seed = request.seed,
            .map_options = {.read = through(map_files), .level = request.level, .list = no_files},
            .read_art = read_art_};
        return failure_of([&] {
            if (game_) {
                game_->restart(battle);
            } else {
                game_ = std::make_unique<demo::Game>(demo::Settings{.battle = battle, .text = false});
                game_->with_shaders = screen_.runs_shaders();
            }
        });
    }

    /// Returns the error. Without `visible`, as while the context is lost, the battle goes on unseen.
    std::string frame(double milliseconds, int width, int height, float density, bool visible) {
        return failure_of([&] {
            game_->resize({width, height}, density);
            game_->advance(from_milliseconds(milliseconds));
            if (visible) render(game_->draw(), {width, height});
        });
    }

    /// Runs some ticks unseen.
    void skip(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) game_->show().battle.tick();
    }

    void lose_context() { screen_.lose_context(); }

    void mouse(app::Event::Kind kind, float x, float y, int button, bool shift) {
        game_->handle({.kind = kind, .at = {x, y}, .button = static_cast<app::Button>(button), .shift = shift});
    }
    void finger(app::Event::Kind kind, float x, float y, int finger, double milliseconds) {
        game_->handle({.kind = kind, .at = {x, y}, .finger = finger, .time = from_milliseconds(milliseconds)});
    }
    void key(app::Event::Kind kind, const std::string& name, bool repeats) {
        game_->handle({.kind = kind, .text = name, .repeats = repeats});
    }
    void wheel(float steps) { game_->handle({.kind = app::Event::Kind::wheel, .steps = steps}); }
    void cancel() { game_->handle({.kind = app::Event::Kind::cancel}); }
    void select_all() { game_->commander().select_all(); }

    [[nodiscard]] Switches switches() const {
        const demo::Show& show = game_->show();
        return {game_->settings().hour == demo::Hour::night,
                show.with_fog,
                show.with_overdraw,
                game_->paused,
                game_->follows,
                game_->plain};
    }
    void set_switches(Switches wanted) {
        if (wanted.night != switches().night) game_->set_hour(wanted.night ? demo::Hour::night : demo::Hour::day);
        game_->show().with_fog = wanted.fog;
        game_->show().with_overdraw = wanted.overdraw;
        game_->paused = wanted.paused;
        game_->follows = wanted.follow;
        game_->plain = wanted.plain;
    }

    [[nodiscard]] Report report() const {
        const demo::Show& show = game_->show();
        const demo::Battle& battle = show.battle;
        return {.west = battle.survivors(demo::west),
                .east = battle.survivors(demo::east),
                .selected = battle.selected().size(),
                .tasks = show.stats.alive,
                .drawn = show.stats.drawn,
                .seconds = to_seconds(battle.time()),
                .speed = static_cast<float>(game_->speed),
                .update = game_->update_time.milliseconds,
                .list = game_->list_time.milliseconds,
                .render = render_time_.milliseconds,
                .frame = game_->frame_time.milliseconds};
    }

    /// Empty until the battle is over.
    [[nodiscard]] std::string outcome() const {
        return game_->show().battle.over() ? standing(game_->show().battle) : "";
    }
    [[nodiscard]] std::string heat_caption() const { return game_->show().heat_caption; }
    [[nodiscard]] std::string level() const { return map().level; }
    [[nodiscard]] Texts levels() const { return texts(map().levels); }
    [[nodiscard]] Texts warnings() const { return texts(map().warnings); }

private:
    [[nodiscard]] const Map& map() const { return game_->show().battle.map(); }

    void render(const DrawList& list, Size size) {
        const Clock::time_point start = Clock::now();
        screen_.present(list, size, game_->show().battle.background());
        render_time_.add(Clock::now() - start);
    }

    ReadFile read_art_;
    CanvasScreen screen_;
    std::unique_ptr<demo::Game> game_;
    demo::Gauge render_time_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
    using Kind = app::Event::Kind;
    emscripten::register_type<Reader>("(path: string) => Uint8Array | undefined");
    emscripten::register_type<Texts>("string[]");
    emscripten::enum_<Kind>("Input")
        .value("move", Kind::move)
        .value("press", Kind::press)
        .value("release", Kind::release)
        .value("keyDown", Kind::key_down)
        .value("keyUp", Kind::key_up)
        .value("fingerDown", Kind::finger_down)
        .value("fingerMove", Kind::finger_move)
        .value("fingerUp", Kind::finger_up);
    emscripten::value_object<Request>("Request")
        .field("map", &Request::map)
        .field("level", &Request::level)
        .field("units", &Request::units)
        .field("seed", &Request::seed);
    emscripten::value_object<Switches>("Switches")
        .field("night", &Switches::night)
        .field("fog", &Switches::fog)
        .field("overdraw", &Switches::overdraw)
        .field("paused", &Switches::paused)
        .field("follow", &Switches::follow)
        .field("plain", &Switches::plain);
    emscripten::value_object<Report>("Report")
        .field("west", &Report::west)
        .field("east", &Report::east)
        .field("selected", &Report::selected)
        .field("tasks", &Report::tasks)
        .field("drawn", &Report::drawn)
        .field("seconds", &Report::seconds)
        .field("speed", &Report::speed)
        .field("update", &Report::update)
        .field("list", &Report::list)
        .field("render", &Report::render)
        .field("frame", &Report::frame);
    emscripten::class_<Page>("Page")
        .constructor<const Reader&, const std::string&, bool>()
        .function("start", &Page::start)
        .function("frame", &Page::frame)
        .function("skip", &Page::skip)
        .function("loseContext", &Page::lose_context)
        .function("mouse", &Page::mouse)
        .function("finger", &Page::finger)
        .function("key", &Page::key)
        .function("wheel", &Page::wheel)
        .function("cancel", &Page::cancel)
        .function("selectAll", &Page::select_all)
        .function("switches", &Page::switches)
        .function("setSwitches", &Page::set_switches)
        .function("report", &Page::report)
        .function("outcome", &Page::outcome)
        .function("heatCaption", &Page::heat_caption)
        .function("level", &Page::level)
        .function("levels", &Page::levels)
        .function("warnings", &Page::warnings);
}

}  // namespace tierline::web
