#include "studies/run/FitSearch.h"

#include "studies/plan/SweepGrid.h"
#include "studies/run/FitStatistics.h"
#include "studies/run/LeastSquares.h"
#include "text/Errors.h"
#include "text/Text.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <list>
#include <map>
#include <numeric>
#include <utility>

namespace beamheat {
namespace {

using Point = std::vector<double>;

/// Of a coordinate, for a derivative. The meshes follow the keys, which makes the model rough by a
/// ten-thousandth or so; over this step that is a fraction of a per cent of the slope.
constexpr double derivativeStep = 0.02;
/// The optimum is solved again with the tolerance over this, to see what the meshes do to it.
constexpr double tightening = 8;
/// Beyond this, one key can stand in for the other so well that small faults of the model matter.
constexpr double strongCorrelation = 0.98;

FitRows weighted(FitRows rows, const FitRows &weights)
{
    std::ranges::transform(rows, weights, rows.begin(), std::multiplies());
    return rows;
}

/// (to − from) / span
FitRows slopeBetween(FitRows to, const FitRows &from, double span)
{
    for (std::size_t row = 0; row < to.size(); ++row)
        to[row] = (to[row] - from[row]) / span;
    return to;
}

double normOf(const FitRows &rows)
{
    return std::sqrt(std::inner_product(rows.begin(), rows.end(), rows.begin(), 0.0));
}

class FitSearch
{
public:
    FitSearch(const Case &heatCase, const FreeKeys &keys, FitModel &model,
              const std::function<void(const FitResult &)> &improved)
        : m_case(heatCase), m_keys(keys), m_model(model), m_improved(improved)
    {
    }

    FitResult run(const std::optional<FitResult> &earlier)
    {
        Point point(m_keys.size());
        for (std::size_t key = 0; earlier && key < point.size(); ++key)
            point[key] = m_keys.coordinateOf(key, earlier->keys.at(key).value);
        m_solves = earlier ? earlier->solves : 0;
        m_weights = weightsOf(m_case, solve(point).curves, m_keys.size());
        // Curves that are weighted by their own scatter have it only once they are fitted.
        constexpr int mostWeighings = 5;
        bool hasSettled = false;
        for (int round = 0; round < mostWeighings; ++round) {
            hasSettled = descend(point);
            if (!reweigh(solve(point).curves) || !hasSettled)
                break;
        }
        return conclude(point, hasSettled);
    }

private:
    const FitTrial &solve(const Point &point)
    {
        // Enough for a point with its neighbours on both sides, and a few refused steps.
        const std::size_t mostKept = 4 * m_keys.size() + 4;
        const auto isSame = [&](const auto &known) {
            return std::ranges::equal(known.first, point,
                                      [](double a, double b) { return std::abs(a - b) < 1e-12; });
        };
        if (const auto known = std::ranges::find_if(m_trials, isSame); known != m_trials.end()) {
            m_trials.splice(m_trials.end(), m_trials, known);
        } else {
            m_trials.emplace_back(point, solveWith(m_keys.settingsAt(point)));
            if (m_trials.size() > mostKept)
                m_trials.pop_front();
        }
        return m_trials.back().second;
    }

    FitTrial solveWith(const std::vector<std::string> &settings)
    {
        ++m_solves;
        FitTrial trial = m_model.solve(settings);
        for (std::size_t n = 0; n < trial.curves.size(); ++n)
            if (trial.curves[n].at.size() != m_case.measurements[n]->at.size())
                throw InputError("Rows would move out of the run. Give the measurement a range "
                                 "that ends well before the run does.");
        return trial;
    }

    /// None if the point is no valid case; `m_refusal` then says why.
    std::optional<FitRows> residualsAt(const Point &point)
    {
        try {
            return residualRows(solve(point).curves);
        } catch (const InputError &error) {
            m_refusal = error.what();
            return std::nullopt;
        }
    }

    /// Of the residuals, not weighted. One side serves where the other cannot be had.
    FitRows derivative(const Point &point, std::size_t key, bool isCentral)
    {
        std::map<double, FitRows> sides;
        for (const double step : {derivativeStep, -derivativeStep}) {
            Point beside = point;
            beside[key] += step;
            const Interval range = m_keys.range(key);
            if ((isCentral || sides.empty()) && beside[key] >= range.from &&
                beside[key] <= range.to)
                if (std::optional<FitRows> residuals = residualsAt(beside))
                    sides[step] = std::move(*residuals);
        }
        if (sides.empty())
            throw std::runtime_error(
                fmt::format("{} cannot be moved either way. {}", m_keys.name(key), m_refusal));
        if (sides.size() == 1)
            sides[0] = residualRows(solve(point).curves);
        return slopeBetween(sides.rbegin()->second, sides.begin()->second,
                            sides.rbegin()->first - sides.begin()->first);
    }

