target_sources(tierline PRIVATE
    finisher.cpp finish_notes.cpp light_map.cpp patches.cpp replay.cpp scratch_targets.cpp)
