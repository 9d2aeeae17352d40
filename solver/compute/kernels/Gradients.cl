// The steps of conjugate gradients. `state` holds their numbers, so the host need not wait for
// them.

/// Takes in the size of this iteration's residual, which is to fall by `reduction`.
KERNEL(judgeGradients, (Index iteration, real reduction, Output state))
{
    if (ITEM != 0 || (iteration > 0 && state[GradientEnded] != 0))
        return;
    const real size = state[GradientSize];
    const real first = iteration == 0 ? size : state[GradientFirst];
    state[GradientFirst] = first;
    state[GradientTurn] = iteration == 0 ? 0 : size / state[GradientLatest];
    state[GradientLatest] = size;
    state[GradientSteps] = (real)iteration;
    state[GradientEnded] = (real)(size > reduction * first && size > 0 && size <= REAL_MAX ? 0 : 1);
}

KERNEL(turnDirection,
       (Index first, Index count, Input state, Input preconditioned, Output direction))
{
    if (state[GradientEnded] != 0)
        return;
    const real turn = state[GradientTurn];
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        FOR_LANES (k, lanes)
            direction[at + k] = preconditioned[at + k] + turn * direction[at + k];
    }
}

/// `product` is that of the operator and the direction.
KERNEL(stepAlongDirection, (Index first, Index count, Input state, Input direction, Input product,
                            Output x, Output residual))
{
    if (state[GradientEnded] != 0)
        return;
    const real length = state[GradientLatest] / state[GradientCurvature];
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        FOR_LANES (k, lanes) {
            x[at + k] += length * direction[at + k];
            residual[at + k] -= length * product[at + k];
        }
    }
}