    bool descend(Point &point)
    {
        LeastSquares problem{.rows = m_weights.size()};
        for (std::size_t key = 0; key < point.size(); ++key)
            problem.ranges.push_back(m_keys.range(key));
        problem.residuals = [&](const Point &at) -> std::optional<FitRows> {
            const std::optional<FitRows> residuals = residualsAt(at);
            return residuals ? std::optional(weighted(*residuals, m_weights)) : std::nullopt;
        };
        problem.jacobian = [&](const Point &at) {
            m_improved(resultAt(at, solve(at).curves));
            std::vector<FitRows> columns;
            columns.reserve(at.size());
            for (std::size_t key = 0; key < at.size(); ++key)
                columns.push_back(weighted(derivative(at, key, false), m_weights));
            return columns;
        };
        return problem.minimise(point);
    }

    /// Says whether the curves' weights have moved against each other.
    bool reweigh(const std::vector<Comparison> &curves)
    {
        constexpr double sameWeight = 1.1;
        const FitRows before = std::exchange(m_weights, weightsOf(m_case, curves, m_keys.size()));
        FitRows ratios(before.size());
        std::ranges::transform(m_weights, before, ratios.begin(), std::divides());
        return std::ranges::max(ratios) > sameWeight * std::ranges::min(ratios);
    }

    FitResult resultAt(const Point &point, const std::vector<Comparison> &curves) const
    {
        FitResult fit{.solves = m_solves};
        for (std::size_t key = 0; key < point.size(); ++key)
            fit.keys.push_back(
                {m_keys.name(key), m_keys.valueAt(key, 0), m_keys.valueAt(key, point[key])});
        std::vector<Comparison> alike;
        std::ranges::copy_if(curves, std::back_inserter(alike),
                             [&](const Comparison &curve) { return curve.unit == curves[0].unit; });
        const FitRows residuals = residualRows(alike);
        const auto freedom = std::max<std::ptrdiff_t>(std::ssize(residuals) - std::ssize(point), 1);
        fit.residualRms = normOf(residuals) / std::sqrt(static_cast<double>(freedom));
        return fit;
    }

    /// None if the finer meshes, or the point itself, are refused.
    std::optional<FitTrial> solveFinely(const Point &point)
    {
        std::vector<std::string> settings = m_keys.settingsAt(point);
        settings.push_back(
            settingOf("run.tolerance", std::max(m_case.run.tolerance / tightening,
                                                findField("run", "tolerance")->range.least)));
        try {
            return solveWith(settings);
        } catch (const InputError &) {
            return std::nullopt;
        }
    }

    LocalFit localFit(const std::vector<FitRows> &columns, const FitRows &meshChange) const
    {
        std::vector<FitRows> all;
        all.reserve(columns.size());
        for (const FitRows &column : columns)
            all.push_back(weighted(column, m_weights));
        // Most of what finer meshes change is smooth in the keys, and drops out of a difference.
        constexpr double roughShare = 0.25;
        return {all, roughShare * normOf(weighted(meshChange, m_weights)) / derivativeStep};
    }

