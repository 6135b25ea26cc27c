#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "authoring/looks/color.hpp"
#include "ui/state/worker.hpp"
#include "warren/layout.hpp"

namespace warren::ui {

/// Small pictures of a recipe's seeds, made in the background.
class Thumbnails {
 public:
  /// All that the pictures depend on but their seeds.
  struct Kind {
    int round = 0;  ///< stands for the recipe
    int palette = 0;
    Point size;
    friend bool operator==(const Kind&, const Kind&) = default;
  };

  /// In each frame: `begin`, then `of` for each seed in view, then `fetch`.
  void begin(Kind kind);
  /// Null until it is made, and for a seed that gives no layout.
  std::shared_ptr<const Image> of(const Seed& seed);
  void fetch(const Recipe& recipe);
  /// Whether this frame asked for one that is not made yet.
  [[nodiscard]] bool pending() const { return !missing_.empty(); }

 private:
  Kind kind_;
  std::map<std::string, std::shared_ptr<const Image>> made_;
  std::vector<Seed> missing_;
  std::set<std::string> ordered_;
  Worker worker_{0};  // last, so that the thread ends before what it uses
};

}  // namespace warren::ui
