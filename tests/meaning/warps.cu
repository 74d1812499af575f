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