    /// Takes a last step on finer meshes, and says what is known of the keys there.
    FitResult conclude(Point point, bool hasSettled)
    {
        constexpr double longestLastStep = 0.1; // The slopes hold no further.
        std::vector<FitRows> columns;
        columns.reserve(point.size());
        for (std::size_t key = 0; key < point.size(); ++key)
            columns.push_back(derivative(point, key, true));
        const FitTrial coarse = solve(point);
        FitTrial fine = solveFinely(point).value_or(coarse);
        const FitRows meshChange =
            slopeBetween(residualRows(fine.curves), residualRows(coarse.curves), 1);
        std::vector<double> modelNoise;
        modelNoise.reserve(fine.curves.size());
        for (std::size_t n = 0; n < fine.curves.size(); ++n)
            modelNoise.push_back(
                std::max(fine.curves[n].modelError.value_or(0),
                         std::abs(fine.curves[n].residualRms - coarse.curves[n].residualRms)));

        const LocalFit first = localFit(columns, meshChange);
        Point left = first.stepFor(weighted(residualRows(fine.curves), m_weights));
        Point moved = point;
        bool mayStep = true;
        for (std::size_t key = 0; key < point.size(); ++key) {
            const Interval range = m_keys.range(key);
            moved[key] += left[key];
            mayStep &= std::abs(left[key]) < longestLastStep && moved[key] >= range.from &&
                       moved[key] <= range.to;
        }
        if (std::optional<FitTrial> there = mayStep ? solveFinely(moved) : std::nullopt) {
            fine = std::move(*there);
            point = moved;
        }
        reweigh(fine.curves);
        const LocalFit local = localFit(columns, meshChange);
        left = local.stepFor(weighted(residualRows(fine.curves), m_weights));

        FitResult fit = resultAt(point, fine.curves);
        fit.isFinal = true;
        fit.converged = hasSettled && (coarse.converged || fine.converged);
        fit.settings = m_keys.settingsAt(point);
        judgeKeys(point, local, local.stepFor(weighted(meshChange, m_weights)), left, fit);
        if (!hasSettled)
            fit.warnings.add(notice("fit_unsettled", m_solves));
        fit.warnings.add(residualWarnings(m_case, fine.curves, modelNoise));
        fit.warnings.add(coarse.warnings);
        fit.curves = std::move(fine.curves);
        std::ptrdiff_t firstRow = 0;
        for (Comparison &curve : fit.curves) {
            for (std::size_t key = 0; key < point.size(); ++key) {
                const double perLogarithm = fit.keys[key].value / m_keys.slopeAt(key, point[key]);
                std::ranges::transform(
                    std::span(columns[key]).subspan(firstRow, curve.at.size()),
                    std::back_inserter(curve.sensitivities.emplace_back()),
                    [&](double ofResidual) { return -perLogarithm * ofResidual; });
            }
            firstRow += std::ssize(curve.at);
        }
        return fit;
    }

    /// `meshShift` is how far the finer meshes moved each coordinate, and `left` how far the data
    /// would still move it.
    void judgeKeys(const Point &point, const LocalFit &local, const Point &meshShift,
                   const Point &left, FitResult &fit) const
    {
        // With a wider one, neither the value nor a normal distribution about it says anything.
        constexpr double widestLogarithm = 1;
        const auto covariance = local.covariance(m_case, m_weights);
        std::vector<std::string_view> undetermined;
        for (std::size_t key = 0; key < point.size(); ++key) {
            const double deviation = std::hypot(std::sqrt(covariance[key][key]), meshShift[key]);
            if (local.isBlind(key) || (m_keys.isLogarithmic(key) && deviation > widestLogarithm)) {
                undetermined.push_back(m_keys.name(key));
                continue;
            }
            fit.keys[key].uncertainty = deviation * m_keys.slopeAt(key, point[key]);
            const Interval range = m_keys.range(key);
            const double wanted = point[key] + left[key];
            if (wanted < range.from || wanted > range.to)
                fit.warnings.add(notice("fit_at_limit").about(m_keys.name(key)));
            else if (std::abs(left[key]) > std::max(deviation, derivativeStep / 10))
                fit.warnings.add(notice("fit_held_back", std::abs(left[key]) / deviation)
                                     .about(m_keys.name(key)));
        }
        if (!undetermined.empty())
            fit.warnings.add(notice("fit_undetermined", listed(undetermined, "and")));
        fit.correlation.assign(point.size(), std::vector<std::optional<double>>(point.size()));
        for (std::size_t key = 0; key < point.size(); ++key) {
            for (std::size_t other = 0; other < point.size(); ++other) {
                if (local.isBlind(key) || local.isBlind(other))
                    continue;
                const double correlation =
                    covariance[key][other] /
                    std::sqrt(covariance[key][key] * covariance[other][other]);
                fit.correlation[key][other] = correlation;
                if (key < other && std::abs(correlation) > strongCorrelation)
                    fit.warnings.add(notice("fit_correlated", m_keys.name(key), m_keys.name(other),
                                            correlation));
            }
        }
    }

    const Case &m_case;
    const FreeKeys &m_keys;
    FitModel &m_model;
    const std::function<void(const FitResult &)> &m_improved;
    std::list<std::pair<Point, FitTrial>> m_trials; ///< The latest used is last.
    FitRows m_weights;
    int m_solves = 0;
    std::string m_refusal;
};

} // namespace

FitResult searchFit(const Case &heatCase, const FreeKeys &keys, FitModel &model,
                    const std::optional<FitResult> &earlier,
                    const std::function<void(const FitResult &)> &improved)
{
    return FitSearch(heatCase, keys, model, improved).run(earlier);
}

} // namespace beamheat
