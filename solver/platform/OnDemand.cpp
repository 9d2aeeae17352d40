#include "platform/OnDemand.h"

#include <dlfcn.h>

namespace beamheat {

void loadLibrary(const char *file, const std::string &purpose, const std::string &advice)
{
    if (!::dlopen(file, RTLD_LAZY | RTLD_GLOBAL))
        throw MissingLibrary("The library for " + purpose + " cannot be loaded (" + ::dlerror() +
                             "). " + advice);
}

void *loadedSymbol(const char *name)
{
    void *symbol = ::dlsym(RTLD_DEFAULT, name);
    if (!symbol)
        throw MissingLibrary(std::string("A library here lacks ") + name +
                             ": it is older than the one that Beamheat was built with, or of "
                             "another make.");
    return symbol;
}

} // namespace beamheat
