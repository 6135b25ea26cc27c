#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/generate/pipeline.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/looks/map_painter.hpp"
#include "ui/explore/explore_tab.hpp"
#include "ui/kit/widgets.hpp"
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

void ExploreTab::picture(const Seed& seed, const std::string& caption, float size) {
  Session& session = panel_.session;
  const std::string name = seed.text();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const Palette& palette = palette_at(panel_.settings.palette);
  ImDrawList& list = draw_list();
  ImGui::BeginGroup();
  ImGui::PushID(name.c_str());
  const bool opened = click_area("seed " + name, {size, size * 0.8F});
  const ImRect box = last_rect();
  const bool whole = exploration_.project().has_value();
  const auto is_open = [&] {
    return (whole ? session.project().recipe->seed : session.recipes.of_floor()->seed) == seed;
  };
  const bool current = is_open();
  list.AddRectFilled(box.Min, box.Max, palette.earth, px(4));
  list.AddRect(box.Min, box.Max, current || ImGui::IsItemHovered() ? theme().accent : theme().line, px(4), 0,
               px(current ? 2 : 1));
  tooltip("Seed " + name, "Click to open it. This can be undone.");

  if (const auto image = thumbnails_.of(seed)) draw_picture(*panel_.platform.gpu, image, box.GetCenter());

  ImGui::SetCursorScreenPos({at.x, box.Max.y});
  const bool starred = std::ranges::count(session.layout().favourites, seed) > 0;
  if (icon_button("", "star " + name)) session.set_favourite(seed, !starred);
  draw_centred(last_rect().GetCenter(), starred ? icon::star : icon::star_outline,
               starred ? theme().warning : theme().dim);
  tooltip(
      starred ? "Remove the star" : "Star this seed",
      "A star keeps the seed, and its map follows the settings. To keep a map for good, open and save it.");
  const bool left_star = starred && !whole && session.recipes.has_left_star(seed);
  const float end = size - (left_star ? ImGui::GetFrameHeight() : 0);
  const float caption_width = text_size(caption, Font::small).x;
  draw_text({at.x + px(26), box.Max.y + px(4)}, fitted(name, end - px(32) - caption_width), theme().text);
  draw_text({at.x + end - caption_width - px(2), box.Max.y + px(5)}, caption, theme().dim, Font::small);
  bool as_starred = false;
  if (left_star) {
    ImGui::SetCursorScreenPos({at.x + end, box.Max.y});
    as_starred = icon_button("", "as starred " + name);
    draw_centred(last_rect().GetCenter(), icon::undo, theme().warning);
    tooltip("Open with the earlier settings",
            "Settings have changed since you starred this seed or opened the file. This can be undone.");
  }
  ImGui::PopID();
  ImGui::EndGroup();
  if (as_starred) {
    session.recipes.return_to_star(seed);
    panel_.actions.run("view.map");
    return panel_.actions.run("view.fit");
  }
  if (!opened || stale_click_) return;
  if (whole) session.recipes.set_all_floors(true);
  whole ? session.recipes.set_seed("Open", seed) : session.recipes.set_floor_seed("Open", seed);
  if (!session.changes.busy() && !is_open()) return;
  panel_.actions.run("view.map");
  panel_.actions.run("view.fit");
}

void ExploreTab::gallery() {
  const float gap = px(10);
  // The scrollbar's space is always left, or every picture would be made anew as it comes and goes.
  const float available =
      ImGui::GetWindowWidth() - 2 * ImGui::GetCursorPosX() - ImGui::GetStyle().ScrollbarSize + gap;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, available / (px(124) + gap)));
  const float size = std::max(px(40), std::floor(available / static_cast<float>(columns) - gap));
  const float row_height = size * 0.8F + ImGui::GetFrameHeightWithSpacing();
  thumbnails_.begin({exploration_.round(),
                     panel_.settings.palette,
                     {static_cast<int>(size - px(12)), static_cast<int>(size * 0.8F - px(12))}});
  if (!exploration_.refusal().empty()) return paragraph(exploration_.refusal(), theme().warning);
  const std::vector<Seed> favourites = panel_.session.layout().favourites;
  const std::size_t count = favourites_only_ ? favourites.size() : exploration_.gallery().size();
  if (count == 0 && favourites_only_) return paragraph("No seed has a star yet.", theme().dim);
  if (count == 0 && exploration_.search().seeds() > 0) {
    paragraph(exploration_.search().why_no_hit(), theme().warning);
    return name_last_widget("no hit");
  }

  const auto has_left = [&](const Seed& seed) { return panel_.session.recipes.has_left_star(seed); };
  if (favourites_only_ && !exploration_.project() && std::ranges::any_of(favourites, has_left)) {
    paragraph(fmt::format("Settings have changed, so stars marked {} now give other maps. Click that mark "
                          "for the earlier map.",
                          icon::undo),
              theme().warning);
  }

  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>((count + columns - 1) / columns), row_height);
  while (clipper.Step()) {
    for (std::size_t i = clipper.DisplayStart * columns; i < std::min(count, clipper.DisplayEnd * columns);
         ++i) {
      if (i % columns != 0) ImGui::SameLine(0, gap);
      if (favourites_only_) {
        picture(favourites[i], "", size);
        continue;
      }
      const Exploration::Row& row = exploration_.rows()[exploration_.gallery()[i]];
      const auto metric = exploration_.order().metric;
      picture(Seed(row.seed),
              metric && row.figures.metrics[*metric] ? std::to_string(*row.figures.metrics[*metric]) : "",
              size);
    }
  }
  // With no brief and no order, the first seeds will fill the screen, so their pictures need not wait for
  // them.
  if (!favourites_only_ && exploration_.search().conditions().empty() &&
      exploration_.order() == Exploration::Order{}) {
    const auto screenful =
        columns * static_cast<std::size_t>(std::ceil(ImGui::GetWindowHeight() / row_height));
    for (std::size_t row = exploration_.rows().size(); row < screenful; ++row) thumbnails_.of(Seed(row + 1));
  }
  thumbnails_.fetch(exploration_.recipe());
}

}  // namespace warren::ui
