#pragma once

// What a scene needs to know of a task's type beyond what a queue does. Nothing here is for games.

#include <type_traits>

#include <tierline/detail/describe_task.hpp>
#include <tierline/sprite.hpp>

namespace tierline {
class Self;
}

namespace tierline::detail {

/// A function is null where the type has no such base or member.
struct SceneTraits {
    Sprite* (*sprite)(void* task) = nullptr;
    Rect (*bounds)(const void* task, Projection projection) = nullptr;
    /// How long after it is added the task retires by itself.
    Duration (*lifetime)(const void* task) = nullptr;
};

template <class T>
constexpr SceneTraits describe_scene_task() {
    SceneTraits traits;
    if constexpr (std::is_base_of_v<Sprite, T>) {
        traits.sprite = [](void* task) -> Sprite* { return static_cast<T*>(task); };
    }
    if constexpr (requires(const T& task) { task.bounds(); }) {
        traits.bounds = [](const void* task, Projection) -> Rect { return static_cast<const T*>(task)->bounds(); };
    } else if constexpr (requires(const T& task, Projection projection) { task.bounds(projection); }) {
        traits.bounds = [](const void* task, Projection projection) -> Rect {
            return static_cast<const T*>(task)->bounds(projection);
        };
    }
    if constexpr (requires(const T& task) { task.lifetime(); }) {
        traits.lifetime = [](const void* task) -> Duration { return static_cast<const T*>(task)->lifetime(); };
    }
    return traits;
}

template <class T>
inline constexpr SceneTraits scene_traits = describe_scene_task<T>();

}  // namespace tierline::detail
