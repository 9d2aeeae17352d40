#pragma once

#include "optics/Wavefront.h"
#include "store/LensFigures.h"

// What a wavefront does to a beam. A path of −r²/2f converges, and its focal length f is positive.
namespace beamheat {

struct LensSettings {
    static constexpr int mostTerms = 231; ///< Up to the 20th radial order.

    std::optional<double> probeRadius;    ///< See Wavefront.
    std::optional<double> apertureRadius; ///< By default the beam's, as far as the sample reaches.
    std::optional<double> wavelength;     ///< In vacuum.
    int terms = 22;
};

/// None where it is infinite or not defined.
struct FocalLengths {
    std::optional<double> mean; ///< Of the mean curvature.
    std::optional<double> x;
    std::optional<double> y;
};

/// What is left of a path after the piston, tilt and focus that fit it best.
struct ResidualError {
    double rms = 0;
    std::optional<double> coherence; ///< |⟨exp(2πi · residual / λ)⟩|², given a wavelength.
};

struct ApertureFigures {
    double radius = 0;
    std::vector<double> zernike; ///< From Noll's term 1.
    ResidualError residual;      ///< Evenly lit: its coherence is the Strehl ratio.
};

struct ThermalLens {
    LensSettings settings;
    double time = 0;
    std::optional<double> pathCentre;
    std::optional<double> pathAtBeamRadius;
    FocalLengths paraxial;
    FocalLengths weighted;
    /// Weighted by irradiance: its coherence is the share of the power that stays in the mode.
    std::optional<ResidualError> overBeam;
    std::optional<ApertureFigures> aperture;
    Warnings notes;    ///< What was left out, and why.
    Warnings warnings; ///< See LensWarnings.h.
};

/// The case's [lens].
LensSettings lensSettingsOf(const LensSetup &setup);

/// Throws InputError for a case without dn/dT, and for settings that cannot be met.
ThermalLens analyseLens(const Case &heatCase, const Wavefront &wavefront,
                        const LensSettings &settings);

/// A stored frame's lens, with the warnings of a melt as well. Throws as `analyseLens` does.
struct FrameLens {
    FrameLens(const Case &heatCase, const FrameFile &frame, const std::vector<HistoryRow> &history,
              const LensSettings &settings);

    Wavefront wavefront;
    ThermalLens lens;
};

/// Whether a run of the case has a lens in its summary.
bool makesLens(const Case &heatCase);
/// With the case's own settings. `warnings` are added to those that follow from the case alone.
LensFigures lensFigures(const Case &heatCase, OpticalPath path, const Warnings &warnings);
LensFigures lensFigures(const Case &heatCase, OpticalPath path);

} // namespace beamheat
