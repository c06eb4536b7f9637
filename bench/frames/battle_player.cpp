#include "frames/player.hpp"

namespace bench::frames {

std::unique_ptr<BattlePlayer> TIERLINE_BENCH_START(const BattleSetting& setting) {
    return std::make_unique<Player>(setting);
}

}  // namespace bench::frames
