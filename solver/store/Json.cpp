#include "store/Json.h"

#include "text/Errors.h"

#include <fmt/format.h>

namespace beamheat::storejson {

Json parse(std::string_view text)
{
    constexpr int deepest = 16;
    return Json::parse(
        text, [](int depth, Json::parse_event_t, Json &) { return depth <= deepest; }, false);
}

std::string dump(const Json &value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void putSetup(Json &object, const SolverSetup &setup)
{
    object["backend"] = setup.backend;
    object["device"] = setup.device;
    object["precision"] = setup.precision;
    object["ranks"] = setup.ranks;
    object["threads"] = setup.threads;
}

SolverSetup setupOf(const Json &object)
{
    return {object.at("backend"), object.at("device"), object.at("precision"), object.at("ranks"),
            object.at("threads")};
}

Json fieldsOf(const Notice &what)
{
    if (what.empty())
        return {};
    Json values = Json::object();
    for (const Notice::Detail &detail : what.details)
        values[detail.name] = detail.number          ? Json(*detail.number)
                              : detail.inner.empty() ? Json(detail.text)
                                                     : fieldsOf(detail.inner.front());
    return {{"code", what.code}, {"key", what.key}, {"values", values}};
}

Notice noticeOf(const Json &fields)
{
    if (fields.is_null())
        return {};
    Notice what{fields.at("code"), fields.at("key")};
    for (const auto &item : fields.at("values").items()) {
        const Json &value = item.value();
        what.details.push_back(value.is_number()   ? Notice::Detail(value.get<double>())
                               : value.is_string() ? Notice::Detail(value.get<std::string>())
                                                   : Notice::Detail(noticeOf(value)));
        what.details.back().name = item.key();
    }
    return what;
}

void putWarnings(Json &object, const Warnings &warnings)
{
    object["warnings"] = warnings.sentences();
    Json &notices = object["notices"] = Json::array();
    for (const Notice &what : warnings.notices())
        notices.push_back(fieldsOf(what));
}

Warnings warningsOf(const Json &object)
{
    const Json notices = object.value("notices", Json::array());
    Warnings warnings;
    std::size_t n = 0;
    for (const std::string &sentence : object.at("warnings").get<std::vector<std::string>>()) {
        warnings.add(sentence, n < notices.size() ? noticeOf(notices.at(n)) : Notice());
        ++n;
    }
    return warnings;
}

void requireFormat(int format, std::string_view what, int newest)
{
    if (format > newest)
        throw InputError(fmt::format("{} has format {}, and this version reads formats up to {}. "
                                     "Open it with a newer Beamheat.",
                                     what, format, newest));
}

std::string faultOf(const Json::exception &error)
{
    constexpr int keyNotFound = 403; // Its message has the key in single quotes.
    const std::string_view text = error.what();
    const std::size_t open = text.find('\'');
    if (error.id != keyNotFound || open == std::string_view::npos)
        return "a value is of the wrong kind";
    return fmt::format("\"{}\" is missing", text.substr(open + 1, text.rfind('\'') - open - 1));
}

} // namespace beamheat::storejson
