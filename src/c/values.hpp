#pragma once

// `from` takes a value of the header to C++, and refuses one that C++ could not hold. `to_c` is the way back.

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "c/objects.hpp"

namespace tierline::c {

inline Vec2 from(tl_vec2 value) {
    return {value.x, value.y};
}
inline Vec3 from(tl_vec3 value) {
    return {value.x, value.y, value.z};
}
inline Size from(tl_size value) {
    return {value.width, value.height};
}
inline Cell from(tl_cell value) {
    return {value.x, value.y};
}
inline Rect from(tl_rect value) {
    return {value.x, value.y, value.width, value.height};
}
inline IntRect from(tl_int_rect value) {
    return {value.x, value.y, value.width, value.height};
}
inline Box from(const tl_box& value) {
    return {from(value.min), from(value.max)};
}
inline Spread from(tl_spread value) {
    return {value.low, value.high};
}
inline Color from(tl_color value) {
    return value.a == 255 ? Color{value.r, value.g, value.b} : Color::straight(value.r, value.g, value.b, value.a);
}
inline TaskId from(tl_task task) {
    return {static_cast<std::uint32_t>(task.value), static_cast<std::uint32_t>(task.value >> 32U)};
}
inline ScriptId from(tl_script script) {
    return {static_cast<std::uint32_t>(script.value), static_cast<std::uint32_t>(script.value >> 32U)};
}
inline Layer from(tl_layer layer) {
    if (layer.value > max_layers) refuse(Code::invalid, "a layer is not of this scene");
    return {static_cast<std::uint8_t>(layer.value)};
}
inline Target from(const tl_target& target) {
    return {from(target.task), from(target.at)};
}
inline Pixel pixel_from(tl_vec2 value) {
    return {value.x, value.y};
}

inline Duration time_from(double seconds) {
    if (std::isnan(seconds)) refuse(Code::invalid, "a time is NaN");
    return std::isinf(seconds) && seconds > 0 ? forever : from_seconds(seconds);
}
inline std::string text_from(const char* text) {
    if (text == nullptr) refuse(Code::invalid, "a text is null");
    return text;
}

/// Nothing for a null pointer.
template <class Value>
auto optional_from(const Value* value) {
    return value != nullptr ? std::optional{from(*value)} : std::nullopt;
}

template <class Item>
std::span<const Item> span_from(const Item* items, std::size_t count) {
    if (items == nullptr && count != 0) refuse(Code::invalid, "an array is null, but its count is not 0");
    return {items, count};
}

/// An array as that of the C++ type with the same bytes, with no copy. This is C++23's `start_lifetime_as_array`.
template <class Own, class Item>
std::span<const Own> viewed_as(const Item* items, std::size_t count) {
    static_assert(sizeof(Own) == sizeof(Item) && alignof(Own) <= alignof(Item) && std::is_trivially_copyable_v<Own>);
    static_assert(std::endian::native == std::endian::little);
    // With link-time optimisation, the game's stores could otherwise be moved past loads of another type.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return {reinterpret_cast<const Own*>(span_from(items, count).data()), count};
}

template <class Items, class Convert>
auto mapped(const Items& items, const Convert& convert) {
    std::vector<std::decay_t<decltype(convert(*items.begin()))>> all(items.size());
    std::ranges::transform(items, all.begin(), convert);
    return all;
}
template <class Item>
auto vector_from(const Item* items, std::size_t count) {
    return mapped(span_from(items, count), [](const Item& item) { return from(item); });
}
inline std::vector<Clip> clips_from(const tl_clip* clips, std::size_t count) {
    return mapped(span_from(clips, count), peek<tl_clip>);
}

inline const Frame& first_frame(tl_clip clip) {
    static const Frame blank;
    return peek(clip) ? peek(clip).frame(0) : blank;
}

/// Both enums list the same choices in the same order.
template <class Choice>
Choice choice_from(int value, Choice last, const char* name) {
    if (value < 0 || value > static_cast<int>(last))
        refuse(Code::invalid, std::string{"`"} + name + "` is not one of its choices");
    return static_cast<Choice>(value);
}
/// The same where the header has a default before those.
template <class Choice>
std::optional<Choice> optional_choice_from(int value, Choice last, const char* name) {
    return value != 0 ? std::optional{choice_from(std::max(value, 0) - 1, last, name)} : std::nullopt;
}
inline Blend from(tl_blend blend) {
    return choice_from(blend, Blend::erase, "blend");
}
inline Sight from(tl_sight sight) {
    return choice_from(sight, Sight::visible, "needs");
}
inline std::optional<Filter> from(tl_filter filter) {
    return optional_choice_from(filter, Filter::pixel_art, "filter");
}
inline std::optional<Play> from(tl_play play) {
    return optional_choice_from(play, Play::hold, "play");
}

inline tl_vec2 to_c(Vec2 value) {
    return {value.x, value.y};
}
inline tl_vec2 to_c(Pixel value) {
    return {value.x, value.y};
}
inline tl_vec2 to_c(Projected value) {
    return {value.x, value.y};
}
inline tl_vec3 to_c(Vec3 value) {
    return {value.x, value.y, value.z};
}
inline tl_size to_c(Size value) {
    return {value.width, value.height};
}
inline tl_cell to_c(Cell value) {
    return {value.x, value.y};
}
inline tl_rect to_c(Rect value) {
    return {value.x, value.y, value.width, value.height};
}
inline tl_int_rect to_c(IntRect value) {
    return {value.x, value.y, value.width, value.height};
}
inline tl_spread to_c(Spread value) {
    return {value.low, value.high};
}
inline tl_task to_c(TaskId task) {
    return {std::uint64_t{task.generation} << 32U | task.slot};
}
inline tl_script to_c(ScriptId script) {
    return {std::uint64_t{script.generation} << 32U | script.slot};
}
inline tl_filter to_c(Filter filter) {
    return static_cast<tl_filter>(static_cast<int>(filter) + 1);
}
inline double to_c(Duration time) {
    return time == forever ? HUGE_VAL : std::chrono::duration<double>{time}.count();
}
inline tl_color to_c(Color color) {
    const auto channel = [&](unsigned value) {
        return static_cast<std::uint8_t>(color.a != 0 ? std::min((value * 255 + color.a / 2U) / color.a, 255U) : 0);
    };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}
inline std::vector<tl_task> to_c(const std::vector<TaskId>& tasks) {
    return mapped(tasks, [](TaskId task) { return to_c(task); });
}

inline std::string as_lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    return text;
}

