#include "actions.kgen.h"

#include "../buffer.hpp"

int main()
{
    using namespace transport;
    const Buffer<unsigned> tracks = {3, 2, 1, 0};
    const Buffer<float> energy = {8, 16, 32, 64};
    const State state = {tracks, energy};

    CHECK_OK(lose_energy_launch(nullptr, kgen_span(1, 3), {state, EnergyLoss{0.75f}}));
    CHECK(energy.holds({8, 4, 8, 64}));
    CHECK_OK(act_launch(nullptr, kgen_upto(4), TrackExecutor(state, Cutoff{5})));
    CHECK_OK(act_launch(nullptr, kgen_upto(1), TrackExecutor(state, EnergyLoss{0.5f})));
    CHECK(energy.holds({8, 0, 8, 32}));
    CHECK_STATUS(cut_launch(nullptr, kgen_span(-1, 1), {state, Cutoff{5}}), KGEN_ERROR_RANGE);
    return check_finish();
}
