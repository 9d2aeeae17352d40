// How the kernels' data lie in memory. In the C subset that C++ and OpenCL C both compile.
#ifndef BEAMHEAT_KERNEL_LAYOUT_H
#define BEAMHEAT_KERNEL_LAYOUT_H

#ifdef __cplusplus
namespace beamheat::kernels {
#endif

/// One rank's slab of rings. A field holds [ring][sector][slice] with one more ring on either
/// side, then [ring][sector][plane]. The extra rings hold the neighbouring rank's cells or, at the
/// ends of the sample, the temperature of the bore and the rim. A "row" is one (ring, sector).
/// Face cells are numbered [front, back][row], then [bore, rim][sector][slice].
typedef struct {
    int rings;
    int sectors;
    int slices;
    int layers;
    int beams;
    int hasBore;       ///< The slab's first ring is at a bore.
    int hasRim;        ///< The slab's last ring is at the rim.
    int varies;        ///< A conductivity depends on temperature.
    int inModes;       ///< Each sector holds a θ mode, the first being the mean. For linear cases.
    int depositsByRow; ///< Each row has its own deposit of each beam: the source is a whole field.
} Shape;

/// The record of a ring. Conductances are per unit of in-plane conductivity times thickness.
/// All is for a sector of the mean width. The last record is followed by the Sector arrays.
enum {
    RingArea,     ///< Of one sector, m².
    RingInward,   ///< Conductance to the ring inside; zero for the sample's first ring.
    RingOutward,  ///< Conductance to the ring outside; zero for the sample's last ring.
    RingAround,   ///< Conductance to the next sector.
    RingInnerArc, ///< m
    RingOuterArc, ///< m
    RingHalfWidth,
    RingRecord
};

/// Arrays of `sectors + 1` values, one after another. The last two are 1 where sectors are equal.
enum {
    SectorTurn,  ///< Each θ mode's eigenvalue of the second difference around a ring.
    SectorWidth, ///< Over the mean width.
    SectorLink,  ///< The mean width, over the angle from the centre of the sector before.
    SectorArrayCount
};

/// Arrays of `slices + 1` values, one after another, at the initial temperature.
enum {
    SlicePlanar,   ///< In-plane conductivity times thickness, W/K.
    SliceCapacity, ///< J/(m² K)
    SliceAxial,    ///< Conductance to the slice in front, W/(m² K); zero at both faces.
    SliceHalf,     ///< Resistance of half the slice, m² K/W.
    SliceContact,  ///< Contact resistance to the slice in front, m² K/W.
    SliceThickness,
    SliceLayer,
    SliceArrayCount
};

/// The record of a layer. Each curve is a first knot and a count. Enthalpy is in kelvin: per
/// volume, over the heat capacity at the initial temperature.
enum {
    MediumAxial = 0,
    MediumPlanar = 2,
    MediumHeat = 4,
    MediumSolidus = 6, ///< Enthalpy at which melting begins.
    MediumLiquidus,    ///< Enthalpy at which it ends; no higher when there is no latent heat.
    MediumSensible,    ///< Enthalpy at the melting point, less any latent heat.
    MediumFirstSlice,
    MediumMeltingHeat, ///< The specific heat at the melting point, over its initial value.
    MediumRecord
};

/// The record of a knot: a rise, the property over its initial value, its integral from zero, and
/// its slope up to the next knot.
enum { KnotRise, KnotValue, KnotIntegral, KnotSlope, KnotRecord };

/// The record of a boundary condition, averaged over a face cell.
enum {
    ConditionHeldShare, ///< The rest of the record but the next value is of the remaining area.
    ConditionHeldRise,
    ConditionConvection, ///< W/(m² K)
    ConditionInflow,     ///< Net flux inward at zero rise, W/m².
    ConditionRadiation,  ///< Emissivity times the Stefan-Boltzmann constant.
    ConditionRecord
};

/// A reducing kernel leaves records of this many values.
enum { PartialRecord = 6 };

/// The numbers of conjugate gradients, which stay on the device. The first two begin a record.
enum {
    GradientSize = 0,                  ///< The residual, times its preconditioned self.
    GradientCurvature = PartialRecord, ///< The direction, times its product with the operator.
    GradientFirst = 2 * PartialRecord, ///< These two are sizes.
    GradientLatest,
    GradientTurn,  ///< How much of the last direction stays in the next.
    GradientSteps, ///< Taken until now, or until the end.
    GradientEnded, ///< 1 once it has converged, or the size is no number. Nothing changes after.
    GradientRecord
};

/// An index stored in reals is two digits of this base, so that single precision keeps it whole.
enum { IndexBase = 1 << 20 };

/// The front and back are balanced in runs of this many sectors.
enum { SectorRun = 64 };

/// Tables are read for runs of up to this many cells, piece by piece if those are no more than so
/// many.
enum { RunCells = 256, MostPiecesInTurn = 12 };

/// A field is turned about the axis by the polynomial through so many sectors, in runs of so many
/// cells.
enum { TurningPoints = 6, TurningRun = 64 };

/// Flat kernels take their range in rows of this length.
enum { FlatRow = 512 };

/// A processor takes the radial solves in runs of this many modes, which stay in its cache.
enum { ModeRun = 128 };

/// Of a run of cells: see CellRun.
static inline int rowsInRun(Shape shape)
{
    return shape.layers == 1 && shape.slices < RunCells ? RunCells / shape.slices : 1;
}

/// Of each layer. Sector 0, whose neighbour lies at the ring's other end, is a run by itself.
static inline int runsInRing(Shape shape)
{
    return 1 + (shape.sectors + rowsInRun(shape) - 2) / rowsInRun(shape);
}

#ifdef __cplusplus
} // namespace beamheat::kernels
#endif
#endif
