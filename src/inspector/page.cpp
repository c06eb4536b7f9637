#include "inspector/page.hpp"
#include "scene/world/instant.hpp"

#include <algorithm>
#include <charconv>

namespace tierline::inspector {
namespace {

std::string coordinates(Vec3 point) {
    return std::string{"("} + decimal(point.x, 1) + ", " + decimal(point.y, 1) + ", " + decimal(point.z, 1) + ")";
}

std::string age_text(BirthLog::Age age) {
    return (age.open_ended ? "> " : "") + decimal(std::chrono::duration<double>{age.least}.count(), 1) + " s";
}

std::string order_text(const Page& page, std::uint32_t slot) {
    if (page.slots[slot].bound) return "sorts with its parent, sub-order " + std::to_string(page.slots[slot].sub);
    switch (page.store.sort_of(page.store.layer_of(slot))) {
        case Sort::by_depth: return "sorts by depth " + decimal(page.slots[slot].depth, 3);
        case Sort::by_y: return "sorts by y";
        case Sort::by_box: return "sorts by box";
        case Sort::by_creation: break;
    }
    return "sorts by creation";
}

std::string clip_text(const Sprite& sprite, Duration now) {
    constexpr std::array plays{"plays once", "loops", "plays back and forth", "holds its last frame"};
    const Clip& clip = sprite.clip();
    return "Frame " + std::to_string(clip.frame_at(now - sprite.started(), sprite.play()) + 1) + " of " +
           std::to_string(clip.frame_count()) + ", " + plays.at(static_cast<std::size_t>(sprite.play()));
}

bool contains_in_any_case(std::string_view text, std::string_view part) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return !std::ranges::search(text, part, {}, lower, lower).empty();
}

}  // namespace

detail::ListRow Page::row_of(std::uint32_t slot) const {
    const detail::Slot& task = slots[slot];
    return {.key = slot,
            .cells = {name_of(scene, slots.id(slot)) + (task.hidden ? " (hidden)" : ""),
                      task.type->is_group ? "" : name_of(scene, store.layer_of(slot)),
                      age_text(births.age_of(task.created))},
            .selected = selected == slots.id(slot)};
}

void Page::describe_selected() const {
    const std::uint32_t slot = slots.find(selected);
    if (slot == detail::no_slot) {
        ui.note(selected ? "The selected task has ended." : "Select a task to see more.");
        return;
    }
    const detail::Slot& task = slots[slot];
    std::string title = std::string{scene.type_name(selected)} + " #" + std::to_string(task.created);
    if (const auto id = scene.id_of(selected)) title += ", ID " + std::to_string(*id);
    ui.text(title);

    std::string state =
        "At " + coordinates(store.hierarchy.position(slot)) + ", age " + age_text(births.age_of(task.created));
    if (task.hidden) state += ", hidden";
    if (store.clocks().paused(task.clock)) state += ", paused";
    ui.note(state);

    const Layer layer = store.layer_of(slot);
    if (task.type->is_group || !store.has_layer(layer)) return;
    ui.note("In layer " + name_of(scene, layer) + ", " + order_text(*this, slot));
    if (!task.bound && store.sort_of(layer) == Sort::by_box) {
        const Box box = detail::Instant{store}.box(slot);
        ui.note("Box " + coordinates(box.min) + " to " + coordinates(box.max));
    }
    if (const Sprite* sprite = store.records.sprite(slot); sprite != nullptr && sprite->clip()) {
        ui.note(clip_text(*sprite, scene.now(selected)));
    }
}

void TaskFilter::show(detail::Widgets& ui) {
    ui.text_field("Type or layer", text_);
    type_ = nullptr;
}

bool TaskFilter::keeps(const Page& page, std::uint32_t slot) {
    if (empty()) return true;
    const detail::TaskType* type = page.slots[slot].type;
    const Layer layer = type->is_group ? Layer{} : page.store.layer_of(slot);
    if (type != type_ || layer != layer_) {
        type_ = type;
        layer_ = layer;
        kept_ = contains_in_any_case(short_name(*type->tag), text_.data()) ||
                contains_in_any_case(page.scene.layer_name(layer), text_.data());
    }
    return kept_;
}

std::string_view short_name(std::string_view type_name) {
    // The colons inside a template's arguments stay.
    std::size_t start = 0;
    int nesting = 0;
    for (std::size_t at = 0; at < type_name.size(); ++at) {
        nesting += static_cast<int>(type_name[at] == '<') - static_cast<int>(type_name[at] == '>');
        if (nesting == 0 && type_name[at] == ':') start = at + 1;
    }
    return type_name.substr(start);
}

std::string name_of(const Scene& scene, TaskId task) {
    const std::uint64_t number = detail::World::of(scene).slots()[task.slot].created;
    return std::string{short_name(scene.type_name(task))} + " #" + std::to_string(number);
}

std::string name_of(const Scene& scene, Layer layer) {
    std::string name{scene.layer_name(layer)};
    std::ranges::replace_if(name, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return name;
}

std::string decimal(double value, int places) {
    std::array<char, 400> text{};
    return {text.data(), std::to_chars(text.data(), &text.back(), value, std::chars_format::fixed, places).ptr};
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string{noun} + (count == 1 ? "" : "s");
}

}  // namespace tierline::inspector
