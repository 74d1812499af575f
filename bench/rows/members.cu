// Softmax with a kgen_team, whose lanes share a row by hand: as many as kgen chooses, and eight.
#include <kgen/device.h>
#include <math.h>

inline void share_softmax(long r, kgen_team team, int n, const float *x, float *y)
{
    float most = -INFINITY, sum = 0;
    for (int c = team.lane; c < n; c += team.lanes)
        most = fmaxf(most, x[r * n + c]);
    most = kgen_lane_max(team, most);
    for (int c = team.lane; c < n; c += team.lanes)
        sum += expf(x[r * n + c] - most);
    sum = kgen_lane_sum(team, sum);
    for (int c = team.lane; c < n; c += team.lanes)
        y[r * n + c] = expf(x[r * n + c] - most) / sum;
}

#pragma kgen kernel lanes(auto)
void any_lanes(long r, kgen_team team, int n, const float *x, float *y)
{
    share_softmax(r, team, n, x, y);
}

#pragma kgen kernel lanes(8)
void eight_lanes(long r, kgen_team team, int n, const float *x, float *y)
{
    share_softmax(r, team, n, x, y);
}
