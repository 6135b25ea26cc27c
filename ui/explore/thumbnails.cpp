#include "ui/explore/thumbnails.hpp"

#include <algorithm>
#include <utility>

#include "authoring/looks/pictures.hpp"
#include "core/generate/pipeline.hpp"
#include "warren/error.hpp"

namespace warren::ui {

void Thumbnails::begin(Kind kind) {
  constexpr std::size_t most = 400;
  missing_.clear();
  if (std::exchange(kind_, kind) != kind || made_.size() > most) {
    worker_.cancel();
    made_.clear();
    ordered_.clear();
  }
  worker_.poll();
}

std::shared_ptr<const Image> Thumbnails::of(const Seed& seed) {
  if (const auto found = made_.find(seed.text()); found != made_.end()) return found->second;
  if (std::ranges::count(missing_, seed) == 0) missing_.push_back(seed);
  return nullptr;
}

void Thumbnails::fetch(const Recipe& recipe) {
  if (std::ranges::all_of(missing_, [&](const Seed& seed) { return ordered_.contains(seed.text()); })) return;
  ordered_.clear();
  for (const Seed& seed : missing_) ordered_.insert(seed.text());
  worker_.cancel();
  worker_.ask([this, own = recipe, seeds = missing_,
               kind = kind_](Progress& progress) mutable -> Worker::Then {
    for (const Seed& seed : seeds) {
      stop_if_cancelled(&progress);
      own.seed = seed;
      std::shared_ptr<const Image> image;
      try {
        image = std::make_shared<const Image>(thumbnail(
            generate(own, {.progress = &progress, .advice = false}), palette_at(kind.palette), kind.size));
      } catch (const Error&) {
        image = nullptr;  // a favourite that these settings cannot make
      }
      worker_.post([this, name = seed.text(), image] { made_[name] = image; });
    }
    return {};
  });
}

}  // namespace warren::ui
