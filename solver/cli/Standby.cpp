#include "cli/Standby.h"

#include "platform/Process.h"
#include "schema/MaterialLibrary.h"
#include "text/Errors.h"

#include <fmt/format.h>

#include <cstdio>
#include <filesystem>
#include <sstream>

namespace beamheat {
namespace {

std::vector<std::string> wordsOfInput()
{
    constexpr std::size_t longest = 1 << 20;
    std::string input;
    for (int byte = 0; (byte = std::getchar()) != EOF;) {
        if (input.size() == longest)
            throw InputError("--standby: the call is longer than 1 MiB.");
        input += static_cast<char>(byte);
    }
    std::vector<std::string> words;
    std::istringstream stream(input);
    for (std::string word; std::getline(stream, word, '\0');)
        words.push_back(word);
    if (!input.empty() && (input.back() != '\0' || words.size() < 3))
        throw InputError("--standby: give a folder, a log file and the arguments on standard "
                         "input, each ended by a zero byte.");
    return words;
}

void require(std::error_code error, std::string_view action, const std::string &path)
{
    if (error)
        throw InputError(
            fmt::format("--standby: cannot {} {}: {}.", action, path, error.message()));
}

} // namespace

std::vector<std::string> awaitCall()
{
    const MaterialLibrary builtIn; // The first also reads the table of units.
    const std::vector<std::string> words = wordsOfInput();
    if (words.empty())
        return {};
    std::error_code error;
    std::filesystem::current_path(words[0], error);
    require(error, "work in", words[0]);
    require(appendOutputTo(words[1]), "write to", words[1]);
    return {words.begin() + 2, words.end()};
}

} // namespace beamheat
