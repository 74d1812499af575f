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

#pragma kgen kernel reduce(+: total)
void counted_votes(int i, int *total)
{
    *total += kgen_any(i == 0);
}
