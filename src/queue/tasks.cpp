#include <tierline/tasks.hpp>

#include <algorithm>
#include <array>

#include "queue/task_store.hpp"

namespace tierline {

using detail::no_slot;

namespace {

/// Whether no other type can have this name: it is not local, unnamed, or in an unnamed namespace.
bool is_unique_name(std::string_view name) {
    constexpr std::array<std::string_view, 5> signs{"anonymous", "unnamed", "lambda", ")::", "`"};
    return std::ranges::none_of(signs,
                                [name](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

}  // namespace

Tasks::Tasks(std::unique_ptr<detail::TaskStore> (*make_store)()) : store_(make_store()) {
    store_->set_owner(*this);
}

Tasks::~Tasks() = default;

detail::TaskStore& Tasks::store() const {
    return detail::TasksAccess::store(*this);
}

void Tasks::shut_down() noexcept {
    store().shut_down();
}

Status Tasks::update(Duration dt) {
    return store().update(dt);
}

Status Tasks::end(TaskId task, int code) {
    return store().end(task, Reason::ended, code);
}

Status Tasks::clear() {
    return store().clear();
}

bool Tasks::alive(TaskId task) const {
    return store().slots().find(task) != no_slot;
}

std::size_t Tasks::size() const {
    return store().size();
}

TaskId Tasks::find(std::uint64_t id) const {
    return store().find(id);
}

std::optional<std::uint64_t> Tasks::id_of(TaskId task) const {
    return store().id_of(store().slots().find(task));
}

TaskId Tasks::parent(TaskId task) const {
    const detail::Slots& slots = store().slots();
    return slots.id(slots[slots.find(task)].parent);
}

std::vector<TaskId> Tasks::children(TaskId task) const {
    std::vector<TaskId> found;
    if (task != TaskId{} && !alive(task)) return found;
    const detail::Slots& slots = store().slots();
    for (std::uint32_t child = slots[task.slot].first_child; child != no_slot; child = slots[child].next) {
        found.push_back(slots.id(child));
    }
    const auto created = [&](TaskId child) { return slots[child.slot].created; };
    if (!std::ranges::is_sorted(found, {}, created)) std::ranges::sort(found, {}, created);
    return found;
}

std::string_view Tasks::type_name(TaskId task) const {
    return alive(task) ? *store().slots()[task.slot].type->tag : std::string_view{};
}

void* Tasks::object(TaskId task) const {
    return store().slots()[store().slots().find(task)].object;
}

bool Tasks::has_type(TaskId task, const std::string_view& tag) const {
    if (!alive(task)) return false;
    const std::string_view& own = *store().slots()[task.slot].type->tag;
    // A shared library may have its own copy of a tag.
    return &own == &tag || (own == tag && is_unique_name(tag));
}

Status Tasks::set_visible(TaskId task, bool visible) {
    return store().set_visible(task, visible);
}

bool Tasks::visible(TaskId task) const {
    return alive(task) && !store().slots()[task.slot].hidden;
}

Status Tasks::set_depth(TaskId task, float depth) {
    return store_->set_depth(task, depth);
}

Status Tasks::set_sub(TaskId task, std::int16_t sub) {
    return store().set_sub(task, sub);
}

Duration Tasks::now() const {
    return store().clocks().read(0);
}

Duration Tasks::now(TaskId task) const {
    return alive(task) ? store().clocks().read(store().slots()[task.slot].clock) : Duration{};
}

Status Tasks::set_speed(TaskId group, double speed) {
    return store().set_speed(group, speed);
}

Started Tasks::start(TaskId task, Script script, bool finish_task) {
    if (const Status status = store().can_change(task); !status) return {{}, status};
    using Kind = detail::Strand::Kind;
    store().scheduler().reserve(task.slot, 1);
    return store().scheduler().start(task.slot, std::move(script), finish_task ? Kind::spawned : Kind::script);
}

Status Tasks::stop(ScriptId script) {
    return store().stop(script);
}

Status Tasks::run_due() {
    return store().run_due();
}

Status Tasks::set_age(ScriptId script, Duration age) {
    if (store().drawing()) return detail::during_draw;
    detail::Strand* strand = store().scheduler().find(script);
    if (strand == nullptr) return Code::stale;
    if (age < Duration{}) return detail::invalid("`age` is negative");
    store().scheduler().set_age(*strand, age);
    return {};
}

Duration detail::script_time(TaskRef self) {
    return self.now() + TasksAccess::store(self.tasks()).scheduler().skew();
}

bool Tasks::running(ScriptId script) const {
    return store().scheduler().find(script) != nullptr;
}

void detail::begin_gradual_step(Tasks& tasks) noexcept {
    TaskStore& store = TasksAccess::store(tasks);
    store.set_gradual(store.in_pass());
}

void detail::fail_quietly(Tasks& tasks, TaskId task) noexcept {
    TasksAccess::store(tasks).fail_quietly(task);
}

}  // namespace tierline
