#pragma once

// The table of all objects. A handle is an entry's index and generation, and an entry whose generations are used up is
// never used again. So no handle ever names a later object. Look-ups take no lock.

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "c/boundary.hpp"

namespace tierline::c {

/// Each handle type specialises this with its `Object` and its `name`, whose address also tells the kinds apart.
template <class Handle>
struct Kind;
template <class Handle>
using ObjectOf = typename Kind<Handle>::Object;

class HandleTable {
public:
    struct Entry {
        std::atomic<std::uint32_t> id = 0;  ///< Zero while it is free.
        std::uint32_t last_id = 0;
        const char* kind = nullptr;
        std::shared_ptr<void> object;
        Entry* next_free = nullptr;
    };

    [[nodiscard]] static const Entry& entry(std::uint32_t id, const char* kind) {
        const Entry* found = find(id, kind);
        if (found == nullptr) [[unlikely]]
            refuse_handle(id, kind);
        return *found;
    }
    [[nodiscard]] static std::uint32_t add(std::shared_ptr<void> object, const char* kind);
    /// The object goes when the last call that uses it returns.
    static void remove(std::uint32_t id, const char* kind);

private:
    static constexpr std::uint32_t chunk_size = 1024, chunk_count = 1024, most_objects = chunk_size * chunk_count;

    [[nodiscard]] static Entry* find(std::uint32_t id, const char* kind) {
        Entry* chunk = chunks[id / chunk_size % chunk_count].load(std::memory_order_acquire);
        if (chunk == nullptr || id == 0) return nullptr;
        Entry& entry = chunk[id % chunk_size];
        return entry.id.load(std::memory_order_acquire) == id && entry.kind == kind ? &entry : nullptr;
    }
    [[noreturn]] static void refuse_handle(std::uint32_t id, const char* kind);

    /// They are never freed, so a call is safe while the program exits.
    static inline std::array<std::atomic<Entry*>, chunk_count> chunks{};
};

/// It keeps the object alive, even if a callback destroys its handle.
template <class Handle>
std::shared_ptr<ObjectOf<Handle>> pin(Handle handle) {
    return std::static_pointer_cast<ObjectOf<Handle>>(HandleTable::entry(handle.id, Kind<Handle>::name.data()).object);
}

/// Faster, for a use during which no callback can run.
template <class Handle>
ObjectOf<Handle>& peek(Handle handle) {
    return *static_cast<ObjectOf<Handle>*>(HandleTable::entry(handle.id, Kind<Handle>::name.data()).object.get());
}

/// A copy; or, for a null handle, the value that names none.
template <class Handle>
ObjectOf<Handle> copy_or_none(Handle handle) {
    return handle.id != 0 ? peek(handle) : ObjectOf<Handle>{};
}

/// `make` returns the object, or a `shared_ptr` to one that cannot move.
template <class Handle, class Make>
tl_code create(Handle* out, const Make& make) noexcept {
    return give(out, [&] {
        std::shared_ptr<ObjectOf<Handle>> object;
        if constexpr (std::is_same_v<decltype(make()), decltype(object)>) {
            object = make();
        } else {
            object = std::make_shared<ObjectOf<Handle>>(make());
        }
        return Handle{out != nullptr ? HandleTable::add(std::move(object), Kind<Handle>::name.data()) : 0};
    });
}

template <class Handle>
tl_code destroy(Handle handle) noexcept {
    return guarded([&] { HandleTable::remove(handle.id, Kind<Handle>::name.data()); });
}

/// Gives an object a handle on this thread, for the time of one callback.
template <class Handle>
class Loan {
public:
    explicit Loan(ObjectOf<Handle>& object) : object_(object), outer_(std::exchange(innermost, this)) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { innermost = outer_; }

    [[nodiscard]] Handle handle() const { return {id_}; }
    [[nodiscard]] static ObjectOf<Handle>& find(Handle handle) {
        if (innermost == nullptr || innermost->id_ != handle.id)
            refuse(Code::invalid, "the " + std::string{Kind<Handle>::name.data()} + " is used outside its callback");
        return innermost->object_;
    }

private:
    static inline thread_local Loan* innermost = nullptr;
    static inline thread_local std::uint32_t last_id = 1;  ///< It stays odd, and so is never null.

    ObjectOf<Handle>& object_;
    Loan* outer_;
    std::uint32_t id_ = last_id += 2;
};

}  // namespace tierline::c
