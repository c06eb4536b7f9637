#include "c/handles.hpp"

#include <mutex>

namespace tierline::c {
namespace {

std::mutex table_mutex;
HandleTable::Entry* first_free = nullptr;
std::uint32_t entries_made = 0;

}  // namespace

std::uint32_t HandleTable::add(std::shared_ptr<void> object, const char* kind) {
    const std::scoped_lock lock{table_mutex};
    Entry* entry = first_free;
    if (entry != nullptr) {
        first_free = entry->next_free;
    } else {
        if (entries_made == most_objects) refuse(Code::limit, "a million objects are alive; destroy those not in use");
        std::atomic<Entry*>& chunk = chunks[entries_made / chunk_size];
        if (chunk == nullptr) chunk = new Entry[chunk_size];
        entry = &chunk.load()[entries_made % chunk_size];
        entry->last_id = entries_made++;
    }
    entry->kind = kind;
    entry->object = std::move(object);
    return entry->id = entry->last_id += most_objects;
}

void HandleTable::remove(std::uint32_t id, const char* kind) {
    // Its destructor may run callbacks, so it must run after the lock is released.
    std::shared_ptr<void> object;
    const std::scoped_lock lock{table_mutex};
    Entry* entry = find(id, kind);
    if (entry == nullptr) refuse_handle(id, kind);
    entry->id = 0;
    object = std::move(entry->object);
    if (id <= UINT32_MAX - most_objects) entry->next_free = std::exchange(first_free, entry);
}

void HandleTable::refuse_handle(std::uint32_t id, const char* kind) {
    refuse(Code::invalid, std::string{"the "} + kind + (id == 0 ? " is null" : " has been destroyed, or is not one"));
}

}  // namespace tierline::c
