#pragma once

// Emitters that change as they run: trails, aiming and stopping.

#include <concepts>

#include <tierline/detail/api.hpp>
#include <tierline/effects.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// Not for games.
struct TIERLINE_API detail::EmitterAccess {
    static Status aim(Emitter& emitter, Scene& scene, TaskId task, Angle heading);
    static Status stop(Emitter& emitter, Scene& scene, TaskId task);
    /// Has all its particles so far be born where it is now.
    static void start_way(Emitter& emitter, Self self);
    /// Goes on along the way of a trail that it replaces.
    static void take_way(Emitter& emitter, const Emitter& old, Vec3 shift, Duration older_by);
    /// After a tick: notes where each particle of that tick was born. With `stops`, the last is born as its target
    /// ended.
    static void note_way(Emitter& emitter, Self self, bool stops);
};

/// An emitter whose particles stay where they were born: smoke behind a rocket. Have it follow that; when its target
/// ends, it stops. One that starts at an age has no earlier way to show. Fog judges each particle at its own place, by
/// the most that the trail, its ancestors or its target need.
class TIERLINE_API Trail : public Emitter {
public:
    using Emitter::Emitter;

    void on_aged(Self self, Duration age);
    /// Not for games.
    void note_birth(const detail::Birthday& birthday);
    void after_tick(detail::AskedByScene /*asker*/, Self self);

private:
    bool follows_ = false;
};

template <>
inline constexpr bool lingers<Trail> = true;

/// Adds `heading` to the style's, for the particles that are born from now on.
template <std::derived_from<Emitter> T>
Status aim(Scene& scene, Handle<T> emitter, Angle heading) {
    T* own = scene.get(emitter);
    return own != nullptr ? detail::EmitterAccess::aim(*own, scene, emitter, heading) : Code::stale;
}

/// No more particles are born. It retires when the last has died.
template <std::derived_from<Emitter> T>
Status stop(Scene& scene, Handle<T> emitter) {
    T* own = scene.get(emitter);
    return own != nullptr ? detail::EmitterAccess::stop(*own, scene, emitter) : Code::stale;
}

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
