#include "heat/peak/CrestSearch.h"

#include <numeric>

namespace beamheat {
namespace {

/// The slack that still leaves most of the tolerance to the meshes. It gets the full effort.
constexpr double widestUsefulSlack = 0.25;
constexpr int setsPerHeartbeat = 256;

class CrestSearch
{
public:
    CrestSearch(std::vector<SourceTrace> &sources, const CrestTask &task)
        : m_sources(sources), m_task(task), m_known(task.known), m_scale(task.scale),
          m_crests(task.targets.size())
    {
        for (const SourceTrace &source : sources)
            m_histories.push_back(&source.history());
    }

    /// Returns whether `effort` sufficed to bring every ceiling within `slack` of the tolerance.
    /// The ceilings hold either way.
    bool run(double slack, double effort)
    {
        m_slack = slack * m_task.tolerance;
        m_effortLeft = effort;
        m_isCutShort = false;
        for (Crest &crest : m_crests)
            crest.ceiling = crest.rise;
        std::vector<int> all(m_crests.size());
        std::iota(all.begin(), all.end(), 0);
        descend(TimeSet::covering(m_task.run, m_histories), all);
        return !m_isCutShort;
    }

    const std::vector<Crest> &crests() const { return m_crests; }

private:
    struct Bounded {
        const TimeSet *times = nullptr;
        std::vector<double> ceilings;              ///< Of each place.
        std::vector<std::vector<double>> ofSource; ///< [source][place]
    };

    /// By how much a ceiling is above what is worth looking for.
    double excess(int place, double ceiling) const
    {
        const int target = m_task.targets[place];
        const double floor = m_known[target] - m_task.margins[target] * std::abs(m_known[target]);
        return ceiling - std::max(floor, m_crests[place].rise) - m_slack * m_scale;
    }

    /// The position in `places` of the largest excess.
    std::size_t mostExcessive(const Bounded &set, const std::vector<int> &places) const
    {
        std::size_t best = 0;
        for (std::size_t n = 1; n < places.size(); ++n)
            if (excess(places[n], set.ceilings[n]) > excess(places[best], set.ceilings[best]))
                best = n;
        return best;
    }

    void sample(Instant time, const std::vector<int> &places)
    {
        std::vector<double> rises(places.size());
        for (SourceTrace &source : m_sources)
            std::ranges::transform(source.risesAt(time, places), rises, rises.begin(), std::plus());
        for (std::size_t n = 0; n < places.size(); ++n) {
            if (Crest &crest = m_crests[places[n]]; rises[n] > crest.rise)
                crest = {rises[n], time, std::max(crest.ceiling, rises[n])};
            double &known = m_known[m_task.targets[places[n]]];
            known = std::max(known, rises[n]);
            m_scale = std::max(m_scale, rises[n]);
        }
    }

    Bounded bound(const TimeSet &times, const std::vector<int> &places)
    {
        if (++m_setsBounded % setsPerHeartbeat == 0)
            m_task.heartbeat();
        --m_effortLeft;
        const auto [from, to] = times.window();
        sample(to, places);
        Bounded set{&times};
        std::vector<RiseBound> sums(places.size());
        for (SourceTrace &source : m_sources) {
            std::vector<RiseBound> bounds;
            if (const std::optional<TimeSpan> span = times.spanFor(source.history());
                span || source.edgesWithin(from, to, 1) > 0) {
                const TimeSpan over = span.value_or(times.window());
                for (const double ceiling : source.ceilings(over.from, over.to, places))
                    bounds.push_back({ceiling, ceiling});
            } else {
                bounds = source.boundsOnPiece(from, to, places);
            }
            std::vector<double> &own = set.ofSource.emplace_back();
            for (std::size_t n = 0; n < places.size(); ++n) {
                sums[n] += bounds[n];
                own.push_back(bounds[n].highest());
            }
        }
        for (const RiseBound &sum : sums)
            set.ceilings.push_back(sum.highest());
        return set;
    }

    /// The source whose own ceiling is furthest above its rise, at the window's warmer end.
    const PowerHistory &loosestSource(const Bounded &set, std::size_t position, int place)
    {
        std::vector<double> least;
        for (const Instant time : {set.times->window().to, set.times->window().from}) {
            std::vector<double> gaps(m_sources.size());
            for (std::size_t n = 0; n < m_sources.size(); ++n)
                gaps[n] = set.ofSource[n][position] - m_sources[n].risesAt(time, {&place, 1})[0];
            if (least.empty() ||
                std::reduce(gaps.begin(), gaps.end()) < std::reduce(least.begin(), least.end()))
                least = gaps;
        }
        return *m_histories[std::ranges::max_element(least) - least.begin()];
    }

    /// Depth first and the most promising first, which needs no memory and finds a crest soon.
    void descend(const std::vector<TimeSet> &parts, const std::vector<int> &places)
    {
        std::vector<Bounded> sets;
        sets.reserve(parts.size());
        for (const TimeSet &part : parts)
            sets.push_back(bound(part, places));
        std::ranges::stable_sort(sets, std::greater(), [&](const Bounded &set) {
            const std::size_t n = mostExcessive(set, places);
            return excess(places[n], set.ceilings[n]);
        });
        for (const Bounded &set : sets) {
            const std::size_t worst = mostExcessive(set, places);
            std::vector<TimeSet> smaller;
            if (excess(places[worst], set.ceilings[worst]) > 0) {
                m_isCutShort |= m_effortLeft <= 0;
                if (m_effortLeft > 0)
                    smaller =
                        set.times->split(loosestSource(set, worst, places[worst]), m_histories);
            }
            std::vector<int> open;
            for (std::size_t n = 0; n < places.size(); ++n) {
                if (!smaller.empty() && excess(places[n], set.ceilings[n]) > 0)
                    open.push_back(places[n]);
                else
                    m_crests[places[n]].ceiling =
                        std::max(m_crests[places[n]].ceiling, set.ceilings[n]);
            }
            if (!open.empty())
                descend(smaller, open);
        }
    }

    std::vector<SourceTrace> &m_sources;
    const CrestTask &m_task;
    std::vector<const PowerHistory *> m_histories;
    std::vector<double> m_known;
    double m_scale;
    std::vector<Crest> m_crests;
    double m_slack = 0;
    double m_effortLeft = 0;
    bool m_isCutShort = false;
    std::int64_t m_setsBounded = 0;
};

} // namespace

std::vector<Crest> findCrests(std::vector<SourceTrace> &sources, const CrestTask &task)
{
    // A search that is cut short leaves whole stretches of the run with their first, loose ceiling.
    // One with more slack ends sooner, and so bounds better.
    constexpr double lesserEffort = 0.125;
    constexpr double widening = 4;
    CrestSearch search(sources, task);
    if (!search.run(crestSlack, lesserEffort * task.effort)) {
        double slack = widestUsefulSlack;
        double effort = task.effort;
        while (!search.run(slack, effort) && slack * task.tolerance < 1) {
            slack *= widening;
            effort = lesserEffort * task.effort;
        }
    }
    return search.crests();
}

} // namespace beamheat
