#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/explore/survey.hpp"
#include "ui/kit/worker.hpp"

namespace warren::ui {

/// The seeds from 1 up of one recipe, measured in the background, and those of them that fit a brief.
class Exploration {
 public:
  /// The gallery holds the first so many hits, in the order chosen.
  static constexpr std::size_t gallery_size = 600;

  struct Order {
    std::optional<std::size_t> metric;  ///< by seed, if there is none
    bool descending = false;
    friend bool operator==(const Order&, const Order&) = default;
  };
  struct Row {
    std::uint64_t seed;
    Figures figures;
    bool failed;
  };

  /// Call every frame. It never waits. Another recipe starts over; more seeds carry on from where it is.
  /// With a `project`, each seed is that of all its floors, and `recipe` is the one of the pictures.
  void update(const Recipe& recipe, const std::optional<Project>& project, std::uint64_t seeds);
  void set_conditions(std::vector<Condition> conditions);
  void set_order(Order order);
  /// Stops until `resume`, or until there is another recipe.
  void pause() {
    paused_ = true;
    suspend();
  }
  void resume() { paused_ = false; }
  /// Stops while nobody is looking. The next `update` carries on.
  void suspend() { worker_.cancel(); }

  [[nodiscard]] bool busy() const { return worker_.busy(); }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] const std::optional<Project>& project() const { return project_; }
  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  /// Counts the recipes.
  [[nodiscard]] int round() const { return round_; }
  /// Why no seed can be tried; empty if they can.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] const SeedSearch& search() const { return search_; }
  [[nodiscard]] Order order() const { return order_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// Places in `rows()`.
  [[nodiscard]] const std::vector<std::size_t>& gallery() const { return gallery_; }

 private:
  void start_over();
  void start(const SeedRange& range);
  void add(const std::vector<Sample>& samples);
  void filter(std::size_t from);

  Recipe recipe_;
  std::optional<Project> project_;
  std::vector<std::string> of_play_;  ///< the figures of play that the rows have
  int round_ = 0;

  bool paused_ = false;
  std::string refusal_;
  Survey survey_;
  SeedSearch search_;
  Order order_;
  std::vector<Row> rows_;
  std::vector<std::size_t> gallery_;

  Worker worker_{0};  // last, so that the threads end before what they use
};

}  // namespace warren::ui