/// The flags are Tiled's.
inline TileRef tile_from(std::uint32_t tile) {
    const auto has = [tile](unsigned bit) { return (tile >> bit & 1U) != 0; };
    return {tile & TileRef::max_index, has(28), has(29), has(30), has(31)};
}
inline std::uint32_t to_c(TileRef tile) {
    const auto flag = [](bool is_set, unsigned bit) { return is_set ? 1U << bit : 0; };
    return tile.index | flag(tile.turn_120, 28) | flag(tile.transpose, 29) | flag(tile.mirror_y, 30) |
           flag(tile.mirror_x, 31);
}

/// Marks a descriptor that began as its defaults. A zeroed one would mostly draw nothing.
inline constexpr std::uint32_t cookie = 0x71E211E5;

template <class Descriptor>
const Descriptor& checked(const Descriptor* given) {
    if constexpr (requires { given->cookie; }) {
        if (given->cookie != cookie)
            refuse(Code::invalid, "a descriptor did not begin as its `tl_default_` function gives it");
    }
    return *given;
}

/// The descriptor, or its defaults for a null one. It refuses only one that has a cookie.
template <class Descriptor>
Descriptor or_default(const Descriptor* given, Descriptor (*defaults)()) {
    return given != nullptr ? checked(given) : defaults();
}

// Those that several files need. They are in descriptors.cpp.

Placement from(const tl_placement* placement);
Look from(const tl_look* look);
ShapeStyle from(const tl_shape_style* style);
Flight from(const tl_flight* flight);
RenderOptions from(const tl_render_options* options);

/// A view that keeps its fog alive.
struct PinnedView : View {
    std::shared_ptr<const Fog> own_fog{};
};
PinnedView from(const tl_view* view);

/// A task of exactly this type.
template <class Task>
Handle<Task> typed(const Scene& scene, tl_task task, const char* kind) {
    if (!scene.alive(from(task))) require(Status{Code::stale});
    const Handle<Task> handle = scene.as<Task>(from(task));
    if (!handle) refuse(Code::wrong_type, std::string{"the task is not "} + kind);
    return handle;
}

/// `add(scene)` returns what `Scene::add` or `Scene::run` does.
template <class Out, class Add>
tl_code add_to(tl_scene scene, Out* out, const Add& add) noexcept {
    return give(out, [&] {
        const auto added = add(*pin(scene));
        require(added.status());
        return to_c(static_cast<std::conditional_t<std::is_same_v<Out, tl_task>, TaskId, ScriptId>>(added));
    });
}

}  // namespace tierline::c
