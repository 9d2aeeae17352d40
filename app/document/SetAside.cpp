#include "document/SetAside.h"

namespace beamheat {
namespace {

std::vector<Value> keysOnlyIn(const CaseDraft &one, const CaseDraft &other, const std::string &path)
{
    std::vector<Value> found;
    if (const Value *table = path.empty() ? &one.root() : one.find(path))
        for (const Value &item : table->items)
            if (!other.find(childPath(path, item.key)))
                found.push_back(item);
    return found;
}

} // namespace

SetAside::SetAside(const CaseDraft &before, const CaseDraft &after, std::string path)
    : m_path(std::move(path)), m_gone(keysOnlyIn(before, after, m_path)),
      m_came(keysOnlyIn(after, before, m_path))
{
}

void SetAside::putBack(CaseDraft &draft) const
{
    for (const Value &item : m_gone)
        draft.set(childPath(m_path, item.key), item);
    for (const Value &item : m_came) {
        const std::string path = childPath(m_path, item.key);
        const std::string input = draft.input(path);
        // Setting it anew removes its rivals among what was put back.
        draft.setInput(path, input == item.toInput() ? std::string() : input);
    }
}

} // namespace beamheat
