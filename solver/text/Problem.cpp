#include "text/Problem.h"

#include "text/Text.h"

#include <fmt/format.h>

namespace beamheat {

Problem problemOf(std::string path, int line, Notice what)
{
    what.key = path;
    return {std::move(path), line, sentenceOf(what), std::move(what)};
}

std::string describe(const Problem &problem, std::string_view fileName)
{
    std::string place(fileName);
    if (problem.line > 0)
        place += fmt::format("{}{}", fileName.empty() ? "line " : ":", problem.line);
    if (!place.empty())
        place += ": ";
    if (!problem.path.empty())
        place += problem.path + ": ";
    return printable(place + problem.message);
}

std::string describe(const std::vector<Problem> &problems, std::string_view fileName)
{
    std::string text;
    for (const Problem &problem : problems)
        text += (text.empty() ? "" : "\n") + describe(problem, fileName);
    return text;
}

} // namespace beamheat
