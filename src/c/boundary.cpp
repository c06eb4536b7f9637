#include "c/boundary.hpp"

#include <exception>
#include <new>
#include <stdexcept>

#include <tierline/version.hpp>

namespace tierline::c {
namespace {

static_assert(static_cast<int>(Code::stale) == TL_STALE && static_cast<int>(Code::io) == TL_IO);

struct Refusal : std::exception {
    explicit Refusal(Error why) : error(std::move(why)) {}
    Error error;
};

thread_local const char* last_message = "";

tl_code keep_message(tl_code code, std::string message) noexcept {
    thread_local std::string kept;
    kept = std::move(message);
    last_message = kept.c_str();
    return code;
}

}  // namespace

void refuse(Code code, std::string message) {
    throw Refusal{{code, std::move(message)}};
}

tl_code code_of_refusal(Status status) noexcept {
    last_message = status.message();
    return static_cast<tl_code>(status.code());
}

tl_code code_of_exception() noexcept {
    try {
        throw;
    } catch (Refusal& refusal) {
        return keep_message(static_cast<tl_code>(refusal.error.code), std::move(refusal.error.message));
    } catch (const std::bad_alloc&) {
        last_message = "out of memory";
        return TL_OUT_OF_MEMORY;
    } catch (const std::length_error&) {
        last_message = "a count is too large";
        return TL_LIMIT;
    } catch (...) {
        last_message = "a callback has thrown an exception";
        return TL_EXCEPTION;
    }
}

const char* keep_text(std::string text) {
    thread_local std::string kept;
    return (kept = std::move(text)).c_str();
}

}  // namespace tierline::c

const char* tl_error_message() {
    return tierline::c::last_message;
}

tl_code tl_version(const char** out) {
    return tierline::c::give(out, tierline::version);
}
