#pragma once

// What a scene needs to know of a task's type beyond what a queue does. Nothing here is for games.

#include <concepts>
#include <new>
#include <type_traits>
#include <utility>

#include <tierline/canvas.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/detail/describe_task.hpp>
#include <tierline/sprite.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

class Scene;
class Self;

}  // namespace tierline

namespace tierline::detail {

struct Birthday;
class TaskStore;

/// The base of the stock tasks that only change how their parent shows.
struct RetouchesParent {};

/// The argument by which a stock task's member is told from a game's member of that name.
struct AskedByScene {};

/// A function is null where the type has no such base or member.
struct SceneTraits {
    Sprite* (*sprite)(void* task) = nullptr;
    Rect (*bounds)(void* task, Projection projection) = nullptr;
    /// How long after it is added the task retires by itself.
    Duration (*lifetime)(void* task) = nullptr;
    Layer (*shadow_layer)(void* task) = nullptr;
    void (*note_birth)(void* task, const Birthday& birthday) = nullptr;
    void (*on_aged)(void* task, const Self& self, Duration age) = nullptr;
    /// For a task whose parts stay behind it. It is called when the history of a tick is whole, also if the task ended
    /// in that tick. Culling and fog judge only the parts, wherever the task is.
    void (*after_tick)(void* task, const Self& self) = nullptr;
    /// It is called as the first tick after a reload begins.
    void (*after_reload)(void* task, const Self& self) = nullptr;
    void (*after_set_follow)(void* task, const Self& self) = nullptr;
    Status (*check)(const void* task, const Scene& scene) = nullptr;
    /// For a retired task that inherits the `draw` of one that lingers: replaces it by that base.
    void (*keep_base)(void* task, TaskStore& store, std::uint32_t slot) = nullptr;
    bool lingers = false, retouches_parent = false;
    bool lives_as_its_clip = false;
    bool starts_in_on_aged = false;  ///< So that is also called for an age of zero.
};

/// What a stock task is told as it is added.
struct Birthday {
    Scene& scene;
    TaskId task;
    bool is_early;  ///< Some of the pass's time is still to come.
};

template <class T, class... Arguments>
concept HasBounds = requires(T& task, Arguments... arguments) {
    { task.bounds(arguments...) } -> std::convertible_to<Rect>;
};
template <class T>
concept HasShadowLayer = requires(T& task) {
    { task.shadow_layer() } -> std::same_as<Layer>;
};
template <class T>
concept HasOnAged = requires(T& task, const Self& self) { task.on_aged(self, Duration{}); };
template <class T>
concept HasLifetime = requires(T& task) {
    { task.lifetime() } -> std::convertible_to<Duration>;
};

// For a Clip or a Frame that is added as a task itself.
template <class T>
concept Bare = std::is_same_v<T, Clip> || std::is_same_v<T, Frame>;
[[nodiscard]] TIERLINE_API Rect bounds_of_bare(const Clip& clip, Projection projection);
[[nodiscard]] TIERLINE_API Duration lifetime_of_bare(const Clip& clip);

/// See `TaskStore::replace`.
[[nodiscard]] TIERLINE_API void* replace_task(TaskStore& store, std::uint32_t slot, const TaskType& type);
template <class T>
const TaskType& scene_type();
template <class Base>
Base* declares(void (Base::*draw)(Canvas&) const);

template <class T>
constexpr SceneTraits describe_scene_task() {
    // A data member may have these names.
    static_assert(
        HasBounds<T> || HasBounds<T, Projection> || !requires {
            requires std::is_member_function_pointer_v<decltype(&T::bounds)>;
        }, "write Rect bounds() const or Rect bounds(Projection) const");
    static_assert(
        HasLifetime<T> || !requires { requires std::is_member_function_pointer_v<decltype(&T::lifetime)>; },
        "write Duration lifetime() const");
    static_assert(
        HasShadowLayer<T> || !requires { requires std::is_member_function_pointer_v<decltype(&T::shadow_layer)>; },
        "write Layer shadow_layer() const");
    static_assert(HasOnAged<T> || !requires { &T::on_aged; }, "write on_aged(Self, Duration)");
    static_assert(!std::is_same_v<T, Image>, "add Frame::whole(image), or a Sprite of that");

    SceneTraits traits;
    if constexpr (std::is_base_of_v<Sprite, T>) {
        traits.sprite = [](void* task) -> Sprite* { return static_cast<T*>(task); };
    }
    if constexpr (Bare<T>) {
        traits.bounds = [](void* task, Projection seen) { return bounds_of_bare(*static_cast<T*>(task), seen); };
    } else if constexpr (requires(T& task, const Self& self) { task.after_tick(AskedByScene{}, self); }) {
        traits.after_tick = [](void* task, const Self& self) {
            static_cast<T*>(task)->after_tick(AskedByScene{}, self);
        };
    } else if constexpr (HasBounds<T>) {
        traits.bounds = [](void* task, Projection) -> Rect { return static_cast<T*>(task)->bounds(); };
    } else if constexpr (HasBounds<T, Projection>) {
        traits.bounds = [](void* task, Projection seen) -> Rect { return static_cast<T*>(task)->bounds(seen); };
    }
    if constexpr (std::is_same_v<T, Clip>) {
        traits.lifetime = [](void* task) { return lifetime_of_bare(*static_cast<T*>(task)); };
        traits.lives_as_its_clip = true;
    } else if constexpr (HasLifetime<T>) {
        traits.lifetime = [](void* task) -> Duration { return static_cast<T*>(task)->lifetime(); };
    }
    if constexpr (requires(T& task, const Birthday& birthday) { task.note_birth(birthday); }) {
        traits.note_birth = [](void* task, const Birthday& birthday) { static_cast<T*>(task)->note_birth(birthday); };
    }
    if constexpr (requires(T& task, const Self& self) { task.after_set_follow(AskedByScene{}, self); }) {
        traits.after_set_follow = [](void* task, const Self& self) {
            static_cast<T*>(task)->after_set_follow(AskedByScene{}, self);
        };
    }
    if constexpr (HasShadowLayer<T>) {
        traits.shadow_layer = [](void* task) { return static_cast<T*>(task)->shadow_layer(); };
    }
    if constexpr (HasOnAged<T>) {
        traits.on_aged = [](void* task, const Self& self, Duration age) { static_cast<T*>(task)->on_aged(self, age); };
    }
    if constexpr (requires(const T& task) { task.check(AskedByScene{}); }) {
        traits.check = [](const void* task, const Scene&) {
            return static_cast<const T*>(task)->check(AskedByScene{});
        };
    } else if constexpr (requires(const T& task, const Scene& scene) { task.check(AskedByScene{}, scene); }) {
        traits.check = [](const void* task, const Scene& scene) {
            return static_cast<const T*>(task)->check(AskedByScene{}, scene);
        };
    }
    if constexpr (requires(T& task, const Self& self) { task.after_reload(AskedByScene{}, self); }) {
        traits.after_reload = [](void* task, const Self& self) {
            static_cast<T*>(task)->after_reload(AskedByScene{}, self);
        };
        traits.starts_in_on_aged = true;
    }
    if constexpr (!lingers<T> && !std::is_base_of_v<Sprite, T> && requires { declares(&T::draw); }) {
        using Base = std::remove_pointer_t<decltype(declares(&T::draw))>;
        if constexpr (lingers<Base> && std::is_convertible_v<T*, Base*> && std::is_nothrow_move_constructible_v<Base>) {
            traits.keep_base = [](void* task, TaskStore& store, std::uint32_t slot) {
                Base kept{std::move(static_cast<Base&>(*static_cast<T*>(task)))};
                ::new (replace_task(store, slot, scene_type<Base>())) Base{std::move(kept)};
            };
        }
    }
    traits.retouches_parent = std::is_base_of_v<RetouchesParent, T>;
    traits.lingers = lingers<T> || std::is_same_v<T, Sprite> || Bare<T>;
    return traits;
}

template <class T>
inline constexpr SceneTraits scene_traits = describe_scene_task<T>();

template <class T, class Owner>
constexpr TaskType describe_in_scene() {
    TaskType type = describe_task<T, Owner, Canvas>(&scene_traits<T>);
    if constexpr (Bare<T>) {
        type.draw = [](const void* task, void* context) {
            Canvas& canvas = *static_cast<Canvas*>(context);
            if constexpr (std::is_same_v<T, Clip>) {
                canvas.draw(*static_cast<const Clip*>(task), canvas.age());
            } else {
                canvas.draw(*static_cast<const Frame*>(task));
            }
        };
    }
    return type;
}

/// It is no member of Scene, since a class from a DLL cannot have data that the game defines.
template <class T, class Owner>
inline constexpr TaskType type_in_scene = describe_in_scene<T, Owner>();

template <class T>
const TaskType& scene_type() {
    return type_in_scene<T, Scene>;
}

}  // namespace tierline::detail

#include <tierline/detail/restore_macros.hpp>
