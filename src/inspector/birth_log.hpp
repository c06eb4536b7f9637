#pragma once

#include <cstdint>
#include <vector>

#include <tierline/time.hpp>

namespace tierline::inspector {

/// Tells when tasks were added, from the scene's count of them frame by frame. A task keeps no such time itself,
/// since every game would pay for it.
class BirthLog {
public:
    struct Age {
        Duration least{};
        bool open_ended = false;  ///< The task was there before the first note.
    };

    /// Whether one scene can have gone from the last note to this. Otherwise it is a new scene.
    [[nodiscard]] bool leads_to(Duration now, std::uint64_t created) const {
        return now >= now_ && created >= created_;
    }
    /// `created` counts the tasks ever added. Cost: O(1) amortised, in bounded memory.
    void note(Duration now, std::uint64_t created);
    /// Of the task with this creation number. It is short by up to a frame or 0.1 s, and about 1% for old tasks.
    [[nodiscard]] Age age_of(std::uint64_t number) const;

private:
    struct Note {
        Duration time{};
        std::uint64_t created = 0;
    };
    void thin_out();

    std::vector<Note> notes_;
    Duration now_{};
    std::uint64_t created_ = 0;
};

}  // namespace tierline::inspector
