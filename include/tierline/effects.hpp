#pragma once

// Stock tasks that retire by themselves. Add one to a scene and forget it.
// The scene refuses one that was given a number that is not finite.

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/flight.hpp>
#include <tierline/scars.hpp>
#include <tierline/scene.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
struct EmitterAccess;
class ParticlePainter;
}  // namespace detail

/// As a lifetime: until it is ended.
inline constexpr Duration forever = Duration::max();

/// A sprite that flies to a target and retires there. `fly_to` does the same in a script.
class TIERLINE_API Projectile : public Sprite {
public:
    /// Called on landing, with the projectile still alive. The target may have ended.
    using OnLanding = std::function<void(Self self, TaskId target)>;

    /// It sets out from where it is added. The clip does not affect the flight. Its shadow runs along the ground; or,
    /// with a `Look::altitude`, on the level that far below its start.
    Projectile(const Sprite& sprite, const Target& target, const Flight& flight = {}, OnLanding on_landing = {});

    void update(Self self, Duration dt);
    [[nodiscard]] bool finished() const { return landed_; }
    /// It goes to where a straight flight from its start, to where its target is now, would be at that age.
    void on_aged(Self self, Duration age);
    /// Not for games.
    void note_birth(const detail::Birthday& birthday);
    [[nodiscard]] Status check(detail::AskedByScene /*asker*/) const { return course_.check(); }

private:
    /// Where it set out, and where it had come by the end of the pass in which it was added; as `move` takes them.
    struct HeadStart {
        Vec3 from, to;
    };

    /// Flies for the rest of that pass, in which it has no update.
    Script set_out(Self self);

    std::optional<HeadStart> head_start_;
    detail::Course course_;
    OnLanding on_landing_;
    bool landed_ = false;
};

struct BeamStyle {
    /// Its x axis is stretched along the whole beam. None: a solid line.
    Frame frame{};
    float width = 3;
    Color color = white;
    Blend blend = Blend::additive;
    Duration lifetime = forever;
    /// It fades out over this much of the end of its lifetime.
    Duration fade{};
    /// Each piece of about this length, in world units, sorts on its own and is left out where fog hides it.
    float segment = 16;
};

/// A line between two targets that follows both. It retires when either ends, or its lifetime does.
/// Its own position plays no part, and every draw visits it.
class TIERLINE_API Beam {
public:
    /// The most pieces that a beam is cut into.
    static constexpr int max_segments = 256;

    Beam(const Target& from, const Target& to, BeamStyle style = {});

    void update(Self self, Duration dt);
    [[nodiscard]] bool finished() const { return cut_; }
    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    void draw(Canvas& canvas) const;
    /// Not for games.
    [[nodiscard]] Status check(detail::AskedByScene /*asker*/) const;

private:
    Target from_, to_;
    BeamStyle style_;
    bool cut_ = false;
};

/// A value that each particle, or each part of an effect, draws for itself, evenly from `low` to `high`.
struct Spread {
    float low = 0, high = 0;
};

/// Values that a particle passes through between its birth and its death. Copies share them.
template <class Value>
class LifeKeys {
public:
    struct Key {
        float at = 0;  ///< A fraction of its life. Each is at least the one before it.
        Value value{};
    };

    LifeKeys() = default;
    LifeKeys(std::initializer_list<Key> keys) : LifeKeys(std::vector<Key>(keys)) {}
    explicit LifeKeys(std::vector<Key> keys)
        : keys_(keys.empty() ? nullptr : std::make_shared<const std::vector<Key>>(std::move(keys))) {}

    [[nodiscard]] std::span<const Key> keys() const { return keys_ ? std::span{*keys_} : std::span<const Key>{}; }

private:
    std::shared_ptr<const std::vector<Key>> keys_;
};

struct EmitterStyle {
    /// What a particle does when it falls to the ground: the scene's hills, or else the level 0.
    enum class Landing : std::uint8_t {
        none,  ///< It falls through.
        stay,  ///< It lies there, and stops spinning.
        vanish,
    };

    /// Each particle plays it from its own birth.
    Clip clip{};
    /// How many are born at the start.
    std::uint32_t burst = 0;
    /// How many more are born each second, and for how long.
    float rate = 0;
    Duration emits_for = forever;
    /// In seconds.
    Spread life{1, 1};
    /// They are born within this distance of the emitter, on its level.
    float radius = 0;
    /// Their way over the ground, in degrees, and their speed along it.
    Spread heading{0, 360};
    Spread speed{};
    /// Their speed upwards.
    Spread climb{};
    /// World units a second a second; a negative z is gravity.
    Vec3 acceleration{};
    /// From birth to death.
    Color start_color = white, end_color{};
    float start_scale = 1, end_scale = 1;
    Blend blend = Blend::normal;
    /// Unset: the view's.
    std::optional<Filter> filter{};
    /// Between the start and the end, with interpolation.
    LifeKeys<Color> colors{};
    LifeKeys<float> scales{};
    /// Multiplies a particle's scale.
    Spread size{1, 1};
    /// Of its picture at birth, in degrees; and how many more each second.
    Spread rotation{}, spin{};
    /// Also turns its picture along its path on screen: for art that points right.
    bool rotates = false;
    /// With no acceleration, its speed falls to 37% in each 1 / `drag` seconds.
    float drag = 0;
    Landing landing = Landing::none;
};

