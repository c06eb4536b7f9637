target_sources(tierline PRIVATE
    retoucher.cpp retouch_notes.cpp light_map.cpp patches.cpp replay.cpp scratch_targets.cpp)
