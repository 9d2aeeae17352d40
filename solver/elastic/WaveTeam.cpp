#include "elastic/WaveTeam.h"

#include "compute/Threads.h"
#include "elastic/WaveProblem.h"
#include "parallel/Communicator.h"
#include "platform/StopSignal.h"
#include "text/Errors.h"

#include <nlohmann/json.hpp>

#include <atomic>

namespace beamheat {
namespace {

using nlohmann::json;

json describe(const LineMesh &mesh)
{
    return {mesh.breaks(), mesh.orders()};
}

LineMesh lineMeshOf(const json &description)
{
    return {description.at(0).get<std::vector<double>>(),
            description.at(1).get<std::vector<int>>()};
}

void announce(const Communicator &ranks, const json &order)
{
    std::string text = order.dump(-1, ' ', false, json::error_handler_t::replace);
    ranks.broadcast(text);
}

/// Sends one list of each task between rank 0 and the rank that solves it.
void passOn(const Communicator &ranks, std::vector<WaveTask> &tasks,
            std::vector<double> WaveTask::*list, bool fromRoot)
{
    std::vector<Communicator::Outgoing> sends;
    std::vector<Communicator::Incoming> receives;
    for (std::size_t n = 0; n < tasks.size(); ++n) {
        const auto solver = static_cast<int>(n % ranks.size());
        if (solver == 0 || (ranks.rank() != 0 && ranks.rank() != solver))
            continue;
        const int other = ranks.rank() == 0 ? solver : 0;
        const std::span<std::byte> bytes = std::as_writable_bytes(std::span(tasks[n].*list));
        if ((ranks.rank() == 0) == fromRoot)
            sends.push_back({other, bytes});
        else
            receives.push_back({other, bytes});
    }
    ranks.exchange(sends, receives);
}

} // namespace

void WaveTeam::lead(const Body &body, const Communicator &ranks, int threads,
                    const std::function<void(const WaveTeam &)> &work)
{
    const WaveTeam team(body, ranks, threads);
    if (ranks.rank() != 0)
        return team.serve();
    try {
        work(team);
    } catch (const Cancelled &) {
        announce(ranks, {{"cancelled", true}});
        throw;
    } catch (const InputError &error) {
        announce(ranks, {{"refusal", error.what()}});
        throw;
    }
    announce(ranks, json::object());
}

int WaveTeam::cores() const
{
    return m_threads * m_ranks.size();
}

void WaveTeam::serve() const
{
    for (;;) {
        std::string text;
        m_ranks.broadcast(text);
        const json order = json::parse(text);
        if (order.contains("cancelled"))
            throw Cancelled();
        if (order.contains("refusal"))
            throw InputError(order.at("refusal").get<std::string>());
        if (order.empty())
            return;
        std::vector<WaveTask> tasks;
        for (const json &task : order.at("tasks")) {
            const bool isOwn = std::ssize(tasks) % m_ranks.size() == m_ranks.rank();
            tasks.push_back(
                {task.at(0), std::vector<double>(isOwn ? task.at(1).get<std::size_t>() : 0)});
        }
        solveTogether(lineMeshOf(order.at("radial")), lineMeshOf(order.at("axial")), tasks);
    }
}

bool WaveTeam::solve(const StressMesh &mesh, std::vector<WaveTask> &tasks) const
{
    if (m_ranks.size() > 1) {
        json order{{"radial", describe(mesh.radial)}, {"axial", describe(mesh.axial)}};
        for (const WaveTask &task : tasks)
            order["tasks"].push_back({task.number, task.excess.size()});
        announce(m_ranks, order);
    }
    const bool isSolved = solveTogether(mesh.radial, mesh.axial, tasks);
    if (stopWasSignalled())
        throw Cancelled();
    return isSolved;
}

bool WaveTeam::solveTogether(const LineMesh &radial, const LineMesh &axial,
                             std::vector<WaveTask> &tasks) const
{
    passOn(m_ranks, tasks, &WaveTask::excess, true);
    const WaveProblem problem(m_body, radial, axial, tasks.size() > 1);
    std::atomic<bool> failed = false;
    const auto solveTask = [&](std::size_t n, std::vector<double> &room) {
        WaveTask &task = tasks[n];
        if (static_cast<int>(n % m_ranks.size()) != m_ranks.rank()) {
            task.displacements.resize(task.excess.size() / radial.points() / axial.points() *
                                      radial.nodes() * axial.nodes() * componentCount);
            return;
        }
        if (!failed && !stopWasSignalled())
            task.displacements = problem.solve(task.number, task.excess, room);
        if (task.displacements.empty())
            failed = true;
    };
    // From the last, whose factors are the largest, so that the room is made once.
    std::atomic<std::ptrdiff_t> left = std::ssize(tasks);
    forEach(std::min<std::size_t>(m_threads, tasks.size()), [&](std::size_t) {
        std::vector<double> room;
        for (std::ptrdiff_t n = --left; n >= 0; n = --left)
            solveTask(n, room);
    });
    if (m_ranks.max(failed ? 1 : 0) > 0)
        return false;
    passOn(m_ranks, tasks, &WaveTask::displacements, false);
    return true;
}

void WaveTeam::forEach(std::size_t count, const std::function<void(std::size_t)> &job) const
{
    std::atomic<std::size_t> next = 0;
    inParallel(static_cast<int>(std::clamp<std::size_t>(count, 1, m_threads)), [&](Team) {
        for (std::size_t n = next++; n < count; n = next++)
            job(n);
    });
}

} // namespace beamheat
