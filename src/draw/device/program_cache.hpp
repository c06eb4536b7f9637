#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <tierline/prepared_frame.hpp>

#include "draw/device/device.hpp"
#include "draw/materials/material_data.hpp"

namespace tierline::detail {

/// What a back end has compiled of each program, or why it could not.
template <class Compiled>
class ProgramCache {
public:
    /// Calls `compile(program)`, which returns a `Result<Compiled>`, only the first time. The result is valid until the
    /// next call of any member.
    template <class Compile>
    [[nodiscard]] Result<Compiled>& find(const Program& program, const Compile& compile) {
        const void* address = MaterialAccess::address(program.shader);
        for (Entry& entry : entries_) {
            const bool is_it = entry.address == address && entry.kind == program.kind;
            if (is_it && !entry.is_dead()) return entry.compiled;
        }
        Result<Compiled> compiled = compile(program);
        if (!compiled && program.shader)
            compiled = Error{Code::invalid, program.shader.name() + ": " + compiled.error().message};
        return entries_
            .emplace_back(Entry{address, MaterialAccess::identity(program.shader), program.kind, std::move(compiled)})
            .compiled;
    }

    /// The same, but it leaves out a shader that does not compile, and notes that. Null if the rest does not either.
    template <class Compile>
    [[nodiscard]] Compiled* find_usable(const Program& program, const Compile& compile, Status& status) {
        if (Result<Compiled>& compiled = find(program, compile)) return &*compiled;
        status =
            program.shader ? shader_refused : Status{Code::unsupported, "the driver refuses the library's shaders"};
        return program.shader ? find_usable({Program::Kind::materials}, compile, status) : nullptr;
    }

    /// Forgets the programs of dead shaders, or all, after `destroy(compiled)`.
    template <class Destroy>
    void sweep(const Destroy& destroy, bool all = false) {
        std::erase_if(entries_, [&](const Entry& entry) {
            const bool goes = all || entry.is_dead();
            if (goes && entry.compiled) destroy(*entry.compiled);
            return goes;
        });
    }

private:
    struct Entry {
        const void* address;
        std::weak_ptr<const void> identity;
        Program::Kind kind;
        Result<Compiled> compiled;

        [[nodiscard]] bool is_dead() const { return address != nullptr && identity.expired(); }
    };

    std::vector<Entry> entries_;
};

}  // namespace tierline::detail
