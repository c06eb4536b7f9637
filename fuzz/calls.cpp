#include <tierline/actions.hpp>
#include <tierline/effects.hpp>
#include <tierline/prepared_frame.hpp>
#include <tierline/queue.hpp>
#include <tierline/tile_layer.hpp>

#include "caller.hpp"
#include "effect_calls.hpp"
#include "materials.hpp"
#include "pass_calls.hpp"
#include "scar_calls.hpp"
#include "shape_calls.hpp"
#include "simulation_calls.hpp"
#include "support/materials.hpp"
#include "targets.hpp"
#include "tile_calls.hpp"

namespace fuzz {
namespace {

using namespace tierline;
using namespace std::chrono_literals;

class QueueGame : public Caller<QueueGame, Queue<const int>, const int> {
public:
    explicit QueueGame(std::string_view bytes) : Caller(bytes) {}

    Queue<const int>& owner() { return queue_; }
    QueuePlacement placement() {
        QueuePlacement place{.depth = input.number(), .parent = input.one_in(2) ? some_task() : TaskId{}};
        if (input.one_in(3)) place.layer = some_layer();
        if (input.one_in(3)) place.id = input.between(0, 40);
        return place;
    }
    void own_call() { input.one_in(3) ? queue_.set_layer(some_task(), some_layer()) : queue_.draw(0); }
    Script own_step(Self self) { return wait(self, some_time() * 3); }
    static bool adds_children(TaskId /*task*/) { return false; }
    static void draw_task(const int& /*context*/) {}

private:
    std::int16_t some_layer() { return static_cast<std::int16_t>(input.between(-2, 2) * 16383); }
    Queue<const int> queue_;
};

class SceneGame : public Caller<SceneGame, Scene, Canvas> {
public:
    explicit SceneGame(std::string_view bytes) : Caller(bytes) {
        for (const Sort sort : {Sort::by_creation, Sort::by_depth, Sort::by_y, Sort::by_box}) {
            scene_.add_layer(std::to_string(scene_.layer_count()), sort);
        }
    }

    Scene& owner() { return scene_; }
    Placement placement() {
        Placement place{.layer = some_layer(), .at = input.point(), .needs = input.up_to(Sight::visible)};
        if (input.one_in(2)) place.parent = some_task();
        if (input.one_in(4)) place.follow = some_task();
        if (input.one_in(3)) place.box = some_box();
        if (input.one_in(8)) place.parallax = input.pair(0.25F);
        if (input.one_in(4)) place.id = input.between(0, 40);
        if (input.one_in(2)) place.cover = input.up_to(CoverRole::shows_through);
        if (input.one_in(4)) place.depth = input.number();
        place.glows = input.one_in(4);
        if (input.one_in(4)) place.age = some_time();
        if (input.one_in(6)) place.family_look = some_family_look(input);
        place.takes_tint = !input.one_in(8);
        place.zooms = !input.one_in(8);
        if (input.one_in(4)) place.material = any_material();
        return place;
    }

    void own_call() {
        switch (input.between(0, 28)) {
            case 0: keep(scene_.add(some_sprite(), placement())); break;
            case 1: add_effect(); break;
            case 2: move_some(); break;
            case 3: scene_.teleport(some_task(), input.point()); break;
            case 4: scene_.set_layer(some_task(), some_layer()); break;
            case 5: scene_.set_tint(some_task(), input.color()); break;
            case 6: scene_.set_box(some_task(), some_box()); break;
            case 7: scene_.set_bounds(some_task(), some_rect()); break;
            case 8: scene_.set_clip(some_task(), some_clip(), input.up_to(Play::hold)); break;
            case 9: scene_.set_look(some_task(), some_look()); break;
            case 10: scene_.seek(some_task(), some_time()); break;
            case 11: input.one_in(4) ? fog_.dim() : void(fog_.reveal(input.point(), input.number())); break;
            case 12: check(scene_.explain(some_task(), some_task()).text.size() < 1000); break;
            case 13: keep(call_scars(input, scene_, scars_, some_clip(), placement())); break;
            case 14:
            case 15: keep(call_passes(input, scene_, some_task(), dot_, placement())); break;
            case 16:
            case 17:
            case 18:
            case 19: keep(call_simulation(input, scene_, some_task(), some_task(), some_clip(), fog_)); break;
            case 20: scene_.set_material(some_task(), any_material()); break;
            case 21: shared_.set(some_material_style(input)); break;
            case 22: play_effect(); break;
            case 23: stop(scene_, scene_.as<Effect>(some_task())); break;
            case 24: call_tiles(input, scene_, scene_.as<TileLayer>(some_task()), fog_); break;
            default: look_at_scene(); break;
        }
    }

    /// Whether the scene may have added the task's children by itself.
    [[nodiscard]] bool adds_children(TaskId task) const { return bool{scene_.as<Effect>(task)}; }

    Script own_step(Self self) {
        switch (input.between(0, 5)) {
            case 0: return move_to(self, input.point(), some_time(), input.up_to(Ease::overshoot));
            case 1: return tint_to(self, input.color(), some_time());
            case 2: return fly_to(self, some_target(), some_flight());
            case 3: return tierline::play(self, some_clip());
            case 4: return until_clip_ends(self);
            default: return until_mark(self, "fire");
        }
    }

