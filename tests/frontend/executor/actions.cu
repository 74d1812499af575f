#include "action.hpp"

namespace transport
{

#pragma kgen kernel name(lose_energy) block(Loss::max_block_size)                                  \
    min_warps_per_eu(Loss::min_warps_per_eu)
using Loss = TrackExecutor<EnergyLoss>;

#pragma kgen kernel name(act) instance(cut: Cutoff) instance(lose: EnergyLoss)                     \
    block(max_block_size) min_warps_per_eu(min_warps_per_eu)
template <class Applier> using Action = TrackExecutor<Applier>;

} // namespace transport
