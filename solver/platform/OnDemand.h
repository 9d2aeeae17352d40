#pragma once

#include <stdexcept>
#include <string>

// Libraries that are loaded when one of their functions is first called, so that a run neither
// waits for nor needs those that it does not use. See also beamheat_on_demand in cmake/.
namespace beamheat {

struct MissingLibrary : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// As if the program had linked it, so a tool that stands in through LD_PRELOAD still does. Throws
/// MissingLibrary, which names `purpose` and ends with `advice`.
void loadLibrary(const char *file, const std::string &purpose, const std::string &advice);

/// A function or a variable of a library that has been loaded. Throws MissingLibrary.
void *loadedSymbol(const char *name);

} // namespace beamheat

/// Defines the C function `name`, which a header has declared and which is not variadic, to call
/// `load()` once and then the library's own. A friend is the one way to define a function without
/// spelling out its parameters. It is hidden, or other libraries would call it too.
// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): the library names it.
#define BEAMHEAT_ON_DEMAND(load, name)                                                             \
    template <typename Signature>                                                                  \
    struct Stub##name;                                                                             \
    template <typename Result, typename... Arguments>                                              \
    struct Stub##name<Result(Arguments...)> {                                                      \
        [[gnu::used]] friend Result name(Arguments... arguments)                                   \
        {                                                                                          \
            static void *const own = (load(), beamheat::loadedSymbol(#name));                      \
            return reinterpret_cast<Result (*)(Arguments...)>(own)(arguments...);                  \
        }                                                                                          \
    };                                                                                             \
    template struct Stub##name<decltype(name)>;                                                    \
    [[gnu::used]] static const auto instantiated##name = &name;                                    \
    asm(".hidden " #name)
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)