    void draw_task(Canvas& canvas) {
        if (input.one_in(3)) canvas.begin_part(input.point(), some_box());
        if (input.one_in(4)) canvas.marker(1);
        if (input.one_in(6)) canvas.set_material(any_material());
        if (input.one_in(4)) canvas.lie_on_ground();
        if (input.one_in(4)) draw_some_shape(input, canvas);
        if (input.one_in(4)) draw_passes(input, canvas, some_task());
        if (input.one_in(3)) canvas.line(input.pair(), input.pair(), input.number(), white);
        input.one_in(2) ? canvas.fill(some_rect(), white) : canvas.draw(some_clip(), some_time(), some_look());
    }

private:
    Layer some_layer() { return {static_cast<std::uint8_t>(input.between(0, 5))}; }
    Rect some_rect() { return {input.number(), input.number(), input.number(), input.number()}; }
    Box some_box() { return {input.point(), input.point()}; }
    Clip some_clip() {
        if (input.one_in(8)) return {};
        if (input.one_in(8)) return Frame::whole(target_);
        return input.one_in(2) ? Clip{dot_} : film_;
    }
    Material any_material() {
        return input.one_in(3) ? shared_ : some_material(input, input.one_in(4) ? target_ : Image{});
    }
    Target some_target() { return input.one_in(2) ? Target{input.point()} : Target{some_task()}; }
    Flight some_flight() { return {input.number(20), input.number(), input.one_in(2), input.one_in(2)}; }
    Sprite some_sprite() { return {some_clip(), input.up_to(Play::hold), some_look()}; }
    Look some_look() {
        if (!input.one_in(3)) return {};
        return {input.color(),      Angle::degrees(input.number(3)),
                input.pair(0.125F), Angle::degrees(input.number(3)),
                input.pair(),       input.number(),
                some_layer()};
    }

    void move_some() {
        const std::array tasks{some_task(), some_task()};
        const std::array places{input.point(), input.point()};
        scene_.move(tasks[0], places[1]);
        if (input.one_in(2)) {
            const std::array headings{Angle::degrees(input.number()), Angle{}};
            const std::array clips{some_clip(), film_};
            const std::array<std::uint16_t, 2> indices{static_cast<std::uint16_t>(input.between(0, 2)), 0};
            scene_.pose_many(tasks, {places, headings, clips, indices, std::array{input.color(), white}});
        } else {
            scene_.move_many(tasks, places);
        }
    }

    void add_effect() {
        const Placement place = placement();
        switch (input.between(0, 4)) {
            case 0: keep(scene_.add(Projectile{some_sprite(), some_target(), some_flight()}, place)); break;
            case 1: keep(scene_.add(Beam{some_target(), some_target(), {.segment = input.number()}}, place)); break;
            case 2: keep(scene_.add(Decal{some_clip(), {some_look(), some_time(), some_time()}}, place)); break;
            case 3: keep(scene_.add(Emitter{some_emitter_style(input, some_clip())}, place)); break;
            default: {
                const TileGrid grid{input.up_to(TileGrid::Shape::hexagonal), {input.between(-1, 20), 10}, 4};
                TileLayer tiles{grid, TileSet{{{}, {film_, {}, input.pair()}}}, {.tall = input.one_in(2)}};
                tiles.set_block({input.between(-20, 20), -1, 2, 2}, std::vector(4, TileRef{1}));
                keep(scene_.add(std::move(tiles), place));
            }
        }
    }

    void play_effect() {
        const EffectOptions options{.target = input.one_in(2) ? std::optional{some_target()} : std::nullopt};
        keep(scene_.add(some_effect(input, some_clip()).with(options), placement()));
    }

    void look_at_scene() {
        View view{.viewport = {0, 0, 200, 200}, .between_ticks = input.number(0.125F)};
        if (input.one_in(3)) view.centre = {input.number(), input.number()};
        if (input.one_in(3)) view.zoom = input.number(0.125F);
        if (input.one_in(3)) view.fog = &fog_;
        if (input.one_in(2)) view.ambient = input.color();
        if (input.one_in(3)) view.light_over = some_layer();
        if (input.one_in(3)) view.layers.set(some_layer(), false);
        if (input.one_in(4)) view.silhouettes = input.number(0.125F);
        if (input.one_in(4)) view.filter = input.up_to(Filter::pixel_art);
        if (input.one_in(6)) view.material = any_material();
        view.markers_after.set(some_layer(), input.one_in(3));
        DrawList own;
        DrawList& list = input.one_in(4) ? *target_.redraw() : own;
        scene_.draw(view, list);
        if (input.one_in(4)) scene_.draw_overlay(view.viewport, list, [this](Canvas& canvas) { draw_task(canvas); });
        if (input.one_in(3)) check(!preparer_.prepare(list, {200, 200}, {.clear = black}).passes.empty());
        if (input.one_in(2)) check(scene_.pick_all(view, {90, 90, 4, 4}).size() <= 1000);
    }

    Assets assets_;
    Frame dot_ = Frame::whole(test::indexed_copy(assets_, Bitmap{{30, 30}, white}));
    Material shared_ = *Material::make({});
    FramePreparer preparer_ = *FramePreparer::make({.runs_shaders = true});
    Image target_ = *assets_.add_target({20, 20});
    Handle<ScarLayer> scars_;
    Clip film_ =
        *Clip::make({{{dot_, 7ms}, {dot_, 0ms}, {dot_, 12ms, "fire"}}})->with_shadow(dot_)->with_team_mask(dot_);
    Fog fog_ = *Fog::make(assets_, {.area = {-80, -80, 160, 160}});
    Scene scene_{assets_, input.one_in(3) ? Projection::top_down() : Projection::isometric()};
};

}  // namespace

void calls(std::string_view input) {
    if (input.empty()) return;
    input[0] % 4 == 0 ? QueueGame{input.substr(1)}.play() : SceneGame{input.substr(1)}.play();
}

}  // namespace fuzz
