// The transforms of the direct solve. They take their sizes as arguments, so one compiled program
// serves every mesh of a run.

/// out = in · matrix, in four rows from `row` on, so that each matrix element is read once for all.
INLINE void multiplyFourRows(Index row, Index rows, Index inWidth, Index outWidth, Input in,
                             Input matrix, Output out)
{
    const Index last = rows - 1;
    Input a = in + row * inWidth;
    Input b = in + min(row + 1, last) * inWidth;
    Input c = in + min(row + 2, last) * inWidth;
    Input d = in + min(row + 3, last) * inWidth;
    Output to = out + row * outWidth;
    const int taken = (int)min((Index)4, rows - row);
#ifdef WIDE
    const int done = 0;
#else
    const int done = (int)outWidth / 8 * 8;
    for (int k = 0; k < done; k += 8) {
        real8 sums[4] = {0, 0, 0, 0};
        for (Index n = 0; n < inWidth; ++n) {
            const real8 column = vload8(0, matrix + n * outWidth + k);
            sums[0] += a[n] * column;
            sums[1] += b[n] * column;
            sums[2] += c[n] * column;
            sums[3] += d[n] * column;
        }
        for (int n = 0; n < taken; ++n)
            vstore8(sums[n], 0, to + n * outWidth + k);
    }
#endif
    FOR_LANES (k, (int)outWidth - done) {
        real sums[4] = {0, 0, 0, 0};
        for (Index n = 0; n < inWidth; ++n) {
            const real element = matrix[n * outWidth + done + k];
            sums[0] += a[n] * element;
            sums[1] += b[n] * element;
            sums[2] += c[n] * element;
            sums[3] += d[n] * element;
        }
        for (int n = 0; n < taken; ++n)
            to[n * outWidth + done + k] = sums[n];
    }
}

KERNEL(multiplyRows, Index rows, Index inWidth, Index outWidth, Input in, Index inFirst,
       Input matrix, Output out, Index outFirst)
{
    FOR_ROWS (group, (rows + 3) / 4)
        multiplyFourRows(4 * group, rows, inWidth, outWidth, in + inFirst, matrix, out + outFirst);
}

/// out[ring] = matrix · in[ring], each ring being [sector][width].
KERNEL(multiplyRings, Index rings, Index sectors, Index width, Input matrix, Input in, Output out)
{
    const Index groups = (sectors + 3) / 4;
    FOR_ROWS (group, rings * groups) {
        const Index ring = group / groups * sectors * width;
        multiplyFourRows(4 * (group % groups), sectors, sectors, width, matrix, in + ring,
                         out + ring);
    }
}

/// One pass of a self-sorting fast Hartley transform over the sectors of [ring][sector][width].
/// It joins `radix` transforms of length `done` into one:
/// H[m] = Σ_q H_q[m] cos(2π q m / length) + H_q[-m] sin(2π q m / length).
/// `circle` holds cos and sin of 2π j / sectors.
KERNEL(hartleyPass, Index rings, Index sectors, Index width, Index done, Index radix, Input circle,
       Input in, Output out)
{
    const int length = (int)(done * radix);
    const int groups = (int)sectors / length;
    FOR_ROWS (row, rings * sectors) {
        const int j = (int)(row % sectors);
        const int group = j / length;
        const int m = j - group * length;
        const int forward = m % (int)done;
        const int backward = forward == 0 ? 0 : (int)done - forward;
        Input first = in + (row - j + group * done) * width;
        Output to = out + row * width;
        FOR_LANES (k, (int)width)
            to[k] = first[forward * width + k];
        int angle = 0;
        for (int q = 1; q < radix; ++q) {
            angle += m * groups;
            angle -= angle >= sectors ? (int)sectors : 0;
            const real cosine = circle[2 * angle];
            const real sine = circle[2 * angle + 1];
            Input part = first + q * groups * done * width;
            FOR_LANES (k, (int)width)
                to[k] += cosine * part[forward * width + k] + sine * part[backward * width + k];
        }
    }
}
