#pragma once

// Builds a TaskType from whichever optional members a type has. Nothing here is for games.

#include <type_traits>

#include <tierline/detail/task_type.hpp>

namespace tierline {
struct Group;
}

namespace tierline::detail {

template <class T, class Self>
concept UpdatesWithSelf = requires(T& task, Self self, Duration dt) { task.update(self, dt); };
template <class T>
concept UpdatesAlone = requires(T& task, Duration dt) { task.update(dt); };
template <class T>
concept Finishes = requires(const T& task) { static_cast<bool>(task.finished()); };
template <class T, class Context>
concept Draws = requires(const T& task, Context& context) { task.draw(context); };
template <class T, class Owner>
concept Retires =
    requires(T& task, Owner& owner, const typename Owner::Retirement& why) { task.on_retire(owner, why); };

template <class T, class Owner>
bool update_run(UpdateCursor& cursor, [[maybe_unused]] Tasks& owner, [[maybe_unused]] Duration dt) {
    using Self = typename Owner::Self;
    const TaskType* type = cursor.current->type;
    const std::uint32_t setting = cursor.current->setting;
    do {
        ++cursor.calls;
        T& task = *static_cast<T*>(cursor.current->object);
        if constexpr (UpdatesWithSelf<T, Self>) {
            task.update(Self{static_cast<Owner&>(owner), cursor.current->id}, dt);
        } else if constexpr (UpdatesAlone<T>) {
            task.update(dt);
        }
        if constexpr (Finishes<T>) {
            if (task.finished()) return true;
        }
    } while (cursor.step(type, setting));
    return false;
}

template <class T, class Owner, class Context>
constexpr TaskType describe_task(const void* extension = nullptr) {
    using Self = typename Owner::Self;
    constexpr bool updates = UpdatesWithSelf<T, Self> || UpdatesAlone<T>;
    // A member with the right name and the wrong signature would otherwise never be called.
    static_assert(updates || !requires { &T::update; }, "write update(Self, Duration) or update(Duration)");
    // An overload or a template has no address, so those are found by a call that does not need `const`.
    constexpr bool names_finished = requires { &T::finished; } || requires(T& task) { task.finished(); };
    constexpr bool names_draw = requires { &T::draw; } || requires(T& task, Context& context) { task.draw(context); };
    static_assert(Finishes<T> || !names_finished, "write bool finished() const");
    static_assert(Draws<T, Context> || !names_draw, "write draw(Context&) const; in a scene, Canvas&");
    static_assert(Retires<T, Owner> || !requires { &T::on_retire; }, "write on_retire(Owner&, const Retirement&)");

    // Any type can be a task, so these would be added, and do nothing.
    constexpr bool acts = updates || Finishes<T> || Draws<T, Context> || Retires<T, Owner>;
    static_assert(
        acts || !requires(T& task) { *task; }, "add the task itself, not a pointer, optional or Result that holds it");
    static_assert(acts || !std::is_convertible_v<T, TaskId>, "add a task, not the handle of one");

    TaskType type;
    type.tag = &type_tag<T>;
    type.size = sizeof(T);
    type.alignment = alignof(T);
    type.is_group = std::is_base_of_v<Group, T>;
    type.extension = extension;
    type.destroy = [](void* task) { static_cast<T*>(task)->~T(); };
    if constexpr (updates || Finishes<T>) type.update = update_run<T, Owner>;
    if constexpr (Draws<T, Context>) {
        type.draw = [](const void* task, void* context) {
            static_cast<const T*>(task)->draw(*static_cast<Context*>(context));
        };
    }
    if constexpr (Retires<T, Owner>) {
        type.retire = [](void* task, Tasks& owner, const void* why) {
            static_cast<T*>(task)->on_retire(static_cast<Owner&>(owner),
                                             *static_cast<const typename Owner::Retirement*>(why));
        };
    }
    return type;
}

}  // namespace tierline::detail
