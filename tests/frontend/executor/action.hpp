// The pieces of a particle-transport code: strong ids, and executors that carry their own bounds.
#pragma once

#include <kgen.h>

namespace transport
{

template <class Tag, class Size = unsigned> class OpaqueId
{
  public:
    constexpr OpaqueId() = default;
    explicit KGEN_FUNCTION constexpr OpaqueId(Size value) : value_(value) {}
    KGEN_FUNCTION constexpr Size get() const { return value_; }

  private:
    Size value_ = Size(-1);
};

using ThreadId = OpaqueId<struct ThreadTag>;
using TrackId = OpaqueId<struct TrackTag>;

struct State {
    const unsigned *track_of_thread;
    float *energy;
};

class TrackView
{
  public:
    KGEN_FUNCTION TrackView(const State &state, ThreadId thread)
        : state_(state), track_(state.track_of_thread[thread.get()])
    {
    }
    KGEN_FUNCTION float &energy() const { return state_.energy[track_.get()]; }

  private:
    const State &state_;
    TrackId track_;
};

template <class Applier> class TrackExecutor
{
  public:
    static constexpr int max_block_size = Applier::max_block_size;
    static constexpr int min_warps_per_eu = Applier::min_warps_per_eu;

    TrackExecutor(State state, Applier apply) : state_(state), apply_(apply) {}
    KGEN_FUNCTION void operator()(ThreadId thread) const { apply_(TrackView(state_, thread)); }

  private:
    State state_;
    Applier apply_;
};

struct EnergyLoss {
    static constexpr int max_block_size = 128;
    static constexpr int min_warps_per_eu = 8;
    float fraction;

    KGEN_FUNCTION void operator()(const TrackView &track) const { track.energy() *= 1 - fraction; }
};

struct Cutoff {
    static constexpr int max_block_size = 64;
    static constexpr int min_warps_per_eu = 0;
    float threshold;

    KGEN_FUNCTION void operator()(const TrackView &track) const
    {
        if (track.energy() < threshold)
            track.energy() = 0;
    }
};

} // namespace transport
