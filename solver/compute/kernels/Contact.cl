// The heat balance of a contact between layers whose conductivities depend on temperature.

/// Of the half cells in front of a contact and behind it, m² K/W.
typedef struct {
    real front;
    real back;
} HalfResistances;

/// Two cells in series with a contact between them.
typedef struct {
    real a; ///< These two are the rises of the cell in front and of that behind.
    real b;
    HalfResistances initial;
    real resistance; ///< Of the contact itself.
    Input front;     ///< These two are the curves of the conductivities.
    Input back;
    Input knots;
} Contact;

/// The front side's rise is sought by Newton's method, within a bracket.
INLINE HalfResistances halvesOnCurves(Contact contact)
{
    const real a = contact.a;
    const real b = contact.b;
    HalfResistances found = contact.initial;
    real low = smaller(a, b);
    real high = larger(a, b);
    real side = a;
    for (int step = 0; step < 60; ++step) {
        found.front = contact.initial.front / curveMean(contact.front, contact.knots, a, side);
        const real flux = (a - side) / found.front;
        const real behind = side - flux * contact.resistance;
        found.back = contact.initial.back / curveMean(contact.back, contact.knots, behind, b);
        const real stiffness = curveAt(contact.front, contact.knots, side) / contact.initial.front;
        const real change =
            (flux - (behind - b) / found.back) /
            (stiffness + (1 + stiffness * contact.resistance) *
                             curveAt(contact.back, contact.knots, behind) / contact.initial.back);
        if (fabs(change) <= 4 * REAL_EPSILON * (fabs(a) + fabs(b)))
            break;
        low = change > 0 ? side : low;
        high = change > 0 ? high : side;
        side = side + change > low && side + change < high ? side + change : (low + high) / 2;
    }
    return found;
}

/// Nearly every half cell lies on one straight piece of its curve. Newton's method on the jumps
/// from both cells to their sides then needs no search, and shows its own error without a further
/// step. Any other contact is left to `halvesOnCurves`.
INLINE HalfResistances halvesOnLines(Contact contact)
{
    const Line front = lineAt(contact.front, contact.knots, contact.a);
    const Line back = lineAt(contact.back, contact.knots, contact.b);
    const real rounding = 4 * REAL_EPSILON * (fabs(contact.a) + fabs(contact.b));
    real frontJump = 0;
    real backJump = 0;
    for (int step = 0; step < MostLineSteps; ++step) {
        // On its tangent, a half cell's jump is a resistance times the flux, plus an offset.
        const real perFront = 1 / (front.value + front.slope * frontJump);
        const real perBack = 1 / (back.value + back.slope * backJump);
        const real frontOffset = front.slope * frontJump * frontJump / 2 * perFront;
        const real backOffset = back.slope * backJump * backJump / 2 * perBack;
        const real flux = (contact.a - contact.b + frontOffset - backOffset) /
                          (contact.initial.front * perFront + contact.resistance +
                           contact.initial.back * perBack);
        const real frontChange = frontOffset - flux * contact.initial.front * perFront - frontJump;
        const real backChange = backOffset + flux * contact.initial.back * perBack - backJump;
        frontJump += frontChange;
        backJump += backChange;
        if (!(isOnLine(front, contact.a + frontJump) && isOnLine(back, contact.b + backJump)))
            break;
        if (fabs(front.slope) * perFront * frontChange * frontChange +
                fabs(back.slope) * perBack * backChange * backChange <=
            rounding) {
            const HalfResistances found = {
                contact.initial.front / (front.value + front.slope * frontJump / 2),
                contact.initial.back / (back.value + back.slope * backJump / 2)};
            return found;
        }
    }
    return halvesOnCurves(contact);
}

/// At the contact in front of slice k, between cells at rises `a` and `b`. Each half cell has the
/// mean conductivity between its ends.
INLINE HalfResistances halvesAtContact(Shape shape, Input slices, Input media, Input knots, int k,
                                       real a, real b)
{
    Input halves = sliceArray(shape, slices, SliceHalf);
    const HalfResistances initial = {halves[k - 1], halves[k]};
    if (!shape.varies)
        return initial;
    const Contact contact = {a,
                             b,
                             initial,
                             sliceArray(shape, slices, SliceContact)[k],
                             mediumOf(shape, slices, media, k - 1) + MediumAxial,
                             mediumOf(shape, slices, media, k) + MediumAxial,
                             knots};
    return halvesOnLines(contact);
}
