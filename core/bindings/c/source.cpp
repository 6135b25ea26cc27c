// The C library's errors, sources and cancelling.
#include <map>
#include <new>
#include <utility>

#include "core/base/fail.hpp"
#include "core/bindings/c/handles.hpp"
#include "warren/generate.hpp"
#include "warren/prepared.hpp"

struct warren_error {
  std::string code;
  std::string message;
};

struct warren_cancel {
  warren::Cancel cancel;
};

struct warren_source {
  explicit warren_source(warren::Project project)
      : prepared(std::move(project)),
        seed(prepared.recipe() != nullptr ? prepared.recipe()->seed.text() : "1") {}

  const std::vector<const warren_param*>& params() const {
    if (!listed.empty() || prepared.recipe() == nullptr) return listed;
    std::vector<const warren_param*> all;
    for (warren::ParamInfo& each : warren::list_params(*prepared.recipe())) {
      const auto [entry, fresh] = given_out.try_emplace({each.key, each.value});
      auto& [info, view] = entry->second;
      if (fresh) {
        info = std::move(each);
        view = {info.key.c_str(),   info.label.c_str(),   info.help.c_str(), info.type.c_str(),
                info.value.c_str(), info.allowed.c_str(), info.limits.min,   info.limits.max};
      }
      all.push_back(&view);
    }
    return listed = std::move(all);
  }

  mutable std::mutex mutex;
  warren::Prepared prepared;
  std::string seed;
  mutable std::vector<const warren_param*> listed;
  /// By key and value. Another thread may still be reading one that has been set since.
  mutable std::map<std::pair<std::string, std::string>, std::pair<warren::ParamInfo, warren_param>> given_out;
};

namespace warren::c {
namespace {

/// It is never freed.
warren_error out_of_memory{"out_of_memory", "No memory."};

warren_error* new_error(std::string_view code, const char* message) noexcept {
  try {
    return new warren_error{std::string(code), message};
  } catch (...) {
    return &out_of_memory;
  }
}

template <class Work>
auto attempt(warren_error** error, Work work) noexcept -> decltype(work()) {
  warren_error* failure = nullptr;
  decltype(work()) result{};
  try {
    result = work();
  } catch (const Error& refusal) {
    failure = new_error(refusal.code(), refusal.what());
  } catch (const std::bad_alloc&) {
    failure = &out_of_memory;
  } catch (const std::exception& fault) {
    failure = new_error("internal", fault.what());
  } catch (...) {
    failure = new_error("internal", "An unknown fault.");
  }
  error != nullptr ? void(*error = failure) : warren_error_free(failure);
  return result;
}

template <class T>
T* given(T* argument, const char* name) {
  if (argument == nullptr) fail_with("null_argument", "The argument {} is null.", name);
  return argument;
}

Project project_in(const char* file_text) try {
  return parse_project(given(file_text, "file_text"));
} catch (const Error& error) {
  throw prefixed("", error, code::bad_file);
}

warren_level* generate_from(const Prepared& prepared, const char* seed, int floor, const Cancel* cancel) {
  return new_level(prepared.generate(Seed::parse(given(seed, "seed")), floor, cancel), prepared.project(),
                   floor);
}

}  // namespace
}  // namespace warren::c

using namespace warren;
using namespace warren::c;

const char* warren_error_code(const warren_error* error) {
  return error != nullptr ? error->code.c_str() : nullptr;
}

const char* warren_error_message(const warren_error* error) {
  return error != nullptr ? error->message.c_str() : nullptr;
}

void warren_error_free(warren_error* error) {
  if (error != &out_of_memory) delete error;
}

warren_level* warren_generate(const char* file_text, const char* seed, warren_error** error) {
  return attempt(error, [&] { return generate_from(Prepared(project_in(file_text)), seed, 0, nullptr); });
}

warren_source* warren_load(const char* file_text, warren_error** error) {
  return attempt(error, [&] { return new warren_source(project_in(file_text)); });
}

void warren_source_free(warren_source* source) {
  delete source;
}

int32_t warren_floor_count(const warren_source* source) {
  return with_handle(source, [](const warren_source& own) { return own.prepared.project().size(); });
}

const char* warren_saved_seed(const warren_source* source) {
  return source != nullptr ? source->seed.c_str() : nullptr;
}

int32_t warren_param_count(const warren_source* source) {
  return with_handle(source, [](const warren_source& own) { return count_of(own.params()); });
}

const warren_param* warren_param_at(const warren_source* source, int32_t index) {
  return with_handle(source, [&](const warren_source& own) {
    const warren_param* const* found = item_at(own.params(), index);
    return found != nullptr ? *found : nullptr;
  });
}

int32_t warren_set_param(warren_source* source, const char* key, const char* value, warren_error** error) {
  return attempt(error, [&] {
    const std::lock_guard lock(given(source, "source")->mutex);
    source->prepared = source->prepared.with_param(given(key, "key"), given(value, "value"));
    source->listed.clear();
    return 1;
  });
}

int32_t warren_set_ramp(warren_source* source, const char* key, const char* first, const char* last,
                        warren_error** error) {
  return attempt(error, [&] {
    const std::lock_guard lock(given(source, "source")->mutex);
    source->prepared =
        source->prepared.with_ramp(given(key, "key"), given(first, "first"), given(last, "last"));
    source->listed.clear();
    return 1;
  });
}

warren_level* warren_generate_floor(const warren_source* source, const char* seed, int32_t floor,
                                    const warren_cancel* cancel, warren_error** error) {
  return attempt(error, [&] {
    std::unique_lock lock(given(source, "source")->mutex);
    const Prepared prepared = source->prepared;
    lock.unlock();
    return generate_from(prepared, seed, floor, cancel != nullptr ? &cancel->cancel : nullptr);
  });
}

warren_cancel* warren_cancel_new(void) {
  return attempt(nullptr, [] { return new warren_cancel; });
}

void warren_cancel_request(warren_cancel* cancel) {
  if (cancel != nullptr) cancel->cancel.request();
}

void warren_cancel_free(warren_cancel* cancel) {
  delete cancel;
}
