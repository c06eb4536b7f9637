#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "draw/list/list_access.hpp"

namespace tierline::detail {

/// Reads a list from far to near, with its sprites still as instances.
class ListReader {
public:
    explicit ListReader(const DrawList& list)
        : plain_(ListAccess::quads(list)), sprites_(ListAccess::instances_of(list)), size_(ListAccess::size(list)) {}

    /// Calls `visit` with spans of quads and of instances, until this many of the list's quads have been read. It does
    /// not split an instance.
    template <class Visit>
    void read_up_to(std::size_t end, const Visit& visit) {
        end = std::min(end, size_);
        // Instances need not be counted if all the rest is wanted.
        const bool to_the_end = end == size_;
        const auto read_quads = [&](std::span<const Quad>& quads, std::size_t most) {
            const std::size_t count = std::min(most, end - read_);
            visit(quads.first(count));
            quads = quads.subspan(count);
            read_ += count;
            return count;
        };
        while (read_ < end) {
            if (plain_due_ != 0) {
                plain_due_ -= read_quads(plain_, plain_due_);
            } else if (!instances_.empty()) {
                std::size_t count = to_the_end ? instances_.size() : 0;
                for (; count < instances_.size() && read_ < end; ++count) read_ += instances_[count].frame.quad_count();
                visit(instances_.first(count));
                instances_ = instances_.subspan(count);
            } else if (!staged_.empty()) {
                read_quads(staged_, staged_.size());
            } else if (!next_run()) {
                read_ = end;
            }
        }
    }

private:
    bool next_run() {
        if (sprites_ == nullptr || next_run_ == sprites_->runs_.size()) {
            plain_due_ = plain_.size();
            return plain_due_ != 0;
        }
        const InstanceList::Run before = next_run_ == 0 ? InstanceList::Run{} : sprites_->runs_[next_run_ - 1];
        const InstanceList::Run& run = sprites_->runs_[next_run_++];
        plain_due_ = run.quads_before - before.quads_before;
        instances_ = std::span{sprites_->instances_}.subspan(before.end, run.end - before.end);
        staged_ = std::span{sprites_->staged_}.subspan(run.first_staged, run.end_staged - run.first_staged);
        return true;
    }

    std::span<const Quad> plain_;
    const InstanceList* sprites_;
    std::size_t size_, read_ = 0, next_run_ = 0;
    // What is left of the present run.
    std::size_t plain_due_ = 0;
    std::span<const Instance> instances_;
    std::span<const Quad> staged_;
};

}  // namespace tierline::detail
