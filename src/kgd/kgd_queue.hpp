#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>

#include <tierline/kgd.hpp>

namespace tierline::detail {

/// The workings of a KGDTaskQueue. Only adding allocates: a task is moved by re-keying its maps' nodes.
class KgdQueue {
public:
    explicit KgdQueue(bool unique_ids) : unique_ids_(unique_ids) {}

    int add(KGDTask* task);
    int run_pass();
    void clear();
    /// Clears for the last time, whatever a `Release` throws.
    void close() noexcept;
    [[nodiscard]] KGDTask* find(DWORD id) const;
    [[nodiscard]] std::size_t size() const { return by_id_.size(); }

    /// Brings a task's place into line with its settings; its turn, only between passes.
    void refile(KGDTask& task) noexcept;
    void remove(KGDTask& task) noexcept;

private:
    /// Ascends in running order, as both fields are inverted.
    struct Turn {
        DWORD priority = 0;
        std::uint64_t birth = 0;
        friend std::strong_ordering operator<=>(const Turn&, const Turn&) = default;
    };
    struct IdKey {
        DWORD id = 0;
        bool finished = false;
        Turn turn{};
        friend std::strong_ordering operator<=>(const IdKey&, const IdKey&) = default;
    };

    static Turn turn_of(const KgdPlace& place) { return {~place.priority, ~place.birth}; }
    static IdKey id_key_of(const KgdPlace& place) { return {place.id, place.finished, turn_of(place)}; }
    [[nodiscard]] KGDTask* first_with(DWORD id, bool finished) const;
    void step(KGDTask& task);
    void release(KGDTask& task);
    void end_pass() noexcept;
    /// Releases tasks until only those whose calls are on the stack are left.
    void drain();
    void begin_clear();

    std::map<Turn, KGDTask*> by_turn_;
    std::map<IdKey, KGDTask*> by_id_;
    std::map<Turn, KGDTask*>::iterator following_ = by_turn_.end();
    KGDTask* stepping_ = nullptr;
    std::uint64_t births_ = 0;
    std::size_t adds_left_in_clear_ = 0;
    bool unique_ids_;
    bool in_pass_ = false, clearing_ = false, turns_changed_ = false;
};

}  // namespace tierline::detail
