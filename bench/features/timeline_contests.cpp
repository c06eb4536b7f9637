// An effect, against adding its parts to a second scene by hand.

#include <tierline/effect.hpp>

#include "features/contest.hpp"

namespace bench::features {
namespace {

/// A blast has a sprite, a light and sparks at once, smoke after 96 ms and a decal after 192. It lasts 60 ticks.
class Blasts final : public Contest {
public:
    Blasts(std::size_t count, bool draws) : count_(count), draws_(draws) {
        for (Scene* scene : {&scene_, &their_scene_}) {
            ground_ = scene->add_layer("ground", Sort::by_creation);
            air_ = scene->add_layer("air");
        }
        effect_ =
            *Effect::make({{.what = SpritePart{fire_}, .glows = true},
                           {.what = light_},
                           {.what = sparks_, .at = {0, 0, 8}},
                           {.what = smoke_, .start = {0.096F, 0.096F}},
                           {.what = DecalPart{discs_[3], scorch_}, .start = {0.192F, 0.192F}, .layer = "ground"}});
    }
    void step() override {
        born_.clear();
        while (born_.size() < count_ / 60) {
            const Vec2 at = anywhere();
            born_.push_back({at.x, at.y, 0});
        }
    }
    void ours() override {
        for (const Vec3 at : born_) scene_.add(effect_, {.layer = air_, .at = at});
        finish_tick(scene_, our_list_, draws_);
    }
    void by_hand() override {
        for (const Vec3 at : born_) {
            const Placement place{.layer = air_, .at = at, .needs = Sight::visible};
            const TaskId fire = their_scene_.add(Sprite{fire_, Play::once},
                                                 {.layer = air_, .at = at, .needs = Sight::visible, .glows = true});
            their_scene_.emplace<Light>(place, light_);
            their_scene_.emplace<Emitter>({.layer = air_, .at = at + Vec3{0, 0, 8}, .needs = Sight::visible}, sparks_);
            their_scene_.run(fire, &Blasts::add_later, this, at);
        }
        finish_tick(their_scene_, their_list_, draws_);
    }
    void check(const std::string& name) override {
        finish_tick(scene_, our_list_, true);
        finish_tick(their_scene_, their_list_, true);
        Contest::check(name);
    }

private:
    Script add_later(Self self, Vec3 at) {
        co_await wait(self, 96ms);
        their_scene_.emplace<Emitter>({.layer = air_, .at = at, .needs = Sight::visible}, smoke_);
        co_await wait(self, 96ms);
        their_scene_.emplace<Decal>({.layer = ground_, .at = at, .needs = Sight::visible}, discs_[3], scorch_);
    }
    void finish_tick(Scene& scene, DrawList& list, bool draws) {
        scene.update(tick);
        list.clear();
        if (draws) scene.draw(view_, list);
    }

    std::size_t count_;
    bool draws_;
    Scene their_scene_{assets_};
    Layer ground_, air_;
    Clip fire_ = *Clip::make({{{frame_of(Row::disc, 0), 160ms}, {frame_of(Row::disc, 1), 160ms}}});
    LightStyle light_{.lifetime = 320ms, .fade = 200ms};
    // They have no spread, so that the seeds do not matter.
    EmitterStyle sparks_{.clip = discs_[2], .burst = 2, .life = {0.3F, 0.3F}, .heading = {30, 30}, .speed = {90, 90}};
    EmitterStyle smoke_{.clip = discs_[4], .rate = 8, .emits_for = 400ms, .life = {0.4F, 0.4F}, .climb = {40, 40}};
    DecalStyle scorch_{.lifetime = 768ms, .fade = 400ms};
    Effect effect_;
    std::vector<Vec3> born_;
};

const Feature effects{"effects", 6000, Feature::of<Blasts>(true)};
const Feature unseen_effects{"effects-unseen", 6000, Feature::of<Blasts>(false)};

}  // namespace
}  // namespace bench::features
