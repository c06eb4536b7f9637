#include <tierline/layer.hpp>
#include <tierline/status.hpp>

namespace tierline {

const char* Status::message() const {
    if (reason_ != nullptr) return reason_;
    switch (code_) {
        case Code::ok: return "done";
        case Code::stale: return "the task or script has ended, or never existed";
        case Code::invalid: return "an argument is not finite, is out of range, or names an unknown layer";
        case Code::wrong_type: return "the call is for another kind of task";
        case Code::id_in_use: return "a live task has that ID";
        case Code::busy: return "not allowed during this update, draw or destruction";
        case Code::limit: return "past a stated limit";
        case Code::not_found: return "no such file or name";
        case Code::bad_data: return "the data breaks its format's rules";
        case Code::unsupported: return "not supported here";
        case Code::io: return "a file could not be read or written";
    }
    return "unknown";
}

Status Layer::status() const {
    switch (failure) {
        case Failure::none: break;
        case Failure::not_found: return {Code::not_found, "`find_layer` found no layer of that name"};
        case Failure::name_in_use: return {Code::invalid, "`add_layer` was given a name that is in use"};
        case Failure::too_many: return {Code::limit, "`add_layer` was called for a scene that has `max_layers`"};
        case Failure::busy: return {Code::busy, "`add_layer` was called during a draw"};
    }
    return {};
}

}  // namespace tierline
