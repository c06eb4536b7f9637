#include <tierline/status.hpp>

namespace tierline {

const char* Status::message() const {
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

}  // namespace tierline
