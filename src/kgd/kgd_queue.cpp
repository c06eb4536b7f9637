#include "kgd/kgd_queue.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/memory.hpp"

namespace tierline::detail {
namespace {

template <class Map>
void change_key(Map& map, const typename Map::key_type& from, const typename Map::key_type& to) {
    if (from == to) return;
    auto node = map.extract(from);
    node.key() = to;
    map.insert(std::move(node));
}

}  // namespace

int KgdQueue::add(KGDTask* task) {
    if (task == nullptr || task->place_.queue != nullptr || task->place_.released) return KGDTaskQueue::ERR_INVALID;
    const auto& settings = task->settings_;
    if (unique_ids_ && first_with(settings.id, false) != nullptr) return KGDTaskQueue::ERR_IDEXIST;
    if (clearing_) {
        // A Release that always adds an heir would keep the clear going for ever.
        if (adds_left_in_clear_ == 0) return KGDTaskQueue::ERR_BUSY;
        --adds_left_in_clear_;
    }

    const KgdPlace place{this, ++births_, settings.id, settings.priority, settings.finished};
    by_turn_.emplace(turn_of(place), task);
    OnExit undo{[&] { by_turn_.erase(turn_of(place)); }};
    by_id_.emplace(id_key_of(place), task);
    undo.dismiss();
    task->place_ = place;
    return KGDTaskQueue::ERR_OK;
}

void KgdQueue::remove(KGDTask& task) noexcept {
    const auto at = by_turn_.find(turn_of(task.place_));
    if (at == following_) ++following_;
    by_turn_.erase(at);
    by_id_.erase(id_key_of(task.place_));
    task.place_.queue = nullptr;
}

void KgdQueue::refile(KGDTask& task) noexcept {
    KgdPlace& place = task.place_;
    const KgdPlace old = place;
    place.id = task.settings_.id;
    place.finished = task.settings_.finished || place.cleared || place.released;
    if (in_pass_) {
        turns_changed_ = turns_changed_ || place.priority != task.settings_.priority;
    } else {
        place.priority = task.settings_.priority;
    }
    change_key(by_turn_, turn_of(old), turn_of(place));
    change_key(by_id_, id_key_of(old), id_key_of(place));
}

KGDTask* KgdQueue::first_with(DWORD id, bool finished) const {
    const auto at = by_id_.lower_bound({id, finished});
    return at != by_id_.end() && at->first.id == id && at->first.finished == finished ? at->second : nullptr;
}

KGDTask* KgdQueue::find(DWORD id) const {
    KGDTask* live = first_with(id, false);
    KGDTask* finished = first_with(id, true);
    if (live == nullptr) return finished;
    return finished != nullptr && turn_of(finished->place_) < turn_of(live->place_) ? finished : live;
}

int KgdQueue::run_pass() {
    if (in_pass_ || clearing_) return KGDTaskQueue::ERR_BUSY;
    in_pass_ = true;
    const OnExit on_exit{[this] { end_pass(); }};
    for (following_ = by_turn_.begin(); following_ != by_turn_.end();) {
        KGDTask& task = *(following_++)->second;
        if (task.place_.finished) {
            release(task);
        } else {
            step(task);
        }
    }
    return KGDTaskQueue::ERR_OK;
}

void KgdQueue::step(KGDTask& task) {
    stepping_ = &task;
    task.ExecuteTask(task.settings_.execute_param);
    if (!task.place_.cleared && task.CheckTaskActive(task.settings_.check_param) == 0) task.ForceEndTask();
    stepping_ = nullptr;
    if (task.place_.cleared) release(task);
}

void KgdQueue::release(KGDTask& task) {
    task.place_.released = true;
    refile(task);
    const std::unique_ptr<KGDTask> owned{&task};
    const OnExit unlink{[&] { remove(task); }};
    task.Release();
}

void KgdQueue::end_pass() noexcept {
    in_pass_ = false;
    stepping_ = nullptr;
    following_ = by_turn_.end();
    if (!std::exchange(turns_changed_, false)) return;
    // A task that moves to later is met again, which changes nothing.
    for (auto at = by_turn_.begin(); at != by_turn_.end();) {
        KGDTask& task = *(at++)->second;
        refile(task);
    }
}

void KgdQueue::begin_clear() {
    clearing_ = true;
    adds_left_in_clear_ = size() + 65536;
}

void KgdQueue::drain() {
    const auto idle = [this](const auto& entry) { return entry.second != stepping_ && !entry.second->place_.released; };
    for (auto at = std::ranges::find_if(by_turn_, idle); at != by_turn_.end();
         at = std::ranges::find_if(by_turn_, idle)) {
        release(*at->second);
    }
}

void KgdQueue::clear() {
    if (clearing_) return;
    begin_clear();
    const OnExit on_exit{[this] { clearing_ = false; }};
    following_ = by_turn_.end();
    if (stepping_ != nullptr) {
        stepping_->place_.cleared = true;
        refile(*stepping_);
    }
    drain();
}

void KgdQueue::close() noexcept {
    begin_clear();
#if defined(__cpp_exceptions)
    while (size() > 0) {
        try {
            drain();
        } catch (...) {  // NOLINT(bugprone-empty-catch): a destructor has no one to tell
        }
    }
#else
    drain();
#endif
}

}  // namespace tierline::detail
