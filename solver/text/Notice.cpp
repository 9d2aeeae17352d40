#include "text/Notice.h"

#include "text/Text.h"
#include "text/Units.h"
#include "text/Wordings.h"

#include <fmt/format.h>

namespace beamheat {
namespace {

std::string numberInWords(double number, const Placeholder &place)
{
    if (place.form == "bytes")
        return formatBytes(number);
    if (place.form == "duration")
        return formatDuration(number);
    if (const std::optional<std::size_t> digits = wholeNumber(place.form)) {
        const Dimension dimension = place.name.ends_with("_m")    ? Dimension::Length
                                    : place.name.ends_with("_s")  ? Dimension::Time
                                    : place.name.ends_with("_Pa") ? Dimension::Pressure
                                                                  : Dimension::Temperature;
        return formatQuantity(number, dimension, static_cast<int>(*digits));
    }
    const bool inPercent = place.form.starts_with('%');
    return fmt::format(fmt::runtime("{:" + std::string(place.form.substr(inPercent ? 1 : 0)) + '}'),
                       inPercent ? 100 * number : number);
}

std::string detailInWords(const Notice &what, const Placeholder &place, const FormsVoice *forms)
{
    if (place.name == "key")
        return forms ? forms->key(what.key) : what.key;
    const auto detail = std::ranges::find(what.details, place.name, &Notice::Detail::name);
    if (detail == what.details.end())
        return {};
    if (!detail->inner.empty())
        return sentenceOf(detail->inner.front(), forms);
    if (place.form == "quoted")
        return inQuotes(detail->text);
    if (detail->number)
        return numberInWords(*detail->number, place);
    return forms && what.code == "text" ? forms->plainText(detail->text) : detail->text;
}

} // namespace

std::string sentenceOf(const Notice &what, const FormsVoice *forms)
{
    const Wording *wording = findWording(what.code);
    if (!wording)
        return {};
    const std::string_view text =
        forms && !wording->inForms.empty() ? wording->inForms : wording->text;
    std::string sentence;
    std::size_t done = 0;
    for (Placeholder at = nextPlaceholder(text, 0); at.end > 0; at = nextPlaceholder(text, done)) {
        sentence.append(text.substr(done, at.from - done)).append(detailInWords(what, at, forms));
        done = at.end;
    }
    return sentence.append(text.substr(done));
}

void Warnings::add(const Notice &what)
{
    add(sentenceOf(what), what);
}

void Warnings::add(const Warnings &others)
{
    for (const Notice &what : others.notices())
        add(what);
}

void Warnings::add(const std::string &sentence, const Notice &what)
{
    if (std::ranges::find(*this, sentence) != end())
        return;
    push_back(sentence);
    if (sentenceOf(what) == sentence)
        m_notices[sentence] = what;
}

std::vector<Notice> Warnings::notices() const
{
    std::vector<Notice> all;
    all.reserve(size());
    for (const std::string &sentence : *this) {
        const auto known = m_notices.find(sentence);
        all.push_back(known != m_notices.end() ? known->second : notice("text", sentence));
    }
    return all;
}

} // namespace beamheat
