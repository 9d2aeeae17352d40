#include "heat/run/ChosenMethod.h"

#include "heat/run/CentredFrames.h"
#include "heat/run/CentredPass.h"
#include "heat/run/IdleBoundaries.h"
#include "heat/run/LinearTrial.h"
#include "heat/run/NextPass.h"
#include "heat/run/Planning.h"
#include "heat/run/SpectralConditions.h"
#include "heat/run/SpectralModel.h"
#include "heat/run/SpectralPass.h"
#include "heat/run/SpectralRefinement.h"
#include "light/Caustic.h"
#include "text/Wordings.h"

namespace beamheat {

ChosenMethod::ChosenMethod(const Case &heatCase)
    : m_given(withoutIdleBoundaries(withoutIdleFocuses(heatCase))), m_linear(linearised(m_given)),
      m_scan(scanModelOf(m_given)), m_centred(m_linear ? std::nullopt : centredSpotOf(m_given)),
      m_track(m_scan ? std::nullopt : straightTrackOf(m_given))
{
    if (m_track) {
        m_isSpectral = suitsSpectralGrids(m_study.emplace(m_track->radial));
        if (m_isSpectral)
            return;
        m_study.reset();
        m_track.reset();
    }
    m_study.emplace(solved(), m_scan ? m_scan->passing : std::numeric_limits<double>::infinity());
    m_isSpectral = !m_scan && !m_linear && suitsSpectralGrids(*m_study);
}

const Case &ChosenMethod::solved() const
{
    if (m_track)
        return m_track->radial;
    return m_scan ? m_scan->atRest : m_centred ? m_centred->disc : m_linear ? *m_linear : m_given;
}

RunPlan ChosenMethod::plan(std::int64_t memoryLimit, int cores) const
{
    RunPlan plan = !m_isSpectral ? planStudy(*m_study, memoryLimit, cores, m_scan)
                   : m_track || m_centred
                       ? planSpectralStudy(*m_study, Study(m_given), memoryLimit, cores)
                       : planSpectralStudy(*m_study, *m_study, memoryLimit, cores);
    if (m_centred)
        plan.method += ", on a disc around the spot";
    if (!m_centred || m_isSpectral)
        return plan;
    const Study &study = *m_study;
    const GradedMesh disc =
        study.family.mesh(study.firstResolution().space, study.scheme.multiples.back());
    const Mesh drawn = meshToDrawDisc(HeatProblem(m_given), disc, study.timeline.shortest).mesh;
    plan.memory += CentredFrames::bytesFor(drawn);
    return plan;
}

double ChosenMethod::memory(const Resolution &resolution) const
{
    return m_isSpectral ? spectralCost(*m_study, resolution).memory
                        : m_study->cost(resolution).memory;
}

void ChosenMethod::prepare(const Progress &progress)
{
    if ((progress.wallsMatter && m_centred) || (progress.needsVolumes && m_track)) {
        m_study.emplace(m_given);
        m_track.reset();
        m_centred.reset();
        m_isSpectral = suitsSpectralGrids(*m_study);
    }
    m_isSpectral &= !progress.needsVolumes;
    if (progress.secondsOnMeshes > 0 && mayGoToGrids(progress)) {
        std::optional<StraightTrack> track = straightTrackOf(m_given);
        // A run that stops at a temperature has since had another duration.
        m_isSpectral = fitsSpectralGrids(Study(track ? track->radial : solved()));
        if (m_isSpectral && track) {
            m_track = std::move(track);
            m_study.emplace(solved());
        }
    }
    const bool hasNewPool = progress.pool && !m_study->pool;
    if (progress.youngestPeak < m_study->timeline.shortest || hasNewPool)
        m_study.emplace(solved(), progress.youngestPeak, progress.pool);
    if (hasNewPool)
        m_isSpectral = followsOnGrids(progress, *progress.pool);
}

bool ChosenMethod::followsOnGrids(const Progress &progress, const Pool &pool) const
{
    return !progress.needsVolumes && (m_centred || &solved() == &m_given) &&
           suitsSpectralGrids(Study(solved(), progress.youngestPeak, pool));
}

bool ChosenMethod::mayGoToGrids(const Progress &progress) const
{
    return !m_isSpectral && !m_scan && !m_linear && !progress.needsVolumes && !progress.pool;
}

std::variant<Progress, Notice> ChosenMethod::afterMeshes(const Progress &progress,
                                                         const PassOutcome &outcome,
                                                         double memoryLimit) const
{
    if (outcome.pool && !progress.pool && followsOnGrids(progress, *outcome.pool))
        return passForPool(solved(), progress, *outcome.pool, memoryLimit);
    auto next = nextProgress(*m_study, progress, outcome, memoryLimit);
    const Progress *pass = std::get_if<Progress>(&next);
    if (!mayGoToGrids(progress) || outcome.pool || (!pass && std::get<Notice>(next).empty()))
        return next;
    const std::optional<StraightTrack> track = straightTrackOf(m_given);
    const double youngest = pass ? pass->youngestPeak : progress.youngestPeak;
    const Study study(track ? track->radial : solved(), youngest);
    const double seconds =
        pass ? m_study->cost(pass->resolution).seconds : m_given.run.refinementTimeLimit;
    if (!(secondsOnGrids(study, memoryLimit) < seconds))
        return next;
    return Progress{.pass = progress.pass + 1,
                    .resolution = study.firstResolution(),
                    .youngestPeak = youngest,
                    .secondsOnMeshes = seconds};
}

std::variant<Progress, Notice>
ChosenMethod::after(const Progress &progress, const PassOutcome &outcome, double memoryLimit) const
{
    auto next = outcome.wallsMatter ? firstPassOf(Study(m_given), progress, memoryLimit)
                : m_isSpectral      ? nextSpectralProgress(*m_study, progress, outcome, memoryLimit)
                                    : afterMeshes(progress, outcome, memoryLimit);
    if (Progress *pass = std::get_if<Progress>(&next)) {
        pass->duration = progress.duration;
        pass->wallsMatter = progress.wallsMatter || outcome.wallsMatter;
        pass->needsVolumes |= progress.needsVolumes;
        pass->pool = progress.pool ? progress.pool : pass->pool;
        if (m_isSpectral && !outcome.wallsMatter)
            pass->secondsOnMeshes = progress.secondsOnMeshes;
    }
    return next;
}

std::optional<PassOutcome> ChosenMethod::solve(const Progress &progress, Backend &backend,
                                               const Communicator &ranks, RunObserver &observer,
                                               const ResumePoint *resume) const
{
    if (m_centred && !m_isSpectral)
        return runCentredPass(m_given, *m_centred, *m_study, progress, backend, ranks, observer,
                              resume);
    if (!m_scan && !m_isSpectral)
        return runPass(m_given, *m_study, progress, backend, ranks, observer, resume);
    if (resume && resume->state.contains("clock"))
        observer.noticed(notice("checkpoint_of_other_method"));
    if (m_centred)
        return runCentredOnGrids(m_given, *m_centred, *m_study, progress, backend, ranks, observer);
    if (m_track)
        return runStraightPass(m_given, *m_track, *m_study, progress, backend, ranks, observer);
    if (m_isSpectral)
        return runSpectralPass(*m_study,
                               SpectralFrames(m_study->problem, m_study->timeline.shortest, ranks),
                               progress, backend, ranks, observer);
    return runScanPass(m_given, *m_scan, *m_study, progress, backend, ranks, observer);
}

} // namespace beamheat
