// Warp collectives behind the range guard.
#pragma kgen kernel block(128)
void warp_sums(int i, int *y)
{
    y[i] = kgen_warp_sum(1);
}

#pragma kgen kernel index(j, i) block(16, 8)
void tile_sums(int j, int i, int *y)
{
    y[j * 64 + i] = kgen_warp_sum(1);
}

#pragma kgen kernel lanes(4)
void member_sums(int i, kgen_team team, int *y)
{
    const int sum = kgen_warp_sum(1);
    if (team.lane == 0)
        y[i] = sum;
}

#pragma kgen kernel
void votes(int i, int *y)
{
    y[i] = __popcll(kgen_ballot(true));
}

#pragma kgen kernel
void from_last(int i, int *y)
{
    y[i] = kgen_shfl(__popcll(kgen_ballot(true)), KGEN_WARP_SIZE - 1);
}

#pragma kgen kernel
void from_leaders(int i, int *y)
{
    y[i] = kgen_shfl(i, 0) + kgen_shfl(i, __ffsll((long long)kgen_ballot(i % 2)) - 1);
}

// kgen reads only the vote.
#pragma kgen kernel
void unread_sums(int i, int *y)
{
#ifdef ONLY_FOR_KGEN
    y[i] = kgen_any(true);
#else
    y[i] = kgen_warp_sum(1);
#endif
}

#pragma kgen kernel reduce(+: total)
void counted_votes(int i, int *total)
{
    *total += kgen_any(i == 0);
}

#pragma kgen kernel lanes(8)
void within_members(int i, kgen_team team, int *y)
{
    int sum = i * 8 + team.lane;
    for (int delta = team.lanes / 2; delta; delta /= 2)
        sum += kgen_shfl_down(sum, delta, team.lanes);
    if (team.lane == 0)
        y[i] = sum;
}

#pragma kgen kernel
void pairs(int i, int *y)
{
    y[i] = i + __shfl_xor_sync(__activemask(), i, 1);
}

#pragma kgen kernel
void segments(int i, int width, int *y)
{
    int sum = i;
    for (int bit = width / 2; bit; bit /= 2)
        sum += kgen_shfl_xor(sum, bit, width);
    y[i] = sum;
}

#pragma kgen kernel index(j, i) block(16, 16)
void within_rows(int j, int i, int *y)
{
    y[j * 16 + i] = kgen_shfl_xor(j * 16 + i, 3, 16) + kgen_shfl_up(0, 1, 16);
}

#pragma kgen kernel reduce(+: total)
void counted_segments(int i, int *total)
{
    *total += kgen_shfl(i, 7, 8);
}

#pragma kgen kernel
void scans(int i, int *y)
{
    int sum = 1;
    for (int delta = 1; delta < KGEN_WARP_SIZE; delta *= 2) {
        const int below = kgen_shfl_up(sum, delta);
        sum += i % KGEN_WARP_SIZE >= delta ? below : 0;
    }
    y[i] = sum;
}

#pragma kgen kernel
void bounded_sums(int i, int n, int *y)
{
    int sum = 1;
    for (int delta = KGEN_WARP_SIZE / 2; delta; delta /= 2) {
        const int above = kgen_shfl_down(sum, delta);
        if (i % KGEN_WARP_SIZE + delta < KGEN_WARP_SIZE && i + delta < n)
            sum += above;
    }
    y[i] = sum;
}

#pragma kgen kernel
void half_bounded(int i, int n, int *y)
{
    const int above = kgen_shfl_down(i, 2);
    y[i] = i + 2 < n ? above : 0;
    y[i] += i + 1 < n ? above : 0;
}

#pragma kgen kernel
void sums_below(int i, int end, int *y)
{
    y[i] = i < end ? kgen_warp_sum(1) : -1;
}
