/* Kernels that are right only for some ranges, and similar ones that are right for all. */
#pragma kgen kernel block(32) active(is_real)
void unguarded(int i, bool is_real, int *x)
{
    x[i] += kgen_block_sum(is_real ? 1 : 0);
}

#pragma kgen kernel block(32) active(is_real)
void guarded(int i, bool is_real, int *x)
{
    const int threads = kgen_block_sum(is_real ? 1 : 0);
    if (!is_real)
        return;
    x[i] += threads;
}

/* The barrier lies between the load and the store, so the extra threads store the same value. */
#pragma kgen kernel block(32) active(is_real)
void in_two_steps(int i, bool is_real, int *x)
{
    const int old = x[i];
    const int threads = kgen_block_sum(is_real ? 1 : 0);
    x[i] = old + threads;
}

#pragma kgen kernel index(row, column) block(1, 1)
void by_block(int row, int column, int *x)
{
    x[blockIdx.y] = row + column;
}

#pragma kgen kernel index(row, column) block(1, 1)
void by_league(int row, int column, kgen_team team, int *x)
{
    x[team.league_rank] = row + column;
}

#pragma kgen kernel block(1) reduce(+ : count)
void reducing(int i, int *x, int *count)
{
    x[blockIdx.x] = i;
    *count += 1;
}

#pragma kgen kernel block(32) active(is_real)
void own_value(int i, bool is_real, int *x)
{
    const int value = is_real ? x[i] : 0;
    x[i] = value + kgen_block_sum(value);
}

#pragma kgen kernel block(32) active(is_real)
void under_data(int i, bool is_real, int *x)
{
    const int threads = kgen_block_sum(is_real ? 1 : 0);
    if (x[i] > 0)
        x[i] += threads;
}

#pragma kgen kernel index(row, column) block(8, 4) active(is_real)
void inside(int row, int column, bool is_real, int rows, int columns, int *x)
{
    const int threads = kgen_block_sum(is_real ? 1 : 0);
    if (row < rows && column < columns)
        x[row * 8 + column] += threads;
}