/// Particles, each of which sorts on its own. It retires when the last has died.
///
/// A particle is a function of the seed and the clock, so an emitter has no update and costs nothing out of view.
/// Particles move with their emitter; for those that do not, and to aim or stop one, see trails.hpp.
class TIERLINE_API Emitter {
public:
    /// The most that one emitter shows of its burst, and of its stream: the newest. Past that, a draw
    /// returns `limit`.
    static constexpr std::uint32_t max_particles = 1U << 16U;

    /// The same seed gives the same particles.
    explicit Emitter(EmitterStyle style, std::uint64_t seed = 0);

    [[nodiscard]] Duration lifetime() const;
    [[nodiscard]] Rect bounds(Projection projection) const;
    void draw(Canvas& canvas) const;
    /// Not for games.
    [[nodiscard]] Status check(detail::AskedByScene /*asker*/) const;

private:
    friend struct detail::EmitterAccess;
    friend class detail::ParticlePainter;

    /// Where it was in the world from an age on, and its family's heading then.
    struct Waypoint {
        Duration age;
        Vec3 at;
        Angle heading;
    };
    struct Aim {
        Duration since;
        Angle heading;
    };

    EmitterStyle style_;
    std::uint64_t seed_;
    std::vector<Aim> aims_;
    std::vector<Waypoint> way_;  ///< With any, particles stay where they were born.
    Box birthplaces_{};          ///< Around those.
    Duration noted_until_{};
};

struct DecalStyle {
    Look look{};
    Duration lifetime = std::chrono::seconds{10};
    /// It fades out over this much of the end of its lifetime.
    Duration fade = std::chrono::seconds{2};
    /// While this layer is alive the decal does not fade. When its lifetime ends, the last frame that it showed becomes
    /// a scar there, as it looked. One that ends in any other way leaves no scar.
    Handle<ScarLayer> stays_in{};
};

/// A picture that stays for a while and fades: a scorch, a track, a wreck. It has no update.
class TIERLINE_API Decal {
public:
    /// The clip plays from when the decal is added.
    explicit Decal(Clip clip, const DecalStyle& style = {});

    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    [[nodiscard]] Rect bounds(Projection projection) const;
    [[nodiscard]] Layer shadow_layer() const { return style_.look.shadow_layer; }
    void draw(Canvas& canvas) const;
    /// Leaves its scar. A derived task with an `on_retire` of its own calls this from there.
    void on_retire(Scene& scene, const Scene::Retirement& why);
    /// Not for games.
    [[nodiscard]] Status check(detail::AskedByScene /*asker*/) const;

private:
    Clip clip_;
    DecalStyle style_;
};

struct LabelStyle {
    Color color = white;
    /// Drawn one unit below and to the right, under the text.
    Color shadow{};
    /// The point of the text that stands at the task's position: (0, 0) is its top left, (1, 1) its bottom right.
    Vec2 anchor{0.5F, 1};
    Duration lifetime = forever;
    /// It fades out over this much of the end of its lifetime.
    Duration fade{};
    /// Above zero, its lines wrap to this width.
    float width = 0;
};

/// UTF-8 text in the world. It has no update.
class TIERLINE_API Label {
public:
    /// See `Font::lay_out` for what the text may hold. The parts with `colors` take only the alpha of the style's
    /// colour.
    Label(Font font, std::string_view text, const LabelStyle& style = {}, const std::vector<TextColor>& colors = {});

    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    [[nodiscard]] Rect bounds() const;
    void draw(Canvas& canvas) const;

private:
    friend TIERLINE_API Status set_text(Scene& scene, Handle<Label> label, std::string_view text,
                                        const std::vector<TextColor>& colors);
    [[nodiscard]] Vec2 corner() const;

    Font font_;
    std::string says_;
    std::vector<TextColor> colors_;
    TextLayout text_;
    LabelStyle style_;
};

template <>
inline constexpr bool lingers<Beam> = true;
template <>
inline constexpr bool lingers<Emitter> = true;
template <>
inline constexpr bool lingers<Decal> = true;
template <>
inline constexpr bool lingers<Label> = true;

/// Changes what a label says, and the colours of its parts. Cost: O(text); it is only laid out if it differs.
TIERLINE_API Status set_text(Scene& scene, Handle<Label> label, std::string_view text,
                             const std::vector<TextColor>& colors = {});

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
