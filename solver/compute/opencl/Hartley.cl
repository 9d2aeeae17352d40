// A self-sorting fast Hartley transform over the sectors of [ring][sector][width].

/// Where the terms of one output row lie.
typedef struct {
    Input forward; ///< These two in the first of the transforms that are joined.
    Input backward;
    Index stride; ///< To the next of them.
    int turn;     ///< The angle's growth from one to the next, in sectors.
} HartleyTerms;

INLINE int nextAngle(Shape shape, HartleyTerms terms, int angle)
{
    return angle + terms.turn - (angle + terms.turn >= shape.sectors ? shape.sectors : 0);
}

/// One pass, which joins `radix` transforms of length `done` into one, and writes each value once:
/// H[m] = Σ_q H_q[m] cos(2π q m / length) + H_q[-m] sin(2π q m / length).
/// `circle` holds cos and sin of 2π j / sectors.
KERNEL(hartleyPass,
       (Shape shape, Index width, Index done, Index radix, Input circle, Input in, Output out))
{
    const int length = (int)(done * radix);
    const int groups = shape.sectors / length;
    FOR_ROWS (row, rowCount(shape)) {
        const int j = (int)sectorOfRow(shape, row);
        const int group = j / length;
        const int m = j - group * length;
        const int forward = m % (int)done;
        Input first = in + (row - j + group * done) * width;
        const HartleyTerms terms = {first + forward * width,
                                    first + (forward == 0 ? 0 : done - forward) * width,
                                    groups * done * width, m * groups};
        Output to = out + row * width;
        int whole = 0;
#ifndef WIDE
        for (; whole + 8 <= width; whole += 8) {
            real8 sum = vload8(0, terms.forward + whole);
            for (int q = 1, angle = 0; q < radix; ++q) {
                angle = nextAngle(shape, terms, angle);
                sum += circle[2 * angle] * vload8(0, terms.forward + q * terms.stride + whole) +
                       circle[2 * angle + 1] * vload8(0, terms.backward + q * terms.stride + whole);
            }
            vstore8(sum, 0, to + whole);
        }
#endif
        FOR_LANES (lane, (int)width - whole) {
            const int k = whole + lane;
            real sum = terms.forward[k];
            for (int q = 1, angle = 0; q < radix; ++q) {
                angle = nextAngle(shape, terms, angle);
                sum += circle[2 * angle] * terms.forward[q * terms.stride + k] +
                       circle[2 * angle + 1] * terms.backward[q * terms.stride + k];
            }
            to[k] = sum;
        }
    }
}
